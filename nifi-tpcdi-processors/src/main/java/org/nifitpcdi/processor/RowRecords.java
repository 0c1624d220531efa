package org.nifitpcdi.processor;

import java.time.temporal.Temporal;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.nifi.serialization.record.MapRecord;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.RowMap;
import org.nifitpcdi.record.SqlTimes;

/** Turns rows into the records that stock writers expect, with {@code java.sql} dates and times. */
final class RowRecords {
    private final RecordSchema schema;
    private final Map<String, Integer> positions = new LinkedHashMap<>();

    RowRecords(RecordSchema schema) {
        this.schema = schema;
        schema.getFieldNames().forEach(name -> positions.put(name, positions.size()));
    }

    Record of(@Nullable Object[] row) {
        @Nullable Object[] values = new Object[positions.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = row[i] instanceof Temporal time ? SqlTimes.toSqlIfExact(time) : row[i];
        }
        return new MapRecord(schema, new RowMap(positions, values));
    }
}
