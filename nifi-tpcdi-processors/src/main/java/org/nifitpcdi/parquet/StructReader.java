package org.nifitpcdi.parquet;

import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import org.apache.nifi.serialization.SimpleRecordSchema;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordField;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.format.RowSchema;
import org.nifitpcdi.record.InvalidValueException;

/** Reads the fields of a record: a whole row, or one nested in it. */
final class StructReader {
    private final RowSchema schema;
    private final FieldReader[] readers;

    StructReader(List<RecordField> fields, List<FieldReader> readers) {
        schema = new RowSchema(new SimpleRecordSchema(fields), StructReader::toRecordValue);
        this.readers = readers.toArray(FieldReader[]::new);
    }

    /**
     * A date or time as the {@code java.sql} value that NiFi expects, unless that would change it: a Time has only
     * milliseconds, and a Timestamp has no wall clock that the JVM's zone skips. NiFi's converters take both kinds.
     */
    static @Nullable Object toRecordValue(@Nullable Object value) {
        Object sql = RowSchema.toSql(value);
        boolean exact =
                switch (sql) {
                    case Timestamp timestamp
                    when value instanceof LocalDateTime ->
                        timestamp.toLocalDateTime().equals(value);
                    case java.sql.Date date
                    when value instanceof LocalDate -> date.toLocalDate().equals(value);
                    case null, default -> !(value instanceof LocalTime time) || time.toNanoOfDay() % 1_000_000 == 0;
                };
        return exact ? sql : value;
    }

    RowSchema schema() {
        return schema;
    }

    List<ColumnCursor> columns() {
        return Arrays.stream(readers)
                .flatMap(reader -> reader.columns().stream())
                .toList();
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
