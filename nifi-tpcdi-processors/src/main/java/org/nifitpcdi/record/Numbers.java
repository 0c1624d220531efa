package org.nifitpcdi.record;

import java.math.BigDecimal;
import java.math.BigInteger;

/** Exact conversions of record values to numbers and booleans. Blanks around text are ignored; nothing is rounded. */
public final class Numbers {
    /** Parsing and rescaling take time that grows faster than the digits, so absurd numbers are refused first. */
    private static final int MAX_DIGITS = 1_000;

    private Numbers() {}

    /** Converts to a whole number from {@code min} to {@code max}. */
    public static long toLong(Object value, long min, long max) throws InvalidValueException {
        long result;
        if (value instanceof String text) {
            result = parseLong(text, min, max);
        } else if (value instanceof Long || value instanceof Integer || value instanceof Short) {
            result = ((Number) value).longValue();
        } else {
            result = wholeDecimal(value, min, max);
        }
        if (result < min || result > max) {
            throw notWhole(value, min, max);
        }
        return result;
    }

    /** Converts to a decimal. A float or double gives the shortest decimal that identifies it. */
    public static BigDecimal toDecimal(Object value) throws InvalidValueException {
        return switch (value) {
            case String text -> parseDecimal(text);
            case BigDecimal decimal -> bounded(decimal, value);
            case BigInteger integer -> bounded(new BigDecimal(integer), value);
            case Number number -> parseDecimal(number.toString());
            default -> throw new InvalidValueException(value, "is not a number");
        };
    }

    /** Converts to the nearest double, refusing what would overflow to infinity or underflow to zero. */
    public static double toDouble(Object value) throws InvalidValueException {
        if (value instanceof Double number) {
            return number;
        }
        String text = value.toString().strip();
        if (isNonFinite(text)) {
            return Double.parseDouble(text);
        }
        BigDecimal exact = toDecimal(value);
        return inRange(exact.doubleValue(), exact, value);
    }

    /** As {@link #toDouble}, for floats. */
    public static float toFloat(Object value) throws InvalidValueException {
        if (value instanceof Float number) {
            return number;
        }
        String text = value.toString().strip();
        if (isNonFinite(text)) {
            return Float.parseFloat(text);
        }
        BigDecimal exact = toDecimal(value);
        return (float) inRange(exact.floatValue(), exact, value);
    }

    /** Accepts true, t, yes, y and 1, and their opposites, in any case. */
    public static boolean toBoolean(Object value) throws InvalidValueException {
        if (value instanceof Boolean flag) {
            return flag;
        }
        return switch (Names.fold(value.toString())) {
            case "true", "t", "yes", "y", "1" -> true;
            case "false", "f", "no", "n", "0" -> false;
            default -> throw new InvalidValueException(value, "is not true or false");
        };
    }

    private static long parseLong(String text, long min, long max) throws InvalidValueException {
        try {
            return Long.parseLong(text);
        } catch (NumberFormatException e) {
            return wholeDecimal(text, min, max);
        }
    }

    private static long wholeDecimal(Object value, long min, long max) throws InvalidValueException {
        try {
            return toDecimal(value).longValueExact();
        } catch (ArithmeticException e) {
            throw notWhole(value, min, max);
        }
    }

    private static InvalidValueException notWhole(Object value, long min, long max) {
        return new InvalidValueException(value, "is not a whole number from " + min + " to " + max);
    }

    private static BigDecimal parseDecimal(String text) throws InvalidValueException {
        if (text.length() > MAX_DIGITS) {
            throw tooLong(text);
        }
        try {
            return bounded(new BigDecimal(text.strip()), text);
        } catch (NumberFormatException e) {
            throw new InvalidValueException(
                    text,
                    text.indexOf(',') < 0
                            ? "is not a number"
                            : "is not a number: write it with a decimal point and no thousands separators");
        }
    }

    private static BigDecimal bounded(BigDecimal decimal, Object value) throws InvalidValueException {
        if (Math.abs((long) decimal.scale()) > MAX_DIGITS || decimal.precision() > MAX_DIGITS) {
            throw tooLong(value);
        }
        return decimal;
    }

    private static InvalidValueException tooLong(Object value) {
        return new InvalidValueException(value, "is not a number of at most " + MAX_DIGITS + " digits");
    }

    private static boolean isNonFinite(String text) {
        return text.equals("NaN") || text.equals("Infinity") || text.equals("-Infinity");
    }

    private static double inRange(double nearest, BigDecimal exact, Object value) throws InvalidValueException {
        if (Double.isInfinite(nearest) || (nearest == 0 && exact.signum() != 0)) {
            throw new InvalidValueException(value, "is outside the range of its floating-point type");
        }
        return nearest;
    }
}
