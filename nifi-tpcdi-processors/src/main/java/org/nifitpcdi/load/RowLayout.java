package org.nifitpcdi.load;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Column;
import org.nifitpcdi.database.ColumnType;
import org.nifitpcdi.database.Dialect;
import org.nifitpcdi.database.FieldMatching;
import org.nifitpcdi.database.SetupException;
import org.nifitpcdi.database.Table;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.Position;
import org.nifitpcdi.record.RecordCursor;

/** The columns that a load writes, the key first, and where the value of each comes from. */
final class RowLayout {
    private final FieldMatching matching;
    private final List<Source> sources;

    /** A column, and how the current record gives its value. */
    record Source(Column column, Origin origin) {}

    @FunctionalInterface
    interface Origin {
        @Nullable
        Object valueOf(RecordCursor records) throws InvalidValueException;
    }

    /** Matches the fields, and adds the {@link #extras}. */
    RowLayout(Table table, FieldMatching matching, BulkSpec spec, List<Column> key, List<String> fields) {
        this.matching = matching;
        Map<String, Source> byColumn = new LinkedHashMap<>();
        for (FieldMatching.Binding binding : matching.bind(table, fields, List.of())) {
            byColumn.put(binding.column().name(), new Source(binding.column(), origin(binding, spec)));
        }
        if (byColumn.isEmpty()) {
            throw new SetupException("No field matches a column of table [" + table + "]");
        }
        for (Source extra : extras(table, matching, spec)) {
            if (byColumn.put(extra.column.name(), extra) != null) {
                throw new SetupException("Column [" + extra.column.name()
                        + "] gets two values: remove its property, or name its field in Ignored Fields");
            }
        }
        sources = new ArrayList<>();
        for (Column column : key) {
            Source source = byColumn.remove(column.name());
            if (source == null) {
                throw new SetupException("Key column [" + column.name() + "] has no field; the fields are " + fields);
            }
            sources.add(required(source));
        }
        if (spec.type() == StatementType.UPDATE && byColumn.isEmpty()) {
            throw new SetupException("The records have only key fields, so there is nothing to update");
        }
        if (spec.type() != StatementType.DELETE) {
            sources.addAll(byColumn.values());
        }
    }

    /** The columns whose values come from properties. */
    static List<Source> extras(Table table, FieldMatching matching, BulkSpec spec) {
        List<Source> extras = new ArrayList<>();
        spec.constants().forEach((name, text) -> {
            Column column = table.column(name);
            try {
                Object value = column.type().converter(matching.zone()).convert(text);
                extras.add(new Source(column, records -> value));
            } catch (InvalidValueException e) {
                throw new SetupException("Property [" + name + "]: " + e.reason());
            }
        });
        if (spec.lineColumn() != null) {
            Column column = table.column(spec.lineColumn());
            ColumnType.Converter converter = column.type().converter(matching.zone());
            extras.add(new Source(column, records -> {
                Position at = records.position();
                return converter.convert(at.line() > 0 ? at.line() : at.number());
            }));
        }
        return extras;
    }

    List<Column> columns() {
        return sources.stream().map(Source::column).toList();
    }

    /** The current record. A value that is to leave the stored one as it is comes as {@link Dialect#KEEP}. */
    Row read(RecordCursor records) throws InvalidValueException {
        matching.checkStrayFields(records);
        @Nullable Object[] values = new Object[sources.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = sources.get(i).origin.valueOf(records);
        }
        return new Row(records.position(), values);
    }

    private static Origin origin(FieldMatching.Binding binding, BulkSpec spec) {
        if (spec.type() == StatementType.INSERT) {
            return binding::read;
        }
        return records -> {
            Object value = binding.read(records);
            return value == null && (spec.keepsNulls() || !records.has(binding.field())) ? Dialect.KEEP : value;
        };
    }

    private static Source required(Source part) {
        return new Source(part.column, records -> {
            Object value = part.origin.valueOf(records);
            if (value == null || value == Dialect.KEEP) {
                throw new InvalidValueException("key column [" + part.column.name() + "] is null");
            }
            return value;
        });
    }
}
