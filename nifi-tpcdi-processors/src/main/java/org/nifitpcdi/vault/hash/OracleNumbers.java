package org.nifitpcdi.vault.hash;

import java.math.BigDecimal;
import org.nifitpcdi.record.InvalidValueException;

/** Oracle's NUMBER, as it is stored and as it is converted to text. */
final class OracleNumbers {
    private static final int MAX_TEXT = 40;
    private static final int MAX_PAIRS = 20;
    private static final int MIN_EXPONENT = -65;
    private static final int MAX_EXPONENT = 62;
    private static final int EXPONENT_BIAS = 193;
    private static final int NEGATIVE_BASE = 101;
    private static final byte NEGATIVE_END = 102;
    private static final byte ZERO = (byte) 0x80;

    private OracleNumbers() {}

    /** No zero before the point, and none at the end of the fraction. */
    static String text(BigDecimal number) throws InvalidValueException {
        String text = number.stripTrailingZeros().toPlainString();
        if (number.abs().compareTo(BigDecimal.ONE) < 0) {
            text = text.replace("0.", ".");
        }
        if (text.length() > MAX_TEXT) {
            throw new InvalidValueException(number, "is too long for Oracle to convert to plain digits");
        }
        return text;
    }

    /** An exponent byte and the digits in base 100. A negative number has their complements, and an end mark. */
    static byte[] stored(BigDecimal number) throws InvalidValueException {
        if (number.signum() == 0) {
            return new byte[] {ZERO};
        }
        BigDecimal size = number.abs().stripTrailingZeros();
        int wholeDigits = size.precision() - size.scale();
        int exponent = Math.floorDiv(wholeDigits - 1, 2);
        String digits = (wholeDigits % 2 == 0 ? "" : "0") + size.unscaledValue() + "0";
        int pairs = digits.length() / 2;
        if (pairs > MAX_PAIRS || exponent < MIN_EXPONENT || exponent > MAX_EXPONENT) {
            throw new InvalidValueException(number, "does not fit Oracle's NUMBER");
        }
        boolean negative = number.signum() < 0;
        byte[] bytes = new byte[pairs + (negative && pairs < MAX_PAIRS ? 2 : 1)];
        bytes[bytes.length - 1] = NEGATIVE_END;
        bytes[0] = (byte) (negative ? ~(EXPONENT_BIAS + exponent) : EXPONENT_BIAS + exponent);
        for (int i = 0; i < pairs; i++) {
            int pair = Integer.parseInt(digits, 2 * i, 2 * i + 2, 10);
            bytes[i + 1] = (byte) (negative ? NEGATIVE_BASE - pair : pair + 1);
        }
        return bytes;
    }
}
