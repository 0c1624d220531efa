package org.nifitpcdi.record;

/** A record reader that knows where in a text file it is, so that an error about a record can name the line. */
public interface LineAware {
    /** The line, counted from 1, on which the record read last starts. */
    long line();
}
