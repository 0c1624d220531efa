package org.nifitpcdi.format;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.Names;
import org.nifitpcdi.record.RowReader;

/** Which field of the schema each column of a delimited file fills. */
final class ColumnMapping {
    static final String SHAPE_HINT = "check Value Separator, and set Lines to Skip if the file starts with a title";
    private static final List<String> USUAL_SEPARATORS = List.of(",", ";", "\t", "|");

    final RowSchema schema;

    /** One for each column of the file; null where no field takes it. */
    final @Nullable Column[] columns;

    /** The names in the header, or the schema's if columns match by position. */
    final List<String> names;

    /** What a row holds before the columns are filled in; null if they fill all of it. */
    final Object @Nullable [] blankRow;

    private ColumnMapping(
            RecordSchema schema, Map<RecordFieldType, String> patterns, List<String> names, int[] positions) {
        this.schema = new RowSchema(schema);
        this.names = names;
        columns = new Column[positions.length];
        boolean[] filled = new boolean[schema.getFieldCount()];
        for (int i = 0; i < positions.length; i++) {
            int position = positions[i];
            if (position >= 0) {
                RecordField field = schema.getField(position);
                if (filled[position]) {
                    throw new IllegalArgumentException(
                            "the header has two columns for field [" + field.getFieldName() + "]");
                }
                filled[position] = true;
                columns[i] = new Column(
                        field, position, patterns.get(field.getDataType().getFieldType()));
            }
        }
        blankRow = IntStream.range(0, filled.length).allMatch(i -> filled[i])
                ? null
                : IntStream.range(0, filled.length)
                        .mapToObj(i -> filled[i] ? RowReader.ABSENT : withoutColumn(schema.getField(i)))
                        .toArray();
    }

    static ColumnMapping byPosition(RecordSchema schema, Map<RecordFieldType, String> patterns) {
        return new ColumnMapping(
                schema,
                patterns,
                schema.getFieldNames(),
                IntStream.range(0, schema.getFieldCount()).toArray());
    }

    static ColumnMapping fromHeader(List<String> header, String separator) {
        // With the wrong separator every line is one field, so no row would ever look wrong.
        if (header.size() == 1
                && USUAL_SEPARATORS.stream()
                        .anyMatch(other ->
                                !other.equals(separator) && header.getFirst().contains(other))) {
            throw new IllegalArgumentException(
                    "the header is the single column " + Excerpt.of(header.getFirst()) + ": " + SHAPE_HINT);
        }
        List<String> fields =
                header.stream().filter(name -> !name.isEmpty()).distinct().toList();
        return byName(RowSchema.ofText(fields), Map.of(), header, false);
    }

    static ColumnMapping byName(
            RecordSchema schema, Map<RecordFieldType, String> patterns, List<String> header, boolean ignoreUnmatched) {
        List<String> spellings = new ArrayList<>();
        List<Integer> owners = new ArrayList<>();
        for (int i = 0; i < schema.getFieldCount(); i++) {
            RecordField field = schema.getField(i);
            spellings.add(field.getFieldName());
            spellings.addAll(field.getAliases());
            owners.addAll(Collections.nCopies(1 + field.getAliases().size(), i));
        }
        int[] positions = new int[header.size()];
        for (int i = 0; i < positions.length; i++) {
            int match = Names.indexOf(spellings, header.get(i));
            positions[i] = match < 0 ? -1 : owners.get(match);
        }
        if (!header.isEmpty() && Arrays.stream(positions).allMatch(position -> position < 0)) {
            throw new IllegalArgumentException("the header " + Excerpt.of(String.join(", ", header))
                    + " names no field of the schema: " + SHAPE_HINT + ", or check Treat First Line as Header");
        }
        for (int i = 0; i < positions.length && !ignoreUnmatched; i++) {
            if (positions[i] < 0 && !header.get(i).isEmpty()) {
                throw new IllegalArgumentException("column " + Excerpt.of(header.get(i))
                        + " is not in the schema: add it, or set Unmatched Columns to ignore");
            }
        }
        return new ColumnMapping(schema, patterns, header, positions);
    }

    private static Object withoutColumn(RecordField field) {
        if (field.getDefaultValue() != null) {
            return field.getDefaultValue();
        }
        if (!field.isNullable()) {
            throw new IllegalArgumentException(
                    "the header has no column for field [" + field.getFieldName() + "], which the schema requires");
        }
        return RowReader.ABSENT;
    }
}
