package org.nifitpcdi.format;

import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** How a text file divides into rows and cells. */
record TextSyntax(
        Charset charset,
        int linesToSkip,
        String separator,
        char quote,
        @Nullable Character commentMarker,
        @Nullable String nullString,
        boolean trim,
        boolean skipEmptyRows) {
    /** FastCSV always has a quote. It counts only at the start of a cell, where half a surrogate pair cannot be. */
    static final char NO_QUOTE = Character.MIN_LOW_SURROGATE;

    /** Makes each line one cell, by splitting at a code that Unicode keeps out of text. */
    static TextSyntax wholeLines(Charset charset, int linesToSkip) {
        return new TextSyntax(
                charset, linesToSkip, String.valueOf(Character.MAX_VALUE), NO_QUOTE, null, null, false, false);
    }
}
