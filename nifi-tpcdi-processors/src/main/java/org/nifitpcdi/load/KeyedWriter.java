package org.nifitpcdi.load;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.BulkInsert;
import org.nifitpcdi.database.Column;
import org.nifitpcdi.database.Dialect;
import org.nifitpcdi.database.LoadAttempt;
import org.nifitpcdi.database.Table;
import org.nifitpcdi.database.Values;
import org.nifitpcdi.record.Texts;

/**
 * Upserts, updates or deletes batches of rows, while its load holds the table's lock.
 *
 * <p>An upsert is an update and an insert. The databases' own statements for it demand every NOT NULL column even of
 * a row that exists, and MySQL's changes whichever row clashes in any unique index.
 */
final class KeyedWriter implements LoadAttempt.Write<Row> {
    private final Dialect database;
    private final Table table;
    private final StatementType type;
    private final List<Column> key;
    private final List<Column> others;
    private final boolean unique;
    private final BulkInsert insert;
    private final LoadAttempt attempt;

    /** Whether the last batch found all its keys, so that the next may skip the search. */
    private boolean allFound;

    /** {@code columns} start with the key. */
    KeyedWriter(
            Dialect database,
            Table table,
            StatementType type,
            List<Column> key,
            List<Column> columns,
            LoadAttempt attempt) {
        this.database = database;
        this.table = table;
        this.type = type;
        this.key = key;
        this.attempt = attempt;
        others = columns.subList(key.size(), columns.size());
        unique = table.isUnique(key);
        insert = database.insert(table, columns);
    }

    @Override
    public long run(List<Row> rows) throws SQLException {
        Map<String, @Nullable Object[]> byKey = fold(rows);
        if (type == StatementType.DELETE) {
            return rows.size() - delete(byKey);
        }
        if (others.isEmpty()) {
            byKey.keySet().removeAll(stored(byKey).keySet());
            insert(byKey);
            return (long) rows.size() - byKey.size();
        }
        long spared = update(byKey);
        if (type == StatementType.UPSERT) {
            insert(byKey);
        } else if (!byKey.isEmpty()) {
            rejectAll(rows, byKey.keySet());
        }
        return spared;
    }

    /** One row for each key, with the last value that any of its records gave each column. */
    private Map<String, @Nullable Object[]> fold(List<Row> rows) {
        Map<String, @Nullable Object[]> byKey = LinkedHashMap.newLinkedHashMap(rows.size());
        for (Row row : rows) {
            byKey.merge(keyOf(row.values), row.values, KeyedWriter::overlay);
        }
        return byKey;
    }

    private static @Nullable Object[] overlay(@Nullable Object[] earlier, @Nullable Object[] later) {
        @Nullable Object[] both = new Object[later.length];
        Arrays.setAll(both, i -> later[i] == Dialect.KEEP ? earlier[i] : later[i]);
        return both;
    }

    /** Counts the keys that had rows. */
    private long delete(Map<String, @Nullable Object[]> byKey) throws SQLException {
        Map<String, @Nullable Object[]> wanted = unique ? byKey : stored(byKey);
        return Math.min(database.delete(table, key, new ArrayList<>(wanted.values())), wanted.size());
    }

    /**
     * Updates the keys that have rows, and takes them out of the map.
     *
     * @return how many of them a trigger or policy left as they were
     */
    private long update(Map<String, @Nullable Object[]> byKey) throws SQLException {
        long matched = allFound ? assign(byKey) : 0;
        if (matched == byKey.size()) {
            byKey.clear();
            return 0;
        }
        Map<String, @Nullable Object[]> found = stored(byKey);
        if (matched != found.size()) {
            matched = assign(found);
        }
        if (matched < found.size()) {
            // Another program may just have deleted some.
            found = stored(found);
        }
        allFound = unique && found.size() == byKey.size();
        byKey.keySet().removeAll(found.keySet());
        return Math.max(found.size() - matched, 0);
    }

    private long assign(Map<String, @Nullable Object[]> byKey) throws SQLException {
        return database.update(table, key, others, List.of(), new ArrayList<>(byKey.values()));
    }

    private void insert(Map<String, @Nullable Object[]> byKey) throws SQLException {
        @Nullable Object[] row = new Object[key.size() + others.size()];
        for (@Nullable Object[] values : byKey.values()) {
            Arrays.setAll(row, i -> values[i] == Dialect.KEEP ? null : values[i]);
            insert.add(row);
        }
    }

    private void rejectAll(List<Row> rows, Set<String> missing) {
        for (Row row : rows) {
            String text = keyOf(row.values);
            if (missing.contains(text)) {
                attempt.rejectOnceWritten(row.position, "no row has the key [" + Texts.shorten(text) + "]");
            }
        }
    }

    /** The entries whose keys have rows. */
    private Map<String, @Nullable Object[]> stored(Map<String, @Nullable Object[]> byKey) throws SQLException {
        Set<String> keys = new HashSet<>();
        database.select(table, key, null, new ArrayList<>(byKey.values()), key, row -> {
            keys.add(keyOf(row));
            return true;
        });
        Map<String, @Nullable Object[]> found = new LinkedHashMap<>(byKey);
        found.keySet().retainAll(keys);
        return found;
    }

    private String keyOf(@Nullable Object[] row) {
        return Values.keyText(row, key.size());
    }
}
