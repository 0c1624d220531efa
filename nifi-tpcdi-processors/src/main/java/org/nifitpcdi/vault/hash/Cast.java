package org.nifitpcdi.vault.hash;

import java.math.BigDecimal;
import java.sql.Time;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.nifi.serialization.record.DataType;
import org.apache.nifi.serialization.record.type.DecimalDataType;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.Names;
import org.nifitpcdi.record.Numbers;
import org.nifitpcdi.record.Texts;
import org.nifitpcdi.record.Times;

/**
 * The type as which an input is hashed.
 *
 * @param scale the number of decimals to which a decimal is padded; -1 if it keeps its own
 */
record Cast(Type type, int scale) {
    static final Cast NONE = new Cast(Type.AS_READ, -1);
    static final Cast BYTES = new Cast(Type.BYTES, -1);

    private static final Pattern NUMERIC = Pattern.compile("numeric\\s*\\(\\s*\\d{1,4}\\s*,\\s*(\\d{1,3})\\s*\\)");

    enum Type {
        AS_READ,
        TEXT,
        CHAR,
        NUMERIC,
        REAL,
        DOUBLE,
        BOOLEAN,
        DATE,
        TIME,
        TIMESTAMP,
        TIMESTAMPTZ,
        BYTES
    }

    static Cast parse(String name) {
        Matcher numeric = NUMERIC.matcher(Names.fold(name));
        if (numeric.matches()) {
            return new Cast(Type.NUMERIC, Integer.parseInt(numeric.group(1)));
        }
        List<String> names = Arrays.stream(Type.values())
                .filter(type -> type != Type.AS_READ)
                .map(type -> Names.fold(type.name()))
                .toList();
        if (!names.contains(Names.fold(name))) {
            throw new IllegalArgumentException("type [" + name + "] is not numeric(p,s) or one of " + names);
        }
        return new Cast(Type.valueOf(name.strip().toUpperCase(Locale.ROOT)), -1);
    }

    /** Takes the scale of a decimal field, since only some formats keep it in the value. */
    Cast from(DataType field) {
        return scale < 0 && field instanceof DecimalDataType decimal ? new Cast(type, decimal.getScale()) : this;
    }

    /** Whether the value is how delimited text writes a null of this type. */
    boolean isNull(Object value) {
        return switch (type) {
            case AS_READ, TEXT, CHAR, BYTES -> false;
            default -> value instanceof String text && text.isBlank();
        };
    }

    /** Gives text, a number, a boolean, a {@code java.time} value or bytes. */
    Object apply(Object value, TextForm form, ZoneId zone) throws InvalidValueException {
        return switch (type) {
            case AS_READ -> asRead(value);
            case TEXT -> form.text(asRead(value), zone);
            case CHAR -> form.fixedWidth(form.text(asRead(value), zone));
            case NUMERIC -> padded(Numbers.toDecimal(value));
            case REAL -> Numbers.toFloat(value);
            case DOUBLE -> Numbers.toDouble(value);
            case BOOLEAN -> Numbers.toBoolean(value);
            case DATE -> Times.toDate(value, zone);
            case TIME -> Times.toTime(value);
            case TIMESTAMP -> Times.toDateTime(value, zone);
            case TIMESTAMPTZ -> Times.toInstant(value, zone);
            case BYTES -> value instanceof String text ? Bytea.fromHex(text) : Texts.toBytes(value);
        };
    }

    private Object asRead(Object value) throws InvalidValueException {
        return switch (value) {
            case String text -> text;
            case BigDecimal decimal -> scale > decimal.scale() ? padded(decimal) : Numbers.toDecimal(decimal);
            case Number number -> number;
            case Boolean flag -> flag;
            case LocalTime time -> time;
            case Time time -> Times.toTime(time);
            case java.util.Date date -> Times.temporal(date);
            case Temporal temporal -> Times.temporal(temporal);
            case byte[] bytes -> bytes;
            case Object[] items when items.length == 0 || items[0] instanceof Byte -> Texts.toBytes(items);
            default -> Texts.toText(value);
        };
    }

    private BigDecimal padded(BigDecimal decimal) throws InvalidValueException {
        try {
            return scale < 0 ? decimal : decimal.setScale(scale);
        } catch (ArithmeticException e) {
            throw new InvalidValueException(decimal, "has more than " + scale + " decimals");
        }
    }
}
