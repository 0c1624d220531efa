package org.nifitpcdi.format;

/** Text from a file as it appears in a message: in brackets, short and on one line. */
final class Excerpt {
    private static final int LENGTH = 80;

    private Excerpt() {}

    static String of(String text) {
        String start = text.length() <= LENGTH ? text : text.substring(0, LENGTH) + "...";
        return "[" + start.replace("\t", "\\t").replaceAll("\\p{Cntrl}", " ") + "]";
    }
}
