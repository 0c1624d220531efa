package org.nifitpcdi.record;

import java.io.IOException;
import org.apache.nifi.serialization.RecordSetWriter;
import org.jspecify.annotations.Nullable;

/** The private path between this NAR's processors and writers: the counterpart of {@link RowReader}. */
public interface RowWriter extends RecordSetWriter {
    /**
     * Writes and counts one record, with the same result as {@code write(Record)}.
     *
     * <p>The row has one element per field of the schema that the writer was created with, in that order. An element is
     * null, {@link RowReader#ABSENT} (written as a record without that field would be), or any value that a record
     * could hold there. Dates and times may be {@code java.time} values, as a {@link RowReader} gives them, or {@code
     * java.sql} values, as stock readers do. The caller may reuse the array, so the writer neither keeps nor changes it.
     */
    void writeRow(@Nullable Object[] row) throws IOException;

    /** Whether a row may hold a {@link LentNumber}. */
    default boolean takesLentNumbers() {
        return false;
    }
}
