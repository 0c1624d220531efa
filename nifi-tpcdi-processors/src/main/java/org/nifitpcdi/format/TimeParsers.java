package org.nifitpcdi.format;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.Names;
import org.nifitpcdi.record.Times;

/** Parsers of dates, times and timestamps: ISO 8601, or a pattern that is applied strictly. */
final class TimeParsers {
    private static final ZonedDateTime SAMPLE = ZonedDateTime.of(2025, 3, 14, 0, 0, 0, 0, ZoneOffset.UTC);

    private TimeParsers() {}

    static ValueParser of(RecordFieldType type, @Nullable String pattern) {
        if (pattern == null) {
            return text -> narrow(type, text);
        }
        DateTimeFormatter formatter = formatter(type, pattern);
        return text -> {
            try {
                return narrow(type, resolve(type, formatter.parse(text.strip())));
            } catch (DateTimeException e) {
                throw new InvalidValueException(
                        text, "is not a valid " + Names.fold(type.name()) + " in the format " + pattern);
            }
        };
    }

    private static DateTimeFormatter formatter(RecordFieldType type, String pattern) {
        try {
            DateTimeFormatter formatter = new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .appendPattern(pattern)
                    // Strict resolving takes yyyy, the year of an era, only together with the era.
                    .parseDefaulting(ChronoField.ERA, 1)
                    .toFormatter(Locale.ENGLISH)
                    .withResolverStyle(ResolverStyle.STRICT);
            resolve(type, formatter.parse(formatter.format(SAMPLE)));
            return formatter;
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new IllegalArgumentException(
                    "Format [" + pattern + "] does not describe a whole " + Names.fold(type.name())
                            + ": use the letters of yyyy-MM-dd HH:mm:ss",
                    e);
        }
    }

    private static Temporal resolve(RecordFieldType type, TemporalAccessor parsed) {
        if (type == RecordFieldType.TIME) {
            return LocalTime.from(parsed);
        }
        LocalDate date = LocalDate.from(parsed);
        // Half a time, such as hh without AM or PM, fails below instead of being dropped.
        if (!parsed.isSupported(ChronoField.HOUR_OF_AMPM) && !parsed.isSupported(ChronoField.MINUTE_OF_HOUR)) {
            return date;
        }
        LocalDateTime dateTime = date.atTime(LocalTime.from(parsed));
        boolean zoned = type == RecordFieldType.TIMESTAMP && parsed.isSupported(ChronoField.INSTANT_SECONDS);
        return zoned ? Instant.from(parsed) : dateTime;
    }

    private static Object narrow(RecordFieldType type, Object value) throws InvalidValueException {
        if (type == RecordFieldType.DATE) {
            return Times.toDate(value, ZoneOffset.UTC);
        }
        if (type == RecordFieldType.TIME) {
            return Times.toTime(value);
        }
        Temporal temporal = Times.temporal(value);
        return temporal instanceof LocalDate date ? date.atStartOfDay() : temporal;
    }
}
