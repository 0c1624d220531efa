package org.nifitpcdi.format;

import java.math.BigDecimal;
import java.util.List;
import java.util.UUID;
import org.apache.nifi.serialization.record.DataType;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.type.DecimalDataType;
import org.apache.nifi.serialization.record.type.EnumDataType;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.Names;
import org.nifitpcdi.record.Numbers;

/** Converts text to one field's type, exactly or not at all. */
@FunctionalInterface
interface ValueParser {
    Object parse(String text) throws InvalidValueException;

    /** Chooses the parser, or throws an {@link IllegalArgumentException} for a type that text cannot hold. */
    static ValueParser of(RecordField field, @Nullable String pattern) {
        DataType type = field.getDataType();
        return switch (type.getFieldType()) {
            case BOOLEAN -> Numbers::toBoolean;
            case BYTE -> text -> (byte) Numbers.toLong(text, Byte.MIN_VALUE, Byte.MAX_VALUE);
            case SHORT -> text -> (short) Numbers.toLong(text, Short.MIN_VALUE, Short.MAX_VALUE);
            case INT -> text -> (int) Numbers.toLong(text, Integer.MIN_VALUE, Integer.MAX_VALUE);
            case LONG -> text -> Numbers.toLong(text, Long.MIN_VALUE, Long.MAX_VALUE);
            case FLOAT -> Numbers::toFloat;
            case DOUBLE -> Numbers::toDouble;
            case DECIMAL ->
                type instanceof DecimalDataType decimal ? text -> decimal(text, decimal) : Numbers::toDecimal;
            case DATE, TIME, TIMESTAMP -> TimeParsers.of(type.getFieldType(), pattern);
            case UUID -> ValueParser::uuid;
            case ENUM -> text -> symbol(text, ((EnumDataType) type).getEnums());
            default ->
                throw new IllegalArgumentException("Field [" + field.getFieldName() + "] has type " + type
                        + ", which cannot be read from text: make it a string");
        };
    }

    /** A writer would round a value that has more places than its type declares. */
    private static BigDecimal decimal(String text, DecimalDataType type) throws InvalidValueException {
        BigDecimal value = Numbers.toDecimal(text);
        int scale = type.getScale();
        boolean tooFine = value.scale() > scale && value.stripTrailingZeros().scale() > scale;
        boolean tooLarge = value.signum() != 0 && value.precision() - value.scale() > type.getPrecision() - scale;
        if (tooFine || tooLarge) {
            throw new InvalidValueException(
                    text, "does not fit a decimal of precision " + type.getPrecision() + " and scale " + scale);
        }
        return value;
    }

    private static UUID uuid(String text) throws InvalidValueException {
        try {
            UUID uuid = UUID.fromString(text.strip());
            // The JDK pads groups that are too short, which would hide a value that was cut off.
            if (uuid.toString().equals(Names.fold(text))) {
                return uuid;
            }
            throw new InvalidValueException(text, "is not a complete UUID");
        } catch (IllegalArgumentException e) {
            throw new InvalidValueException(text, "is not a UUID");
        }
    }

    private static String symbol(String text, List<String> symbols) throws InvalidValueException {
        String symbol = text.strip();
        if (!symbols.contains(symbol)) {
            throw new InvalidValueException(text, "is not one of " + symbols);
        }
        return symbol;
    }
}
