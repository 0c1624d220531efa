package org.nifitpcdi.dimension;

import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Bookkeeping;
import org.nifitpcdi.database.Column;
import org.nifitpcdi.database.Dialect;
import org.nifitpcdi.database.Kind;
import org.nifitpcdi.database.LoadLedger;
import org.nifitpcdi.database.NewColumn;
import org.nifitpcdi.database.Table;
import org.nifitpcdi.history.Trace;

/** The snapshots of a dimension. Complete ones are kept, since a key that arrives late is missing from them too. */
final class SnapshotLedger {
    static final Bookkeeping TABLE = new Bookkeeping(
            "nifi_dimension_snapshots_v1",
            List.of(
                    NewColumn.of("snapshot_number", Kind.BIGINT),
                    NewColumn.text("snapshot_id", LoadLedger.MAX_ID_LENGTH),
                    NewColumn.of("taken_at", Kind.TIMESTAMP).with(NewColumn.Rule.NULLABLE),
                    NewColumn.of("part_count", Kind.BIGINT),
                    NewColumn.of("parts", Kind.BINARY),
                    NewColumn.of("live_keys", Kind.BIGINT),
                    NewColumn.of("closed_keys", Kind.BIGINT),
                    NewColumn.of("record_count", Kind.BIGINT),
                    NewColumn.of("completed_by", Kind.TEXT).with(NewColumn.Rule.NULLABLE)),
            List.of("snapshot_number"),
            List.of("taken_at"));

    private final Dialect database;
    private final Table table;
    private final long target;

    /** One snapshot, as far as it has arrived. */
    static final class Entry {
        long number;
        String id = "";

        /** Null while only empty parts have arrived, if the records give the time. */
        @Nullable
        LocalDateTime time;

        long partCount;
        BitSet parts = new BitSet();

        /** The keys that were live at its time, before it. */
        long liveKeys;

        long closedKeys;
        long records;

        /** The load id of its last part; null until that has arrived. */
        @Nullable
        String completedBy;
    }

    SnapshotLedger(Dialect database, Table dimension) {
        this.database = database;
        table = TABLE.beside(dimension, database);
        target = dimension.id();
    }

    /** The latest snapshot that has this id. */
    Optional<Entry> find(String id) throws SQLException {
        List<Column> columns = table.columns().subList(1, table.columns().size());
        String sql = "SELECT " + database.names(columns) + " FROM " + database.quote(table)
                + " WHERE target = ? AND snapshot_id = ?";
        return database.query(sql, Column.kinds(columns), target, id).stream()
                .map(SnapshotLedger::entry)
                .filter(entry -> entry.id.equals(id))
                .max(Comparator.comparingLong(entry -> entry.number));
    }

    /** A snapshot that no part has arrived of. The dimension must be locked. */
    Entry start(String id, int partCount) throws SQLException {
        String sql = "SELECT max(snapshot_number) FROM " + database.quote(table) + " WHERE target = ?";
        Entry entry = new Entry();
        entry.number =
                database.query(sql, List.of(Kind.BIGINT), target).getFirst()[0] instanceof Long last ? last + 1 : 1;
        entry.id = id;
        entry.partCount = partCount;
        return entry;
    }

    void save(Entry entry) throws SQLException {
        database.execute(
                "DELETE FROM " + database.quote(table) + " WHERE target = ? AND snapshot_number = ?",
                target,
                entry.number);
        database.insert(table, table.columns()).add(new Object[] {
            target,
            entry.number,
            entry.id,
            entry.time,
            entry.partCount,
            entry.parts.toByteArray(),
            entry.liveKeys,
            entry.closedKeys,
            entry.records,
            entry.completedBy
        });
    }

    /** What each complete snapshot from the given time on does to a key that it lacks, in order. */
    List<Trace> completeSince(LocalDateTime time) throws SQLException {
        String sql = "SELECT taken_at, snapshot_number FROM " + database.quote(table)
                + " WHERE target = ? AND taken_at >= ? AND completed_by IS NOT NULL ORDER BY 1, 2";
        return database.query(sql, List.of(Kind.TIMESTAMP, Kind.BIGINT), target, time).stream()
                .map(row -> Trace.of(
                        (LocalDateTime) Objects.requireNonNull(row[0]), sequence(number(row[1])), Trace.Type.MISSING))
                .toList();
    }

    /** Far below zero, so that a snapshot comes before the changes of its own time. */
    static BigDecimal sequence(long snapshotNumber) {
        return BigDecimal.valueOf(snapshotNumber - 1_000_000_000);
    }

    private static Entry entry(@Nullable Object[] row) {
        Entry entry = new Entry();
        entry.number = number(row[0]);
        entry.id = String.valueOf(row[1]);
        entry.time = (LocalDateTime) row[2];
        entry.partCount = number(row[3]);
        entry.parts = BitSet.valueOf((byte[]) Objects.requireNonNull(row[4]));
        entry.liveKeys = number(row[5]);
        entry.closedKeys = number(row[6]);
        entry.records = number(row[7]);
        entry.completedBy = (String) row[8];
        return entry;
    }

    private static long number(@Nullable Object value) {
        return (Long) Objects.requireNonNull(value);
    }
}
