package org.nifitpcdi.vault.hash;

/** Trimming of given characters. Java's own takes more than SQL's, and follows the JDK's Unicode version. */
final class Trim {
    /** The 25 characters that have Unicode's White_Space property. */
    static final String WHITE_SPACE = " \t\n\u000B\f\r\u0085\u00A0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006"
            + "\u2007\u2008\u2009\u200A\u2028\u2029\u202F\u205F\u3000";

    private Trim() {}

    static String both(String text, String characters) {
        if (characters.isEmpty()) {
            return text;
        }
        int start = 0;
        while (start < text.length() && characters.indexOf(text.charAt(start)) >= 0) {
            start++;
        }
        return end(text.substring(start), characters);
    }

    static String end(String text, String characters) {
        int end = text.length();
        while (end > 0 && characters.indexOf(text.charAt(end - 1)) >= 0) {
            end--;
        }
        return text.substring(0, end);
    }
}
