package org.nifitpcdi.format;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.nifi.serialization.SimpleRecordSchema;
import org.apache.nifi.serialization.record.MapRecord;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.RowMap;
import org.nifitpcdi.record.SqlTimes;

/** A schema, with what it takes to present a row of it as a NiFi record. */
public final class RowSchema {
    private static final Set<RecordFieldType> TEMPORAL =
            Set.of(RecordFieldType.DATE, RecordFieldType.TIME, RecordFieldType.TIMESTAMP);

    private final RecordSchema schema;
    private final Map<String, Integer> positions = new LinkedHashMap<>();
    private final int[] temporalPositions;
    private final Function<@Nullable Object, @Nullable Object> toRecordValue;

    RowSchema(RecordSchema schema) {
        this(schema, SqlTimes::toSql);
    }

    /** {@code toRecordValue} turns a row's date or time into the value that the record holds. */
    public RowSchema(RecordSchema schema, Function<@Nullable Object, @Nullable Object> toRecordValue) {
        this.toRecordValue = toRecordValue;
        this.schema = schema;
        List<RecordField> fields = schema.getFields();
        fields.forEach(field -> positions.put(field.getFieldName(), positions.size()));
        temporalPositions = IntStream.range(0, fields.size())
                .filter(i -> TEMPORAL.contains(fields.get(i).getDataType().getFieldType()))
                .toArray();
    }

    /** A schema of nullable text fields. */
    static RecordSchema ofText(List<String> names) {
        Set<String> seen = new HashSet<>();
        List<RecordField> fields = new ArrayList<>();
        for (String name : names) {
            if (!seen.add(name)) {
                throw new IllegalArgumentException("Field name [" + name + "] is given twice");
            }
            fields.add(new RecordField(name, RecordFieldType.STRING.getDataType()));
        }
        return new SimpleRecordSchema(fields);
    }

    public RecordSchema schema() {
        return schema;
    }

    public int width() {
        return positions.size();
    }

    /** The record takes over {@code row}. */
    public Record toRecord(@Nullable Object[] row, boolean dropUnknownFields) {
        for (int position : temporalPositions) {
            row[position] = toRecordValue.apply(row[position]);
        }
        return new MapRecord(schema, new RowMap(positions, row), false, dropUnknownFields);
    }
}
