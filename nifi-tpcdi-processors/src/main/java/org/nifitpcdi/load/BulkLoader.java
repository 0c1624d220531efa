package org.nifitpcdi.load;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.nifi.serialization.MalformedRecordException;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.BulkInsert;
import org.nifitpcdi.database.Column;
import org.nifitpcdi.database.ColumnType;
import org.nifitpcdi.database.Dialect;
import org.nifitpcdi.database.FieldMatching;
import org.nifitpcdi.database.LoadAttempt;
import org.nifitpcdi.database.Loader;
import org.nifitpcdi.database.SetupException;
import org.nifitpcdi.database.Table;
import org.nifitpcdi.record.BadRecordException;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.Position;
import org.nifitpcdi.record.RecordCursor;

/** Inserts records into a table through the database's bulk channel. */
final class BulkLoader implements Loader {
    private static final int BATCH_ROWS = 2_000;
    private static final long BATCH_BYTES = 4L << 20;

    private final Dialect database;
    private final Table table;
    private final FieldMatching matching;
    private final List<Extra> extras = new ArrayList<>();

    /** A column whose value comes from elsewhere than the record's fields. */
    private record Extra(Column column, Origin origin) {}

    @FunctionalInterface
    private interface Origin {
        Object valueAt(Position position) throws InvalidValueException;
    }

    private static final class Row {
        private final Position position;
        private final @Nullable Object[] values;

        Row(Position position, @Nullable Object[] values) {
            this.position = position;
            this.values = values;
        }
    }

    /**
     * Checks the settings against the table.
     *
     * @param constants columns that get the same value, given as text, in every row
     * @param lineColumn a column that gets each record's line or, from a reader that knows none, its number
     */
    BulkLoader(
            Dialect database,
            Table table,
            FieldMatching matching,
            Map<String, String> constants,
            @Nullable String lineColumn) {
        this.database = database;
        this.table = table;
        this.matching = matching;
        constants.forEach((name, text) -> {
            Column column = table.column(name);
            try {
                Object value = column.type().converter(matching.zone()).convert(text);
                extras.add(new Extra(column, position -> value));
            } catch (InvalidValueException e) {
                throw new SetupException("Property [" + name + "]: " + e.reason());
            }
        });
        if (lineColumn != null) {
            Column column = table.column(lineColumn);
            ColumnType.Converter converter = column.type().converter(matching.zone());
            extras.add(new Extra(column, at -> converter.convert(at.line() > 0 ? at.line() : at.number())));
        }
    }

    @Override
    public void load(RecordCursor records, LoadAttempt attempt)
            throws SQLException, IOException, MalformedRecordException, BadRecordException {
        if (!records.next()) {
            return;
        }
        List<FieldMatching.Binding> bindings = matching.bind(table, records.fieldNames(), List.of());
        BulkInsert insert = database.insert(table, columns(bindings));
        List<Row> batch = new ArrayList<>();
        long bytes = 0;
        do {
            try {
                batch.add(row(records, bindings));
                bytes += records.weight();
            } catch (InvalidValueException e) {
                attempt.reject(records.position(), e.reason());
            }
            if (batch.size() >= BATCH_ROWS || bytes >= BATCH_BYTES) {
                write(batch, insert, attempt);
                bytes = 0;
            }
        } while (records.next());
        write(batch, insert, attempt);
    }

    private List<Column> columns(List<FieldMatching.Binding> bindings) {
        if (bindings.isEmpty()) {
            throw new SetupException("No field matches a column of table [" + table + "]");
        }
        return Stream.concat(
                        bindings.stream().map(FieldMatching.Binding::column),
                        extras.stream().map(Extra::column))
                .toList();
    }

    private Row row(RecordCursor records, List<FieldMatching.Binding> bindings) throws InvalidValueException {
        matching.checkStrayFields(records);
        Position position = records.position();
        @Nullable Object[] values = new Object[bindings.size() + extras.size()];
        for (int i = 0; i < bindings.size(); i++) {
            values[i] = bindings.get(i).read(records);
        }
        for (int i = 0; i < extras.size(); i++) {
            values[bindings.size() + i] = extras.get(i).origin.valueAt(position);
        }
        return new Row(position, values);
    }

    private static void write(List<Row> batch, BulkInsert insert, LoadAttempt attempt)
            throws SQLException, BadRecordException {
        attempt.write(
                batch,
                rows -> {
                    for (Row row : rows) {
                        insert.add(row.values);
                    }
                    return 0;
                },
                (row, reason) -> attempt.reject(row.position, reason));
        batch.clear();
    }
}
