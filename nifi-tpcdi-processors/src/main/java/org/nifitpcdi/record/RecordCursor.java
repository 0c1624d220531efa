package org.nifitpcdi.record;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordField;
import org.jspecify.annotations.Nullable;

/** Walks the records of any reader, with their fields addressed by index and absent told apart from null. */
public final class RecordCursor {
    private final RecordReader reader;
    private final List<RecordField> fields;
    private final List<String> fieldNames;
    private final @Nullable Object[] values;
    private List<String> strayFields = List.of();
    private @Nullable Record record;
    private long number;

    public RecordCursor(RecordReader reader) throws MalformedRecordException {
        this.reader = reader;
        fields = reader.getSchema().getFields();
        fieldNames = fields.stream().map(RecordField::getFieldName).toList();
        values = new Object[fields.size()];
    }

    public List<RecordField> fields() {
        return fields;
    }

    public List<String> fieldNames() {
        return fieldNames;
    }

    /** See {@link RowReader#lend}. */
    public void lend(int field) {
        if (reader instanceof RowReader rows) {
            rows.lend(field);
        }
    }

    /** Moves to the next record; false at the end. */
    public boolean next() throws IOException, MalformedRecordException {
        boolean found = reader instanceof RowReader rows ? rows.nextRow(values) : nextRecord();
        if (found) {
            number++;
        }
        return found;
    }

    /** Whether the current record has the field at all, be it null. */
    public boolean has(int field) {
        return values[field] != RowReader.ABSENT;
    }

    /** The field's value in the current record; null if it is null or absent. */
    public @Nullable Object get(int field) {
        return has(field) ? values[field] : null;
    }

    /** The same, but {@link RowReader#ABSENT} if it is absent. */
    public @Nullable Object raw(int field) {
        return values[field];
    }

    /** Fields that the current record has although the reader's schema does not. */
    public List<String> strayFields() {
        return strayFields;
    }

    public Position position() {
        return new Position(number, reader instanceof LineAware lines ? lines.line() : 0);
    }

    /** A copy of the current record's values, as {@link RowWriter} takes them, with room for further fields. */
    public @Nullable Object[] row(int width) {
        return Arrays.copyOf(values, width);
    }

    /** Gives the current record as a writer takes it, also once the cursor has moved on. */
    public Supplier<Record> record() {
        if (reader instanceof RowReader rows) {
            @Nullable Object[] row = values.clone();
            return () -> rows.toRecord(row);
        }
        Record current = Objects.requireNonNull(record);
        return () -> current;
    }

    /** The number of records read so far. */
    public long count() {
        return number;
    }

    /** A rough size of the current record on the heap, in bytes, for callers that hold records back. */
    public long weight() {
        long bytes = 0;
        for (Object value : values) {
            bytes += Weights.of(value);
        }
        return bytes;
    }

    private boolean nextRecord() throws IOException, MalformedRecordException {
        // By default a reader drops the fields that its schema lacks.
        record = reader.nextRecord(true, false);
        if (record == null) {
            return false;
        }
        // Only the map shows presence: getValue also puts the schema's default in place of an explicit null.
        Map<String, Object> raw = record.toMap();
        int present = 0;
        for (int i = 0; i < values.length; i++) {
            String name = nameIn(raw, fields.get(i));
            if (name != null) {
                values[i] = raw.get(name);
                present++;
            } else {
                values[i] = Objects.requireNonNullElse(fields.get(i).getDefaultValue(), RowReader.ABSENT);
            }
        }
        strayFields = present == raw.size()
                ? List.of()
                : raw.keySet().stream()
                        .filter(name -> fields.stream().noneMatch(field -> name.equals(nameIn(raw, field))))
                        .toList();
        return true;
    }

    /** The name or alias under which the record has the field; null if it is absent. */
    private static @Nullable String nameIn(Map<String, Object> raw, RecordField field) {
        return raw.containsKey(field.getFieldName())
                ? field.getFieldName()
                : field.getAliases().stream()
                        .filter(raw::containsKey)
                        .findFirst()
                        .orElse(null);
    }
}
