package org.nifitpcdi.processor;

import java.time.temporal.Temporal;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.nifi.serialization.record.MapRecord;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.RowReader;
import org.nifitpcdi.record.SqlTimes;

/** Turns rows into the records that stock writers expect, with {@code java.sql} dates and times. */
final class RowRecords {
    private final RecordSchema schema;
    private final String[] names;

    RowRecords(RecordSchema schema) {
        this.schema = schema;
        names = schema.getFieldNames().toArray(String[]::new);
    }

    Record of(@Nullable Object[] row) {
        Map<String, @Nullable Object> values = LinkedHashMap.newLinkedHashMap(names.length);
        for (int i = 0; i < names.length; i++) {
            Object value = row[i];
            if (value != RowReader.ABSENT) {
                values.put(names[i], value instanceof Temporal time ? SqlTimes.toSqlIfExact(time) : value);
            }
        }
        return new MapRecord(schema, values);
    }
}
