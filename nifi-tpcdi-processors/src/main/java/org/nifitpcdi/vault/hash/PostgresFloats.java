package org.nifitpcdi.vault.hash;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;

/** Finite floating-point numbers as PostgreSQL 12 and later print them. */
final class PostgresFloats {
    private static final int SMALLEST_PLAIN_EXPONENT = -4;
    private static final int DOUBLE_PLAIN_DIGITS = 15;
    private static final int FLOAT_PLAIN_DIGITS = 6;
    private static final BigDecimal HALF = new BigDecimal("0.5");
    private static final List<RoundingMode> NEAREST_FIRST = List.of(RoundingMode.HALF_EVEN, RoundingMode.UP);

    private PostgresFloats() {}

    static String text(double value) {
        double size = Math.abs(value);
        boolean javaAgrees = size == 0 || (size >= Double.MIN_NORMAL && size < 0x1p53);
        BigDecimal digits = javaAgrees
                ? new BigDecimal(Double.toString(size))
                : shortest(size, size - Math.nextDown(size), Math.ulp(size));
        return sign(value) + layout(digits.stripTrailingZeros(), DOUBLE_PLAIN_DIGITS);
    }

    static String text(float value) {
        float size = Math.abs(value);
        boolean javaAgrees = size == 0 || (size >= Float.MIN_NORMAL && size < 0x1p24f);
        BigDecimal digits = javaAgrees
                ? new BigDecimal(Float.toString(size))
                : shortest(size, size - Math.nextDown(size), Math.ulp(size));
        return sign(value) + layout(digits.stripTrailingZeros(), FLOAT_PLAIN_DIGITS);
    }

    /**
     * The shortest decimal that is nearer to the value than to its neighbours. Java differs at both ends of the range:
     * it also takes one that lies halfway, as 1e23 does, and it never settles for one digit, as in 5e-324.
     */
    private static BigDecimal shortest(double value, double gapBelow, double gapAbove) {
        BigDecimal exact = new BigDecimal(value);
        BigDecimal low = exact.subtract(new BigDecimal(gapBelow).multiply(HALF));
        BigDecimal high = exact.add(new BigDecimal(gapAbove).multiply(HALF));
        for (int digits = 1; ; digits++) {
            for (RoundingMode mode : NEAREST_FIRST) {
                BigDecimal candidate = exact.round(new MathContext(digits, mode));
                if (candidate.compareTo(low) > 0 && candidate.compareTo(high) < 0) {
                    return candidate;
                }
            }
        }
    }

    private static String layout(BigDecimal number, int plainDigits) {
        int exponent = number.precision() - number.scale() - 1;
        if (exponent >= SMALLEST_PLAIN_EXPONENT && exponent < plainDigits) {
            return number.toPlainString();
        }
        return number.scaleByPowerOfTen(-exponent).toPlainString()
                + (exponent < 0 ? "e-" : "e+")
                + (Math.abs(exponent) < 10 ? "0" : "")
                + Math.abs(exponent);
    }

    private static String sign(double value) {
        return Math.copySign(1, value) < 0 ? "-" : "";
    }
}
