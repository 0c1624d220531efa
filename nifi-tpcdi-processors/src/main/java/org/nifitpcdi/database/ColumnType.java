package org.nifitpcdi.database;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.Json;
import org.nifitpcdi.record.Numbers;
import org.nifitpcdi.record.Texts;
import org.nifitpcdi.record.Times;

/**
 * The type of a column, and what fits it.
 *
 * @param sqlName the type as a cast names it
 * @param size the most characters, digits or fractional-second digits that it holds, or {@link #UNLIMITED}
 * @param scale a limited decimal's digits after the point
 * @param collation what a dialect must know in order to compare the column's texts exactly, if anything
 */
public record ColumnType(
        Kind kind,
        String sqlName,
        int size,
        int scale,
        @Nullable String collation,
        List<Restriction> restrictions) {
    public static final int UNLIMITED = -1;
    private static final int NANO_DIGITS = 9;
    private static final int LAST_YEAR = 9999;

    /** Turns a record value into the class of a {@link Kind}, or refuses it. Never rounds or cuts. */
    @FunctionalInterface
    public interface Converter {
        Object convert(Object value) throws InvalidValueException;
    }

    public ColumnType(Kind kind, String sqlName, int size, int scale) {
        this(kind, sqlName, size, scale, null, List.of());
    }

    ColumnType collated(String other) {
        return new ColumnType(kind, sqlName, size, scale, other, restrictions);
    }

    ColumnType within(Restriction further) {
        return new ColumnType(
                kind,
                sqlName,
                size,
                scale,
                collation,
                Stream.concat(restrictions.stream(), Stream.of(further)).toList());
    }

    /** The converter for this type; {@code zone} stands in where the value or the column lacks one. */
    public Converter converter(ZoneId zone) {
        Converter converter = toKind(zone);
        for (Restriction restriction : restrictions) {
            Converter wider = converter;
            converter = value -> restriction.apply(wider.convert(value));
        }
        return converter;
    }

    private Converter toKind(ZoneId zone) {
        return switch (kind) {
            case SMALLINT -> value -> Numbers.toLong(value, Short.MIN_VALUE, Short.MAX_VALUE);
            case INTEGER -> value -> Numbers.toLong(value, Integer.MIN_VALUE, Integer.MAX_VALUE);
            case BIGINT, TABLE_ID -> value -> Numbers.toLong(value, Long.MIN_VALUE, Long.MAX_VALUE);
            case DECIMAL -> this::decimal;
            case FLOAT -> Numbers::toFloat;
            case DOUBLE -> Numbers::toDouble;
            case BOOLEAN -> Numbers::toBoolean;
            case TEXT -> value -> text(Texts.toText(value));
            case PADDED_TEXT -> value -> text(unpadded(Texts.toText(value)));
            case BINARY -> Texts::toBytes;
            case DATE -> value -> date(Times.toDate(value, zone), value);
            case TIME -> value -> time(Times.toTime(value), value);
            case TIMESTAMP -> value -> dateTime(Times.toDateTime(value, zone), value);
            case INSTANT -> value -> instant(Times.toInstant(value, zone), value);
            case UUID -> Texts::toUuid;
            case JSON -> value -> text(Json.toDocument(value));
            case UNSUPPORTED -> throw new IllegalStateException("No converter for type [" + sqlName + "]");
        };
    }

    /** The smallest step of a time or timestamp type, in nanoseconds. */
    public int tickNanos() {
        int nanos = 1;
        for (int digits = size; digits < NANO_DIGITS; digits++) {
            nanos *= 10;
        }
        return nanos;
    }

    static String unpadded(String text) {
        int end = text.length();
        while (end > 0 && text.charAt(end - 1) == ' ') {
            end--;
        }
        return text.substring(0, end);
    }

    private BigDecimal decimal(Object value) throws InvalidValueException {
        BigDecimal decimal = Numbers.toDecimal(value);
        if (size == UNLIMITED) {
            return decimal;
        }
        BigDecimal scaled = decimal.setScale(scale, RoundingMode.DOWN);
        if (scaled.precision() > size || scaled.compareTo(decimal) != 0) {
            throw new InvalidValueException(value, "does not fit " + sqlName + "(" + size + "," + scale + ")");
        }
        return scaled;
    }

    private String text(String text) throws InvalidValueException {
        int characters = 0;
        int index = 0;
        while (index < text.length()) {
            int character = text.codePointAt(index);
            if (character == 0 || (character >= Character.MIN_SURROGATE && character <= Character.MAX_SURROGATE)) {
                throw new InvalidValueException(
                        text.substring(0, index) + "...", "holds a NUL or half a surrogate pair, which is not text");
            }
            index += Character.charCount(character);
            characters++;
        }
        if (size != UNLIMITED && characters > size) {
            throw new InvalidValueException(text, "has " + characters + " characters, and the column holds " + size);
        }
        return text;
    }

    private static LocalDate date(LocalDate date, Object value) throws InvalidValueException {
        if (date.getYear() < 1 || date.getYear() > LAST_YEAR) {
            throw new InvalidValueException(value, "is outside the years 1 to " + LAST_YEAR);
        }
        return date;
    }

    private LocalTime time(LocalTime time, Object value) throws InvalidValueException {
        if (time.toNanoOfDay() % tickNanos() != 0) {
            throw new InvalidValueException(value, "has more than the column's " + size + " digits after the second");
        }
        return time;
    }

    private LocalDateTime dateTime(LocalDateTime dateTime, Object value) throws InvalidValueException {
        date(dateTime.toLocalDate(), value);
        time(dateTime.toLocalTime(), value);
        return dateTime;
    }

    private Instant instant(Instant instant, Object value) throws InvalidValueException {
        dateTime(LocalDateTime.ofInstant(instant, ZoneOffset.UTC), value);
        return instant;
    }
}
