package org.nifitpcdi.record;

/**
 * Where a record is in its FlowFile.
 *
 * @param number the record's ordinal, from 1
 * @param line the line on which it starts, or 0 if the reader does not say
 */
public record Position(long number, long line) {
    @Override
    public String toString() {
        return line > 0 ? "Line " + line : "Record " + number;
    }
}
