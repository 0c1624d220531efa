package org.nifitpcdi.record;

import java.io.IOException;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.record.Record;
import org.jspecify.annotations.Nullable;

/**
 * The private path between this NAR's readers and processors: the values of {@link #nextRecord()} without a map
 * around them. Dates and times are {@code java.time} values, so they never pass through the JVM's time zone.
 */
public interface RowReader extends RecordReader, LineAware {
    /** Stands for a field that the record does not have, as opposed to one that holds null. */
    Object ABSENT = new Object();

    /**
     * Reads the next record into {@code row}, one element per field of {@link #getSchema()}.
     *
     * @return false at the end of the input
     */
    boolean nextRow(@Nullable Object[] row) throws IOException, MalformedRecordException;

    /** The record that {@link #nextRecord()} would have given for a row, which is left as it is. */
    Record toRecord(@Nullable Object[] row);

    /** Lets the reader give a field as a {@link LentNumber}. Call it before the first record, and then only {@link #nextRow}. */
    default void lend(int field) {}
}
