package org.nifitpcdi.format;

/** Sizes past which input is refused, so that a damaged or foreign file cannot exhaust the heap. */
final class Limits {
    static final int RECORD_CHARACTERS = 8_000_000;
    static final String RECORD_TOO_LONG = "the record is longer than " + RECORD_CHARACTERS + " characters";
    static final int COLUMNS = 10_000;
    static final int XML_DEPTH = 100;
    static final int XML_MARKUP_BYTES = 4_000_000;
    static final int XML_REPEATED_VALUES = 1_000_000;

    private Limits() {}
}
