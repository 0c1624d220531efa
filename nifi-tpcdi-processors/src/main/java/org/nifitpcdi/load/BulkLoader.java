package org.nifitpcdi.load;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.record.RecordField;
import org.nifitpcdi.database.BulkInsert;
import org.nifitpcdi.database.Column;
import org.nifitpcdi.database.Dialect;
import org.nifitpcdi.database.FieldMatching;
import org.nifitpcdi.database.Kind;
import org.nifitpcdi.database.LoadAttempt;
import org.nifitpcdi.database.Loader;
import org.nifitpcdi.database.SetupException;
import org.nifitpcdi.database.Table;
import org.nifitpcdi.record.BadRecordException;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.RecordCursor;

/** Writes records into a table in batches of bounded size. */
final class BulkLoader implements Loader {
    private static final int INSERT_ROWS = 2_000;
    private static final int KEYED_ROWS = 50_000;
    private static final long BATCH_BYTES = 16L << 20;

    /** Values of these kinds can be equal to the database and yet differ, or the reverse. */
    private static final Set<Kind> UNFIT_FOR_KEYS = Set.of(Kind.FLOAT, Kind.DOUBLE, Kind.JSON);

    private final Dialect database;
    private final Table table;
    private final FieldMatching matching;
    private final BulkSpec spec;
    private final List<Column> key;

    /** Checks the settings against the table. */
    BulkLoader(Dialect database, Table table, FieldMatching matching, BulkSpec spec) {
        this.database = database;
        this.table = table;
        this.matching = matching;
        this.spec = spec;
        key = spec.type() == StatementType.INSERT ? List.of() : key(table, spec);
        RowLayout.extras(table, matching, spec);
    }

    @Override
    public void check(List<RecordField> fields) {
        if (!fields.isEmpty()) {
            layout(fields.stream().map(RecordField::getFieldName).toList());
        }
    }

    @Override
    public Optional<String> warning() {
        if (!key.isEmpty() && !table.isIndexed(key)) {
            return Optional.of("No index of table [" + table + "] starts with a key column, so each batch reads all "
                    + "of it. To add one: " + database.ddl().createIndex(table, key));
        }
        List<String> unsupported = table.columns().stream()
                .filter(column -> column.type().kind() == Kind.UNSUPPORTED)
                .map(column -> column.name() + " " + column.type().sqlName())
                .toList();
        return unsupported.isEmpty()
                ? Optional.empty()
                : Optional.of("Columns " + unsupported + " of table [" + table
                        + "] have types that are not supported: a field for one of them fails its FlowFile");
    }

    @Override
    public void load(RecordCursor records, LoadAttempt attempt)
            throws SQLException, IOException, MalformedRecordException, BadRecordException {
        if (!records.next()) {
            return;
        }
        RowLayout layout = layout(records.fieldNames());
        LoadAttempt.Write<Row> writer = writer(layout.columns(), attempt);
        LoadAttempt.Refusal<Row> refusal = (row, reason) -> attempt.reject(row.position, reason);
        int mostRows = key.isEmpty() ? INSERT_ROWS : KEYED_ROWS;
        List<Row> batch = new ArrayList<>();
        long bytes = 0;
        do {
            try {
                batch.add(layout.read(records));
                bytes += records.weight();
            } catch (InvalidValueException e) {
                attempt.reject(records.position(), e.reason());
            }
            if (batch.size() >= mostRows || bytes >= BATCH_BYTES) {
                attempt.write(batch, writer, refusal);
                batch.clear();
                bytes = 0;
            }
        } while (records.next());
        attempt.write(batch, writer, refusal);
    }

    private RowLayout layout(List<String> fields) {
        return new RowLayout(table, matching, spec, key, fields);
    }

    private LoadAttempt.Write<Row> writer(List<Column> columns, LoadAttempt attempt) throws SQLException {
        if (spec.type() != StatementType.INSERT) {
            // Loads that share keys would otherwise deadlock, or both insert the same new key.
            database.lockForLoad(table);
            return new KeyedWriter(database, table, spec.type(), key, columns, attempt);
        }
        BulkInsert insert = database.insert(table, columns);
        return rows -> {
            for (Row row : rows) {
                insert.add(row.values);
            }
            return 0;
        };
    }

    private static List<Column> key(Table table, BulkSpec spec) {
        List<Column> key = spec.key().isEmpty()
                ? table.primaryKey()
                : table.columns(spec.key()).stream().distinct().toList();
        if (key.isEmpty()) {
            throw new SetupException("Table [" + table + "] has no primary key: set Key Columns");
        }
        for (Column column : key) {
            if (UNFIT_FOR_KEYS.contains(column.type().kind())) {
                throw new SetupException("Column [" + column.name() + "] has type ["
                        + column.type().sqlName() + "], which cannot be part of a key");
            }
        }
        if (spec.type() == StatementType.UPSERT && !table.isUnique(key)) {
            throw new SetupException("UPSERT needs a primary key or unique index of table [" + table + "] on "
                    + key.stream().map(Column::name).toList() + ": add one, or change Key Columns");
        }
        return key;
    }
}
