package org.nifitpcdi.record;

import java.sql.Time;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.Temporal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Exact conversions of record values to dates and times. Text is ISO 8601, with a space or a {@code T}.
 *
 * <p>NiFi's readers build {@code java.sql} values from a wall clock in the JVM's zone. Reading them back the same way
 * recovers that wall clock in any zone.
 */
public final class Times {
    private static final int DATE_LENGTH = "2025-03-01".length();
    private static final int SECONDS_LENGTH = "2025-03-01 12:00:00".length();
    private static final int NANOS_LENGTH = "2025-03-01 12:00:00.123456789".length();
    private static final String ISO_HINT = "write it as 2025-03-01 or 2025-03-01 14:30:00, or set the reader's format";

    private Times() {}

    /** Converts to a date. A value with a time of day other than midnight does not fit. */
    public static LocalDate toDate(Object value, ZoneId zone) throws InvalidValueException {
        Temporal temporal = temporal(value);
        if (temporal instanceof LocalDate date) {
            return date;
        }
        LocalDateTime dateTime = wallClock(temporal, zone);
        if (!dateTime.toLocalTime().equals(LocalTime.MIDNIGHT)) {
            throw new InvalidValueException(value, "has a time of day, which a date cannot hold");
        }
        return dateTime.toLocalDate();
    }

    /** Converts to a time of day. */
    public static LocalTime toTime(Object value) throws InvalidValueException {
        return switch (value) {
            case LocalTime time -> time;
            case Time time -> new Timestamp(time.getTime()).toLocalDateTime().toLocalTime();
            default -> parseTime(value);
        };
    }

    /** Converts to a wall clock. A value that has an offset is shown as in {@code zone}. */
    public static LocalDateTime toDateTime(Object value, ZoneId zone) throws InvalidValueException {
        return wallClock(temporal(value), zone);
    }

    /** Converts to an instant. A value without an offset is read in {@code zone}, where it must occur exactly once. */
    public static Instant toInstant(Object value, ZoneId zone) throws InvalidValueException {
        Temporal temporal = value instanceof Timestamp timestamp ? timestamp.toInstant() : temporal(value);
        if (temporal instanceof Instant instant) {
            return instant;
        }
        if (temporal instanceof LocalDate date) {
            return date.atStartOfDay(zone).toInstant();
        }
        LocalDateTime dateTime = wallClock(temporal, zone);
        List<?> offsets = zone.getRules().getValidOffsets(dateTime);
        if (offsets.size() != 1) {
            throw new InvalidValueException(
                    value,
                    (offsets.isEmpty() ? "does not occur" : "occurs twice") + " in " + zone + ": add its offset");
        }
        return dateTime.atZone(zone).toInstant();
    }

    /** Gives a {@link LocalDate}, a {@link LocalDateTime} or, for a value with an offset, an {@link Instant}. */
    public static Temporal temporal(Object value) throws InvalidValueException {
        return switch (value) {
            case String text -> parse(text.strip());
            case LocalDate date -> date;
            case LocalDateTime dateTime -> dateTime;
            case Timestamp timestamp -> timestamp.toLocalDateTime();
            case java.sql.Date date -> date.toLocalDate();
            case Instant instant -> instant;
            case OffsetDateTime dateTime -> dateTime.toInstant();
            case ZonedDateTime dateTime -> dateTime.toInstant();
            default -> throw new InvalidValueException(value, "is not a date: " + ISO_HINT);
        };
    }

    private static LocalDateTime wallClock(Temporal temporal, ZoneId zone) {
        return switch (temporal) {
            case LocalDate date -> date.atStartOfDay();
            case Instant instant -> LocalDateTime.ofInstant(instant, zone);
            default -> (LocalDateTime) temporal;
        };
    }

    private static LocalTime parseTime(Object value) throws InvalidValueException {
        try {
            return LocalTime.parse(value.toString().strip());
        } catch (DateTimeException e) {
            throw new InvalidValueException(value, "is not a time: write it as 14:30:00, or set the reader's format");
        }
    }

    private static Temporal parse(String text) throws InvalidValueException {
        // ISO 8601 gives a sign only to years that no column holds, and the farthest overflow a change of zone.
        if (text.startsWith("+") || text.startsWith("-")) {
            throw new InvalidValueException(text, "is not a date with a four-digit year: " + ISO_HINT);
        }
        try {
            Temporal plain = parsePlain(text);
            if (plain != null) {
                return plain;
            }
            return (Temporal) DateTimeFormatter.ISO_DATE_TIME.parseBest(
                    withOffsetMinutes(text.replace(' ', 'T')), Instant::from, LocalDateTime::from);
        } catch (DateTimeException e) {
            throw new InvalidValueException(text, "is not a valid date: " + ISO_HINT);
        }
    }

    /** Databases print whole-hour offsets as {@code +01}, which the ISO formatter does not take. */
    private static String withOffsetMinutes(String text) {
        char sign = text.length() > SECONDS_LENGTH - 1 ? text.charAt(text.length() - 3) : ' ';
        return sign == '+' || sign == '-' ? text + ":00" : text;
    }

    /** Reads the commonest shapes by position, since a formatter would take most of a bulk load's time. */
    private static @Nullable Temporal parsePlain(String text) {
        int length = text.length();
        if ((length != DATE_LENGTH && length < SECONDS_LENGTH) || text.charAt(4) != '-' || text.charAt(7) != '-') {
            return null;
        }
        LocalDate date = LocalDate.of(digits(text, 0, 4), digits(text, 5, 7), digits(text, 8, 10));
        if (length == DATE_LENGTH) {
            return date;
        }
        char separator = text.charAt(DATE_LENGTH);
        int nanos = nanos(text);
        if (nanos < 0 || (separator != ' ' && separator != 'T') || text.charAt(13) != ':' || text.charAt(16) != ':') {
            return null;
        }
        return date.atTime(digits(text, 11, 13), digits(text, 14, 16), digits(text, 17, 19), nanos);
    }

    /** What follows the seconds, if that is nothing or a fraction; else -1. */
    private static int nanos(String text) {
        int length = text.length();
        if (length == SECONDS_LENGTH) {
            return 0;
        }
        if (text.charAt(SECONDS_LENGTH) != '.' || length > NANOS_LENGTH) {
            return -1;
        }
        int nanos = 0;
        for (int i = SECONDS_LENGTH + 1; i < NANOS_LENGTH; i++) {
            int digit = i < length ? text.charAt(i) - '0' : 0;
            if (digit < 0 || digit > 9) {
                return -1;
            }
            nanos = nanos * 10 + digit;
        }
        return nanos;
    }

    private static int digits(String text, int from, int to) {
        int number = 0;
        for (int i = from; i < to; i++) {
            int digit = text.charAt(i) - '0';
            if (digit < 0 || digit > 9) {
                throw new DateTimeException("Not a digit");
            }
            number = number * 10 + digit;
        }
        return number;
    }
}
