package org.nifitpcdi.database;

import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.Json;
import org.nifitpcdi.record.Numbers;
import org.nifitpcdi.record.Texts;

/** A limit of one database's type that its {@link Kind}, size and scale do not express. */
public sealed interface Restriction {
    /** Takes a value in its kind's class, and gives it as the column would give it back, or refuses it. */
    Object apply(Object value) throws InvalidValueException;

    /** Whole numbers within bounds. */
    record WholeRange(long min, long max) implements Restriction {
        @Override
        public Object apply(Object value) throws InvalidValueException {
            return Numbers.toLong(value, min, max);
        }
    }

    /** Numbers from zero up to, and not including, {@code limit}, if there is one. */
    record Unsigned(@Nullable BigDecimal limit) implements Restriction {
        @Override
        public Object apply(Object value) throws InvalidValueException {
            BigDecimal number = Numbers.toDecimal(value);
            if (number.signum() < 0 || (limit != null && number.compareTo(limit) >= 0)) {
                throw new InvalidValueException(value, "is outside the range of its unsigned type");
            }
            return value;
        }
    }

    /** Floating-point numbers without NaN, infinities or a negative zero. */
    record Finite() implements Restriction {
        @Override
        public Object apply(Object value) throws InvalidValueException {
            if (!Double.isFinite(((Number) value).doubleValue())) {
                throw new InvalidValueException(value, "is not finite, and the column holds only finite numbers");
            }
            if (value instanceof Float single) {
                return single + 0.0f;
            }
            return (Double) value + 0.0;
        }
    }

    /** Text that a narrow character set has. None of those goes beyond the Basic Multilingual Plane. */
    record Repertoire(String name, Charset charset) implements Restriction {
        @Override
        public Object apply(Object value) throws InvalidValueException {
            String text = (String) value;
            if (!text.chars().allMatch(character -> character <= Byte.MAX_VALUE)
                    && (text.codePoints().anyMatch(Character::isSupplementaryCodePoint)
                            || !charset.newEncoder().canEncode(text))) {
                throw new InvalidValueException(value, "has a character that character set " + name + " lacks");
            }
            return value;
        }
    }

    /** Bytes, or text in UTF-8, up to a length. */
    record ByteLimit(long limit) implements Restriction {
        private static final long MOST_BYTES_PER_CHAR = 3;

        @Override
        public Object apply(Object value) throws InvalidValueException {
            if (value instanceof String text && text.length() * MOST_BYTES_PER_CHAR <= limit) {
                return value;
            }
            int length = (value instanceof String text ? text.getBytes(StandardCharsets.UTF_8) : (byte[]) value).length;
            if (length > limit) {
                throw new InvalidValueException("the value has " + length + " bytes, and the column holds " + limit);
            }
            return value;
        }
    }

    /** Bytes that the column fills up with zeros. */
    record ZeroPadded(int length) implements Restriction {
        @Override
        public Object apply(Object value) {
            return Arrays.copyOf((byte[]) value, length);
        }
    }

    /** The labels of an enum, spelled exactly. */
    record OneOf(List<String> labels) implements Restriction {
        @Override
        public Object apply(Object value) throws InvalidValueException {
            if (!labels.contains(value)) {
                throw new InvalidValueException(value, "is not one of " + Texts.shorten(labels.toString()));
            }
            return value;
        }
    }

    /** Instants within bounds. */
    record Period(Instant first, Instant last) implements Restriction {
        @Override
        public Object apply(Object value) throws InvalidValueException {
            if (((Instant) value).isBefore(first) || ((Instant) value).isAfter(last)) {
                throw new InvalidValueException(value, "is outside the column's range, " + first + " to " + last);
            }
            return value;
        }
    }

    /**
     * JSON whose numbers survive as 64-bit integers or doubles. A parser that divides by a power of ten, as MySQL's
     * has long done, finds the nearest double only while both operands are exact.
     */
    record BinaryJsonNumbers() implements Restriction {
        private static final int SIGNIFICAND_BITS = 53;
        private static final int EXACT_POWERS = 22;
        private static final int WHOLE_DIGITS = 20;

        @Override
        public Object apply(Object value) throws InvalidValueException {
            for (BigDecimal number : Json.numbers((String) value)) {
                if (!survives(number)) {
                    throw new InvalidValueException(
                            value, "has the number " + number + ", which the column may round: write it as a string");
                }
            }
            return value;
        }

        private static boolean survives(BigDecimal number) {
            if (number.scale() <= 0) {
                return number.precision() - number.scale() <= WHOLE_DIGITS
                        && number.toBigInteger().bitLength() <= (number.signum() < 0 ? Long.SIZE - 1 : Long.SIZE);
            }
            return number.scale() <= EXACT_POWERS
                    && number.unscaledValue().abs().bitLength() <= SIGNIFICAND_BITS
                    && BigDecimal.valueOf(number.doubleValue()).compareTo(number) == 0;
        }
    }
}
