package org.nifitpcdi.parquet;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordSchema;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.LentNumber;
import org.nifitpcdi.record.Names;
import org.nifitpcdi.record.RowReader;

/** Writes a record: a whole row, or one nested in it. */
final class StructWriter extends FieldWriter {
    private final RecordField[] fields;
    private final FieldWriter[] writers;
    private final @Nullable LeafWriter[] leaves;
    private final boolean ignoreUnmatched;
    // How the fields of the latest record match those of the file. Nearly always, all records have one schema.
    private final String[] sources;
    private @Nullable RecordSchema matchedSchema;
    private @Nullable List<String> matchedNames;
    private List<String> unmatched = List.of();

    StructWriter(
            Type type, int definition, List<RecordField> fields, List<FieldWriter> writers, WriterSettings settings) {
        super(type, definition, writers);
        this.fields = fields.toArray(RecordField[]::new);
        this.writers = writers.toArray(FieldWriter[]::new);
        leaves = writers.stream()
                .map(writer -> writer instanceof LeafWriter leaf ? leaf : null)
                .toArray(LeafWriter[]::new);
        ignoreUnmatched = settings.ignoreUnmatchedFields();
        sources = new String[fields.size()];
    }

    void writeRow(@Nullable Object[] row) throws InvalidValueException {
        if (row.length != writers.length) {
            throw new InvalidValueException("has " + row.length + " fields, and the schema has " + writers.length);
        }
        for (int i = 0; i < writers.length; i++) {
            writeField(i, row[i], 0);
        }
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Comparing schemas by value would cost more than writing the record.
    void writePresent(Object value, int repetition) throws InvalidValueException {
        Map<String, ? extends @Nullable Object> values;
        if (value instanceof Record record) {
            // Only the map tells null from absent: getValue gives the default for both.
            values = record.toMap();
            if (record.getSchema() != matchedSchema) {
                match(record.getSchema().getFieldNames());
                matchedSchema = record.getSchema();
            }
        } else {
            values = RepeatedWriter.entries(value);
            match(List.copyOf(values.keySet()));
            matchedSchema = null;
        }
        for (String name : unmatched) {
            if (values.get(name) != null) {
                throw new InvalidValueException(
                                values.get(name),
                                "has no column: add the field to Schema Text, or set Unmatched Fields to ignore")
                        .inField(name);
            }
        }
        for (int i = 0; i < writers.length; i++) {
            Object field = values.get(sources[i]);
            writeField(
                    i,
                    field != null || values.containsKey(sources[i]) ? field : underAlias(values, fields[i]),
                    repetition);
        }
    }

    private static @Nullable Object underAlias(Map<String, ? extends @Nullable Object> values, RecordField field) {
        for (String alias : field.getAliases()) {
            if (values.containsKey(alias)) {
                return values.get(alias);
            }
        }
        return RowReader.ABSENT;
    }

    private void writeField(int index, @Nullable Object value, int repetition) throws InvalidValueException {
        LeafWriter leaf = leaves[index];
        if (leaf == null || !leaf.addUnconverted(value)) {
            convertField(index, value instanceof LentNumber lent ? lent.keep() : value, repetition);
        }
    }

    private void convertField(int index, @Nullable Object value, int repetition) throws InvalidValueException {
        RecordField field = fields[index];
        boolean missing = value == RowReader.ABSENT || (value == null && !field.isNullable());
        try {
            writers[index].write(missing ? field.getDefaultValue() : value, repetition);
        } catch (InvalidValueException e) {
            throw e.inField(field.getFieldName());
        }
    }

    /** Matches by exact name first, then by alias or regardless of case among the names that are left. */
    private void match(List<String> names) throws InvalidValueException {
        if (names.equals(matchedNames)) {
            return;
        }
        List<String> left = new ArrayList<>(names);
        left.removeAll(Arrays.stream(fields).map(RecordField::getFieldName).collect(Collectors.toSet()));
        for (int i = 0; i < fields.length; i++) {
            sources[i] = fields[i].getFieldName();
            int found = left.isEmpty() || names.contains(sources[i]) ? -1 : find(left, fields[i]);
            if (found >= 0) {
                sources[i] = left.remove(found);
            }
        }
        unmatched = ignoreUnmatched ? List.of() : left;
        matchedNames = List.copyOf(names);
    }

    private static int find(List<String> names, RecordField field) throws InvalidValueException {
        try {
            return Stream.concat(
                            Stream.of(field.getFieldName()),
                            field.getAliases().stream().sorted())
                    .mapToInt(name -> Names.indexOf(names, name))
                    .filter(index -> index >= 0)
                    .findFirst()
                    .orElse(-1);
        } catch (IllegalArgumentException e) {
            throw new InvalidValueException(String.valueOf(e.getMessage()));
        }
    }
}
