package org.nifitpcdi.database;

import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.BadRecord;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.Names;
import org.nifitpcdi.record.RecordCursor;

/**
 * How record fields find their columns.
 *
 * @param renames field on the left, column on the right; other fields match by name, whatever its case
 * @param ignored fields that are not stored, even if a column has their name
 * @param ignoreUnmatched whether a field without a column is passed over, rather than an error
 * @param zone stands in where a time or its column lacks a zone
 */
public record FieldMatching(List<Names.Pair> renames, List<String> ignored, boolean ignoreUnmatched, ZoneId zone) {

    /** A field, by its index in the schema, and the column that it fills. */
    public record Binding(int field, String fieldName, Column column, ColumnType.Converter converter) {
        /** The current record's value in the column's type. */
        public @Nullable Object read(RecordCursor records) throws InvalidValueException {
            Object value = records.get(field);
            try {
                return value == null ? null : converter.convert(value);
            } catch (InvalidValueException e) {
                throw e.inField(fieldName);
            }
        }
    }

    /**
     * Binds the fields that are to be stored.
     *
     * @param control fields that steer the load, and so need no column
     */
    public List<Binding> bind(Table table, List<String> fields, List<String> control) {
        Map<Column, Binding> bindings = new LinkedHashMap<>();
        for (int i = 0; i < fields.size(); i++) {
            String field = fields.get(i);
            Optional<Column> column = columnFor(table, field);
            if (column.isPresent()) {
                Binding other = bindings.put(
                        column.get(),
                        new Binding(i, field, column.get(), column.get().type().converter(zone)));
                if (other != null) {
                    throw new SetupException("Fields [" + other.fieldName + "] and [" + field + "] both match column ["
                            + column.get().name() + "]: name one in Ignored Fields");
                }
            } else if (!mayBeDropped(field) && Names.indexOf(control, field) < 0) {
                throw new SetupException("Field [" + field + "] has no column in table [" + table
                        + "]: add the column, or use Field Mapping, Ignored Fields or Unmatched Fields");
            }
        }
        return List.copyOf(bindings.values());
    }

    /** The column that a field of this name fills, if any. */
    public Optional<Column> columnFor(Table table, String field) {
        return columnName(field)
                .flatMap(name -> renameOf(field) < 0 ? table.find(name) : Optional.of(table.column(name)));
    }

    /** The name of the column that a field is meant for, unless it is ignored. */
    public Optional<String> columnName(String field) {
        int rename = renameOf(field);
        return isIgnored(field)
                ? Optional.empty()
                : Optional.of(rename < 0 ? field : renames.get(rename).right());
    }

    private int renameOf(String field) {
        return Names.indexOf(renames.stream().map(Names.Pair::left).toList(), field);
    }

    /** Refuses a record that has fields which the reader's schema lacks, since their values would be lost. */
    public void checkStrayFields(RecordCursor records) throws InvalidValueException {
        for (String field : records.strayFields()) {
            if (!mayBeDropped(field)) {
                throw new InvalidValueException("field [" + field
                        + "] is not in the reader's schema: add it there, or use Ignored Fields or Unmatched Fields");
            }
        }
    }

    private boolean isIgnored(String field) {
        return Names.indexOf(ignored, field) >= 0;
    }

    /** Whether a field of this name may go without a column, as the reason may in a record that is sent again. */
    public boolean mayBeDropped(String field) {
        return ignoreUnmatched || isIgnored(field) || field.equals(BadRecord.REASON_FIELD);
    }
}
