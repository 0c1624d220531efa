package org.nifitpcdi.vault.hash;

import java.util.BitSet;
import java.util.Locale;
import java.util.function.IntUnaryOperator;

/** Ways to upper-case text, named for the PostgreSQL locales that behave so. None looks at the JVM's locale. */
public enum Casing {
    /** Only a to z. */
    C,
    /** One character for one, by the simple mappings of Unicode 15.0. */
    LIBC,
    /** The full mappings, which may lengthen the text, of the JDK's Unicode version. */
    ICU;

    /**
     * Ranges that hold every case pair of Unicode 15.0, the version of Java 21, and no unassigned code point. Unicode
     * never makes or breaks a pair of existing characters, so the pairs within them are the same on every later JDK.
     */
    private static final BitSet SETTLED = ranges("""
            41-377 37B-37F 386-38A 38C 38E-3A1 3A3-52F 531-556 561-586 10A0-10C5 10C7 10CD 10D0-10FF 13A0-13F5 13F8-13FD
            1C80-1C88 1C90-1CBA 1CBD-1CBF 1D79-1F15 1F18-1F1D 1F20-1F45 1F48-1F4D 1F51-1F57 1F59 1F5B 1F5D 1F5F-1F7D
            1F80-1FB3 1FB8-1FC3 1FC8-1FD1 1FD8-1FDB 1FE0-1FEC 1FF3 1FF8-1FFC 2126-2184 24B6-24E9 2C00-2CF3 2D00-2D25 2D27
            2D2D A640-A69B A722-A7CA A7D0-A7D1 A7D6-A7D9 A7F5-A7F6 AB53 AB70-ABBF FF21-FF5A 10400-1044F 104B0-104D3
            104D8-104FB 10570-1057A 1057C-1058A 1058C-10592 10594-10595 10597-105A1 105A3-105B1 105B3-105B9 105BB-105BC
            10C80-10CB2 10CC0-10CF2 118A0-118DF 16E40-16E7F 1E900-1E943""");

    String upper(String text) {
        if (this == ICU || isAscii(text)) {
            return text.toUpperCase(Locale.ROOT);
        }
        return map(text, point -> this == C && point > 'z' ? point : Character.toUpperCase(point));
    }

    /** The counterpart of {@link #LIBC}, for column names. */
    static String lower(String text) {
        return map(text, Character::toLowerCase);
    }

    private static boolean isAscii(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > Byte.MAX_VALUE) {
                return false;
            }
        }
        return true;
    }

    private static String map(String text, IntUnaryOperator mapping) {
        StringBuilder result = new StringBuilder(text.length());
        text.codePoints().forEach(point -> {
            int mapped = mapping.applyAsInt(point);
            result.appendCodePoint(SETTLED.get(point) && SETTLED.get(mapped) ? mapped : point);
        });
        return result.toString();
    }

    private static BitSet ranges(String list) {
        BitSet points = new BitSet();
        for (String range : list.split("\\s", -1)) {
            String[] ends = range.split("-", -1);
            points.set(Integer.parseInt(ends[0], 16), Integer.parseInt(ends[ends.length - 1], 16) + 1);
        }
        return points;
    }
}
