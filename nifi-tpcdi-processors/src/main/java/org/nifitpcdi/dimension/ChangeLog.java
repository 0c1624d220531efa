package org.nifitpcdi.dimension;

import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Bookkeeping;
import org.nifitpcdi.database.BulkInsert;
import org.nifitpcdi.database.Column;
import org.nifitpcdi.database.Dialect;
import org.nifitpcdi.database.Kind;
import org.nifitpcdi.database.NewColumn;
import org.nifitpcdi.database.Table;

/** The traces of all changes that a dimension has taken, kept beside it so that a late change finds its place. */
final class ChangeLog {
    /** Gives each column a lasting bit in {@code supplied}, whatever is added to or dropped from the dimension. */
    static final Bookkeeping COLUMNS = new Bookkeeping(
            "nifi_dimension_columns_v1",
            List.of(NewColumn.of("bit_number", Kind.INTEGER), NewColumn.of("column_name", Kind.TEXT)),
            List.of("bit_number"),
            List.of());

    static final Bookkeeping CHANGES = new Bookkeeping(
            "nifi_dimension_changes_v1",
            List.of(
                    NewColumn.text("natural_key", 200),
                    NewColumn.of("effective_at", Kind.TIMESTAMP),
                    NewColumn.of("sequence_number", Kind.TEXT),
                    NewColumn.of("supplied", Kind.BINARY),
                    NewColumn.of("loaded_at", Kind.INSTANT),
                    NewColumn.of("arrival", Kind.BIGINT)),
            List.of("natural_key", "effective_at", "arrival"),
            List.of());

    private final Dialect database;
    private final DimensionLayout layout;
    private final Table columns;
    private final Table changes;
    private final List<Column> lookupKey;
    private final Long target;
    private int[] bits = {};

    /** Creates the log's tables where they are missing. */
    ChangeLog(Dialect database, DimensionLayout layout) throws SQLException {
        this.database = database;
        this.layout = layout;
        columns = COLUMNS.beside(layout.table(), database);
        changes = CHANGES.beside(layout.table(), database);
        lookupKey = changes.columns().subList(0, 2);
        target = layout.table().id();
    }

    /** Numbers the columns. The dimension must be locked. */
    void open() throws SQLException {
        Map<Object, Integer> known = new HashMap<>();
        List<Column> all = columns.columns();
        List<@Nullable Object[]> key = List.<@Nullable Object[]>of(new Object[] {target});
        for (@Nullable Object[] row : VersionReader.all(database, columns, all.subList(0, 1), key, all.subList(1, 3))) {
            known.put(String.valueOf(row[1]), ((Long) Objects.requireNonNull(row[0])).intValue());
        }
        int next = known.values().stream().mapToInt(bit -> bit + 1).max().orElse(0);
        BulkInsert insert = database.insert(columns, all);
        bits = new int[layout.payload().size()];
        for (int i = 0; i < bits.length; i++) {
            String name = layout.payload().get(i).name();
            bits[i] = known.getOrDefault(name, next);
            if (bits[i] == next) {
                insert.add(new Object[] {target, (long) next++, name});
            }
        }
    }

    /** The traces of the keys that have any, by key text. */
    Map<String, List<Trace>> read(Collection<String> keys) throws SQLException {
        Map<String, List<Trace>> traces = new HashMap<>();
        for (@Nullable
        Object[] row : VersionReader.all(
                database, changes, lookupKey, rows(keys), changes.columns().subList(1, 5))) {
            BitSet storedBits = BitSet.valueOf((byte[]) Objects.requireNonNull(row[3]));
            BitSet supplied = new BitSet();
            for (int i = 0; i < bits.length; i++) {
                supplied.set(i, storedBits.get(bits[i]));
            }
            traces.computeIfAbsent(String.valueOf(row[0]), key -> new ArrayList<>())
                    .add(new Trace(
                            (LocalDateTime) Objects.requireNonNull(row[1]),
                            new BigDecimal(String.valueOf(row[2])),
                            supplied));
        }
        return traces;
    }

    void forget(Collection<String> keys) throws SQLException {
        if (!keys.isEmpty()) {
            database.delete(changes, lookupKey, rows(keys));
        }
    }

    void add(Map<String, List<Trace>> traces, Instant loadedAt) throws SQLException {
        BulkInsert insert = database.insert(changes, changes.columns());
        for (Map.Entry<String, List<Trace>> entry : traces.entrySet()) {
            for (Trace trace : entry.getValue()) {
                BitSet storedBits = new BitSet();
                trace.supplied().stream().forEach(column -> storedBits.set(bits[column]));
                insert.add(new Object[] {
                    target,
                    entry.getKey(),
                    trace.time(),
                    trace.sequence().toString(),
                    storedBits.toByteArray(),
                    loadedAt,
                    System.nanoTime()
                });
            }
        }
    }

    private List<@Nullable Object[]> rows(Collection<String> keys) {
        List<@Nullable Object[]> rows = new ArrayList<>();
        keys.forEach(key -> rows.add(new Object[] {target, key}));
        return rows;
    }
}
