package org.nifitpcdi.database;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.record.RecordField;
import org.nifitpcdi.record.BadRecordException;
import org.nifitpcdi.record.RecordCursor;

/** Writes records into its tables, within a transaction that {@link Load} owns. */
@FunctionalInterface
public interface Loader {
    /** Writes all records. It may be called again, on the same records, after a rollback. */
    void load(RecordCursor records, LoadAttempt attempt)
            throws SQLException, IOException, MalformedRecordException, BadRecordException;

    /** The tables in which the loader keeps notes of its own on a target. They exist when it loads. */
    default List<Bookkeeping> bookkeeping(Table target) {
        return List.of();
    }

    /** Refuses what a load would refuse, for records that have these fields; none if they are not known. */
    default void check(List<RecordField> fields) {}

    /** What is amiss with the table, but does not stop a load. */
    default Optional<String> warning() throws SQLException {
        return Optional.empty();
    }
}
