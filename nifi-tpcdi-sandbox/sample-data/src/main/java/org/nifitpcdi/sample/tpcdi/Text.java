package org.nifitpcdi.sample.tpcdi;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;

/** Spells numbers, and makes up words that belong to no real person or place. */
final class Text {
    private static final List<String> SYLLABLES = List.of(
            "bal", "bri", "cor", "dal", "den", "fen", "fir", "gal", "hol", "jun", "kel", "lin", "lor", "mar", "mil",
            "nor", "pel", "qui", "ras", "rin", "sel", "sor", "tam", "tis", "ulm", "van", "vik", "wen", "yar", "zel");

    private Text() {}

    static String zeroPadded(long number, int length) {
        String digits = Long.toString(number);
        return "0".repeat(Math.max(0, length - digits.length())) + digits;
    }

    static String hundredths(long number) {
        return BigDecimal.valueOf(number, 2).toString();
    }

    static String word(Dice dice) {
        return word(dice.below(9000));
    }

    /** A capitalised word of at least two syllables, different for each number. */
    static String word(int number) {
        StringBuilder word = new StringBuilder();
        for (int rest = number + SYLLABLES.size(); rest > 0; rest /= SYLLABLES.size()) {
            word.append(SYLLABLES.get(rest % SYLLABLES.size()));
        }
        return word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1);
    }

    /** Capital letters, at least {@code length} of them, different for each number. */
    static String code(int number, int length) {
        StringBuilder code = new StringBuilder();
        for (int rest = number; rest > 0 || code.length() < length; rest /= 26) {
            code.append((char) ('A' + rest % 26));
        }
        return code.reverse().toString();
    }
}
