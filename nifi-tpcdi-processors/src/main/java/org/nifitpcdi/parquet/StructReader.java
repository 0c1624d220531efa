package org.nifitpcdi.parquet;

import java.util.Arrays;
import java.util.List;
import org.apache.nifi.serialization.SimpleRecordSchema;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordField;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.format.RowSchema;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.SqlTimes;

/** Reads the fields of a record: a whole row, or one nested in it. */
final class StructReader {
    private final RowSchema schema;
    private final FieldReader[] readers;

    StructReader(List<RecordField> fields, List<FieldReader> readers) {
        schema = new RowSchema(new SimpleRecordSchema(fields), SqlTimes::toSqlIfExact);
        this.readers = readers.toArray(FieldReader[]::new);
    }

    RowSchema schema() {
        return schema;
    }

    List<ColumnCursor> columns() {
        return Arrays.stream(readers)
                .flatMap(reader -> reader.columns().stream())
                .toList();
    }

    void lend(int field) {
        readers[field].lend();
    }

    void read(@Nullable Object[] row) throws InvalidValueException {
        for (int i = 0; i < readers.length; i++) {
            try {
                row[i] = readers[i].read();
            } catch (InvalidValueException e) {
                throw e.inField(schema.schema().getField(i).getFieldName());
            }
        }
    }

    Record readRecord() throws InvalidValueException {
        @Nullable Object[] row = new Object[readers.length];
        read(row);
        return schema.toRecord(row, true);
    }
}
