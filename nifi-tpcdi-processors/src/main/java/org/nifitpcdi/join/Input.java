package org.nifitpcdi.join;

import java.util.List;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.record.RecordField;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.Names;
import org.nifitpcdi.record.RecordCursor;
import org.nifitpcdi.record.RowReader;

/**
 * The records of one half of a batch.
 *
 * @param cursor null if the half is empty and its reader has no schema for it
 * @param sqlTimes whether its dates and times are {@code java.sql} values
 */
record Input(Role role, @Nullable RecordCursor cursor, boolean sqlTimes) {
    static Input of(Role role, RecordReader reader) throws MalformedRecordException {
        return new Input(role, new RecordCursor(reader), !(reader instanceof RowReader));
    }

    static Input withoutSchema(Role role) {
        return new Input(role, null, false);
    }

    List<RecordField> fields() {
        return cursor == null ? List.of() : cursor.fields();
    }

    List<String> names() {
        return cursor == null ? List.of() : cursor.fieldNames();
    }

    boolean hasSchema() {
        return !fields().isEmpty();
    }

    /** The index of a field that must be there; -1 if there is no schema to look in. */
    int require(String name) {
        int index = Names.indexOf(names(), name);
        if (index < 0 && hasSchema()) {
            throw new IllegalArgumentException(
                    "The " + role.word() + " records have no field [" + name + "]; their fields are " + names());
        }
        return index;
    }
}
