package org.nifitpcdi.vault.hash;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.HexFormat;
import java.util.Locale;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.Numbers;

/** How a typed value, as {@link Cast} gives it, becomes text. */
enum TextForm {
    /** One text for equal values, whatever the width or scale of their type. */
    CANONICAL,
    /** A cast to text with the default DateStyle, bytea_output and extra_float_digits. */
    POSTGRESQL,
    /** The implicit conversion in a concatenation, with a point as the decimal character. */
    ORACLE;

    private static final int LAST_YEAR = 9999;
    private static final DateTimeFormatter OFFSET =
            new DateTimeFormatterBuilder().appendOffset("+HH:mm:ss", "+00").toFormatter(Locale.ROOT);

    String text(Object value, ZoneId zone) throws InvalidValueException {
        if (value instanceof String text) {
            return text;
        }
        if (value instanceof Long || value instanceof Integer) {
            return value.toString();
        }
        return switch (this) {
            case CANONICAL -> canonical(value);
            case POSTGRESQL -> postgresql(value, zone);
            case ORACLE -> oracle(value);
        };
    }

    /** The text of a value of type char(n), whose padding only Oracle keeps. */
    String fixedWidth(String text) {
        return this == ORACLE ? text : Trim.end(text, " ");
    }

    private String canonical(Object value) throws InvalidValueException {
        return switch (value) {
            case Number number when isNonFinite(number) -> number.toString();
            case Number number -> Numbers.toDecimal(number).stripTrailingZeros().toPlainString();
            case Instant instant -> common(LocalDateTime.ofInstant(instant, ZoneOffset.UTC));
            case byte[] bytes -> HexFormat.of().formatHex(bytes);
            default -> common(value);
        };
    }

    private String postgresql(Object value, ZoneId zone) throws InvalidValueException {
        return switch (value) {
            case Number number when isNonFinite(number) -> number.toString();
            case Double number -> PostgresFloats.text(number.doubleValue());
            case Float number -> PostgresFloats.text(number.floatValue());
            case BigDecimal decimal -> decimal.toPlainString();
            case Instant instant -> {
                OffsetDateTime local = OffsetDateTime.ofInstant(instant, zone);
                yield common(local.toLocalDateTime()) + OFFSET.format(local);
            }
            case byte[] bytes -> "\\x" + HexFormat.of().formatHex(bytes);
            default -> common(value);
        };
    }

    private static String oracle(Object value) throws InvalidValueException {
        return switch (value) {
            case Number number -> OracleNumbers.text(Numbers.toDecimal(number));
            case byte[] bytes -> HexFormat.of().withUpperCase().formatHex(bytes);
            default ->
                throw new InvalidValueException(
                        value,
                        "has no fixed text in Oracle, whose session settings decide: read the field as the text "
                                + "that the vault's SQL hashed");
        };
    }

    private String common(Object value) throws InvalidValueException {
        return switch (value) {
            case LocalDate date -> date(date);
            case LocalTime time -> time(time);
            case LocalDateTime dateTime -> date(dateTime.toLocalDate()) + ' ' + time(dateTime.toLocalTime());
            default -> value.toString();
        };
    }

    private static String date(LocalDate date) throws InvalidValueException {
        if (date.getYear() < 1 || date.getYear() > LAST_YEAR) {
            throw new InvalidValueException(date, "is outside the years 1 to " + LAST_YEAR);
        }
        return date.toString();
    }

    private String time(LocalTime time) throws InvalidValueException {
        if (this == POSTGRESQL && time.getNano() % 1000 != 0) {
            throw new InvalidValueException(time, "is finer than the microseconds that PostgreSQL holds");
        }
        String text = time.toString();
        if (time.getNano() != 0) {
            return Trim.end(text, "0");
        }
        return time.getSecond() == 0 ? text + ":00" : text;
    }

    private static boolean isNonFinite(Number number) {
        return (number instanceof Double || number instanceof Float) && !Double.isFinite(number.doubleValue());
    }
}
