package org.nifitpcdi.processor;

import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.Temporal;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.nifi.serialization.record.MapRecord;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.RowReader;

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
                values.put(names[i], value instanceof Temporal time ? toSql(time) : value);
            }
        }
        return new MapRecord(schema, values);
    }

    private static Object toSql(Temporal value) {
        return switch (value) {
            case LocalDate date -> java.sql.Date.valueOf(date);
            // Time.valueOf would drop the milliseconds.
            case LocalTime time ->
                new Time(Timestamp.valueOf(time.atDate(LocalDate.EPOCH))
                        .toInstant()
                        .toEpochMilli());
            case LocalDateTime dateTime -> Timestamp.valueOf(dateTime);
            case Instant instant -> Timestamp.from(instant);
            default -> value;
        };
    }
}
