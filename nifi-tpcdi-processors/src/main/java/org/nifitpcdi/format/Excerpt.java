package org.nifitpcdi.format;

import org.nifitpcdi.record.Texts;

/** Text from a file as it appears in a message: in brackets, short and on one line. */
final class Excerpt {
    private Excerpt() {}

    static String of(String text) {
        String start = Texts.shorten(text);
        return "[" + start.replace("\t", "\\t").replaceAll("\\p{Cntrl}", " ") + "]";
    }
}
