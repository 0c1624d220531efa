package org.nifitpcdi.record;

import java.math.BigDecimal;
import java.sql.Time;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.nifi.serialization.record.Record;

/** Exact conversions of record values to text, bytes and UUIDs. */
public final class Texts {
    private static final int QUOTED_LENGTH = 80;
    private static final Pattern UUID_SHAPE = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private Texts() {}

    /** Converts a single value to text: numbers without an exponent, dates and times in ISO 8601. */
    public static String toText(Object value) throws InvalidValueException {
        return switch (value) {
            case String text -> text;
            case BigDecimal decimal -> Numbers.toDecimal(decimal).toPlainString();
            case Time time -> Times.toTime(time).toString();
            case java.util.Date date -> Times.temporal(date).toString();
            case byte[] bytes -> throw notSingle(Arrays.toString(bytes));
            case Object[] items -> throw notSingle(Arrays.toString(items));
            case Collection<?> items -> throw notSingle(items);
            case Map<?, ?> map -> throw notSingle(map);
            case Record record -> throw notSingle(record.toMap());
            default -> value.toString();
        };
    }

    /** Converts binary data, which NiFi's readers give as an array of boxed bytes. */
    public static byte[] toBytes(Object value) throws InvalidValueException {
        if (value instanceof byte[] bytes) {
            return bytes;
        }
        if (!(value instanceof Object[] items) || !Arrays.stream(items).allMatch(Byte.class::isInstance)) {
            throw new InvalidValueException(value, "is not binary: give the field the type bytes");
        }
        byte[] bytes = new byte[items.length];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (Byte) items[i];
        }
        return bytes;
    }

    /** Binary data as NiFi's writers expect it: the counterpart of {@link #toBytes}. */
    public static Object[] boxed(byte[] bytes) {
        Object[] items = new Object[bytes.length];
        Arrays.setAll(items, i -> bytes[i]);
        return items;
    }

    /** Converts a UUID in its standard spelling; {@link UUID#fromString} alone would also take a shortened one. */
    public static UUID toUuid(Object value) throws InvalidValueException {
        String text = value.toString().strip();
        if (!UUID_SHAPE.matcher(text).matches()) {
            throw new InvalidValueException(value, "is not a UUID");
        }
        return UUID.fromString(text);
    }

    /** As much of a text as a message quotes. */
    public static String shorten(String text) {
        return text.length() <= QUOTED_LENGTH ? text : text.substring(0, QUOTED_LENGTH) + "...";
    }

    private static InvalidValueException notSingle(Object value) {
        return new InvalidValueException(value, "is not a single value");
    }
}
