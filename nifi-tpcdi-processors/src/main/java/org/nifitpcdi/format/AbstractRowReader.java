package org.nifitpcdi.format;

import java.io.IOException;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.RowReader;

/** Builds NiFi's records from rows, so that both ways of reading give the same values. */
public abstract class AbstractRowReader implements RowReader {
    private final RowSchema schema;
    private boolean keepBadValues;

    protected AbstractRowReader(RowSchema schema) {
        this.schema = schema;
    }

    @Override
    public final RecordSchema getSchema() {
        return schema.schema();
    }

    /** Without coercion a value that does not fit stays text, which lets ValidateRecord route its record. */
    @Override
    public final @Nullable Record nextRecord(boolean coerceTypes, boolean dropUnknownFields)
            throws IOException, MalformedRecordException {
        @Nullable Object[] row = new Object[schema.width()];
        keepBadValues = !coerceTypes;
        try {
            return nextRow(row) ? schema.toRecord(row, dropUnknownFields) : null;
        } finally {
            keepBadValues = false;
        }
    }

    @Override
    public final Record toRecord(@Nullable Object[] row) {
        return schema.toRecord(row.clone(), true);
    }

    final @Nullable Object convert(Column column, @Nullable String text) throws MalformedRecordException {
        try {
            return column.value(text);
        } catch (InvalidValueException e) {
            if (keepBadValues) {
                return text;
            }
            throw new MalformedRecordException("Line " + line() + ": field [" + column.name() + "]: " + e.getMessage());
        }
    }
}
