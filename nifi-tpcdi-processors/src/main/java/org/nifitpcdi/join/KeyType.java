package org.nifitpcdi.join;

import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HexFormat;
import java.util.List;
import org.apache.nifi.serialization.record.DataType;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.apache.nifi.serialization.record.type.ArrayDataType;
import org.apache.nifi.serialization.record.type.ChoiceDataType;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.Numbers;
import org.nifitpcdi.record.Texts;
import org.nifitpcdi.record.Times;

/** How the values of two key fields are compared. Text takes the type of the field that it meets. */
enum KeyType {
    TEXT,
    NUMBER,
    BOOLEAN,
    UUID,
    BYTES,
    TIME,
    MOMENT,
    /** A moment of which one side is a {@link Timestamp}. The other is made one too, as a stock reader would have. */
    SQL_MOMENT;

    private static final BigDecimal MIN_LONG = BigDecimal.valueOf(Long.MIN_VALUE);
    private static final BigDecimal MAX_LONG = BigDecimal.valueOf(Long.MAX_VALUE);

    /** The type of a field, whose reader gives either {@code java.sql} or {@code java.time} values. */
    static KeyType of(RecordField field, boolean sqlTimes) {
        KeyType type = of(field.getFieldName(), field.getDataType());
        return type == SQL_MOMENT && !sqlTimes ? MOMENT : type;
    }

    private static KeyType of(String field, DataType type) {
        if (type instanceof ChoiceDataType choice) {
            List<KeyType> types = choice.getPossibleSubTypes().stream()
                    .map(option -> of(field, option))
                    .toList();
            KeyType common = types.stream().reduce(KeyType::with).orElse(TEXT);
            return !types.contains(TEXT) && types.stream().allMatch(common::meets) ? common : TEXT;
        }
        if (type instanceof ArrayDataType array
                && RecordFieldType.BYTE.getDataType().equals(array.getElementType())) {
            return BYTES;
        }
        return switch (type.getFieldType()) {
            case STRING, CHAR, ENUM -> TEXT;
            case BYTE, SHORT, INT, LONG, BIGINT, FLOAT, DOUBLE, DECIMAL -> NUMBER;
            case BOOLEAN -> BOOLEAN;
            case UUID -> UUID;
            case TIME -> TIME;
            case DATE -> MOMENT;
            case TIMESTAMP -> SQL_MOMENT;
            default ->
                throw new IllegalArgumentException(
                        "Field [" + field + "] cannot be a key, since its type " + type + " is not a single value");
        };
    }

    /** Whether values of the two types can be compared. */
    boolean meets(KeyType other) {
        if (this == TEXT || other == TEXT) {
            return this != BYTES && other != BYTES;
        }
        return this == other || (isMoment() && other.isMoment());
    }

    /** The type in which two that meet are compared. */
    KeyType with(KeyType other) {
        return this == TEXT || other == SQL_MOMENT ? other : this;
    }

    /** The one object that stands for all values equal to this one. */
    Object canonical(Object value, ZoneId zone) throws InvalidValueException {
        return switch (this) {
            case NUMBER -> number(value);
            case TEXT -> Texts.toText(value);
            case BOOLEAN -> Numbers.toBoolean(value);
            case UUID -> Texts.toUuid(value);
            case BYTES -> HexFormat.of().formatHex(Texts.toBytes(value));
            case TIME -> Times.toTime(value);
            case MOMENT -> Times.toInstant(value, zone);
            case SQL_MOMENT ->
                value instanceof Timestamp || Times.temporal(value) instanceof Instant
                        ? Times.toInstant(value, zone)
                        : Timestamp.valueOf(Times.toDateTime(value, zone)).toInstant();
        };
    }

    private boolean isMoment() {
        return this == MOMENT || this == SQL_MOMENT;
    }

    private static Object number(Object value) throws InvalidValueException {
        if (value instanceof Long) {
            return value;
        }
        if (value instanceof Integer number) {
            return number.longValue();
        }
        if ((value instanceof Double || value instanceof Float) && !Double.isFinite(((Number) value).doubleValue())) {
            return ((Number) value).doubleValue();
        }
        BigDecimal decimal = Numbers.toDecimal(value).stripTrailingZeros();
        if (decimal.scale() <= 0 && decimal.compareTo(MIN_LONG) >= 0 && decimal.compareTo(MAX_LONG) <= 0) {
            return decimal.longValue();
        }
        return decimal;
    }
}
