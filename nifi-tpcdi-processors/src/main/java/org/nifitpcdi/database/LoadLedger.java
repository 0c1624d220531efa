package org.nifitpcdi.database;

import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.BadRecord;
import org.nifitpcdi.record.Position;

/**
 * One load's entry in the ledger of committed loads. It is written in the load's own transaction, so after a crash or
 * a commit of unknown outcome it exists exactly if the rows do.
 */
public final class LoadLedger {
    public static final int MAX_ID_LENGTH = 500;
    private static final int PAGE = 5_000;
    private static final String THIS_LOAD = " WHERE target = ? AND loader = ? AND load_id = ?";

    private static final List<NewColumn> LOAD_COLUMNS = List.of(
            NewColumn.text("loader", 64),
            NewColumn.text("load_id", MAX_ID_LENGTH),
            NewColumn.of("expires_at", Kind.INSTANT));

    private static final Bookkeeping LOADS = expiring(
            "nifi_loads_v1",
            List.of("loader", "load_id"),
            NewColumn.of("loaded", Kind.BIGINT),
            NewColumn.of("unchanged", Kind.BIGINT),
            NewColumn.of("rejected", Kind.BIGINT));

    private static final Bookkeeping REJECTS = perLoad(
            "nifi_load_rejects_v1",
            NewColumn.of("record_number", Kind.BIGINT),
            NewColumn.of("line", Kind.BIGINT),
            NewColumn.of("reason", Kind.TEXT));

    static final List<Bookkeeping> TABLES = List.of(LOADS, REJECTS);

    private final Dialect database;
    private final Table target;
    private final Key key;

    private final Instant expiry;

    /**
     * What identifies a load within its table.
     *
     * @param loader the processor
     * @param retention how long a replay is recognised
     */
    public record Key(String loader, String loadId, Duration retention) {
        public Key {
            if (loadId.isBlank() || loadId.length() > MAX_ID_LENGTH) {
                throw new SetupException("Load Id must have 1 to " + MAX_ID_LENGTH + " characters, and has "
                        + loadId.strip().length());
            }
        }
    }

    /** The rows of one load in a table made by {@link #perLoad}, in order. */
    public final class Rows {
        private final Table table;
        private Iterator<@Nullable Object[]> page = Collections.emptyIterator();
        private long last;

        private Rows(Table table) {
            this.table = table;
        }

        /** The table's own columns of the next row; null after the last. */
        public @Nullable Object @Nullable [] next() throws SQLException {
            if (!page.hasNext()) {
                List<Column> own = table.columns()
                        .subList(1 + LOAD_COLUMNS.size(), table.columns().size());
                String number = database.quote(own.getFirst().name());
                String sql = "SELECT "
                        + database.names(own) + " FROM " + database.quote(table) + THIS_LOAD
                        + " AND " + number + " > ? ORDER BY " + number + " LIMIT " + PAGE;
                page = database.query(sql, Column.kinds(own), target.id(), key.loader, key.loadId, last)
                        .iterator();
            }
            if (!page.hasNext()) {
                return null;
            }
            @Nullable Object[] row = page.next();
            last = number(row[0]);
            return row;
        }
    }

    LoadLedger(Dialect database, Table target, Key key, Instant now) {
        this.database = database;
        this.target = target;
        this.key = key;
        expiry = now.plus(key.retention);
    }

    /** Drops what has expired in those of a target's bookkeeping tables that are about single loads. */
    static void expire(Dialect database, Table target, List<Bookkeeping> tables, Instant now) throws SQLException {
        for (Bookkeeping table : tables) {
            if (table.own().containsAll(LOAD_COLUMNS)) {
                expire(database, table.beside(target, database), target.id(), now);
            }
        }
    }

    /** Deletes by exact keys: InnoDB would make a range wait for the uncommitted row of a running load next to it. */
    private static void expire(Dialect database, Table table, long target, Instant now) throws SQLException {
        String sql = "SELECT DISTINCT " + database.tableIdOf(Bookkeeping.TARGET) + ", expires_at FROM "
                + database.quote(table) + " WHERE target = ? AND expires_at < ? ORDER BY expires_at LIMIT " + PAGE;
        List<@Nullable Object[]> expired;
        do {
            expired = database.query(sql, List.of(Kind.TABLE_ID, Kind.INSTANT), target, now);
            if (!expired.isEmpty()) {
                database.delete(table, table.columns(List.of(Bookkeeping.TARGET, "expires_at")), expired);
            }
        } while (expired.size() == PAGE);
    }

    /** Defines a table for an output that a replay must repeat. Its first own column numbers a load's rows from 1. */
    public static Bookkeeping perLoad(String name, NewColumn... own) {
        return expiring(name, List.of("loader", "load_id", own[0].name()), own);
    }

    private static Bookkeeping expiring(String name, List<String> unique, NewColumn... own) {
        return new Bookkeeping(
                name, Stream.concat(LOAD_COLUMNS.stream(), Stream.of(own)).toList(), unique, List.of("expires_at"));
    }

    public String loadId() {
        return key.loadId;
    }

    /** Takes this load's rows, as their own columns, for a table made by {@link #perLoad}. */
    public BulkInsert insert(Bookkeeping definition) {
        Table table = definition.beside(target, database);
        BulkInsert insert = database.insert(table, table.columns());
        @Nullable
        Object[] row = Arrays.copyOf(
                new Object[] {target.id(), key.loader, key.loadId, expiry},
                table.columns().size());
        return own -> {
            System.arraycopy(own, 0, row, row.length - own.length, own.length);
            insert.add(row);
        };
    }

    public Rows rows(Bookkeeping definition) {
        return new Rows(definition.beside(target, database));
    }

    /** Claims the load for this transaction, or gives the counts of the one that has committed it. */
    Optional<LoadCounts> claim() throws SQLException {
        Table loads = LOADS.beside(target, database);
        while (!database.insertIfAbsent(loads, claimRow())) {
            String sql = "SELECT loaded, unchanged, rejected FROM " + database.quote(loads) + THIS_LOAD;
            List<@Nullable Object[]> rows = database.query(
                    sql, List.of(Kind.BIGINT, Kind.BIGINT, Kind.BIGINT), target.id(), key.loader, key.loadId);
            if (!rows.isEmpty()) {
                @Nullable Object[] row = rows.getFirst();
                return Optional.of(new LoadCounts(number(row[0]), number(row[1]), number(row[2])));
            }
        }
        return Optional.empty();
    }

    /** Claims loads of one target at once. The database refuses that if any of them has been claimed before. */
    static void claimNew(List<LoadLedger> ledgers) throws SQLException {
        LoadLedger first = ledgers.getFirst();
        Table loads = LOADS.beside(first.target, first.database);
        BulkInsert insert = first.database.insert(loads, loads.columns());
        for (LoadLedger each : ledgers) {
            insert.add(each.claimRow());
        }
    }

    private Object[] claimRow() {
        return new Object[] {target.id(), key.loader, key.loadId, expiry, 0L, 0L, 0L};
    }

    /** Stores the counts of loads of one target, which have been claimed. */
    static void complete(List<LoadLedger> ledgers, List<LoadCounts> counts) throws SQLException {
        List<@Nullable Object[]> rows = new ArrayList<>();
        for (int i = 0; i < ledgers.size(); i++) {
            LoadLedger each = ledgers.get(i);
            LoadCounts its = counts.get(i);
            rows.add(new Object[] {
                each.target.id(), each.key.loader, each.key.loadId, its.loaded(), its.unchanged(), its.rejected()
            });
        }
        LoadLedger first = ledgers.getFirst();
        Table loads = LOADS.beside(first.target, first.database);
        first.database.update(
                loads, loads.primaryKey(), loads.columns(List.of("loaded", "unchanged", "rejected")), List.of(), rows);
    }

    void addRejects(List<BadRecord> records) throws SQLException {
        if (records.isEmpty()) {
            return;
        }
        BulkInsert insert = insert(REJECTS);
        for (BadRecord bad : records) {
            // A reason quotes the value, which may be bad because it holds the one character that text cannot.
            String reason = bad.reason().replace('\0', '?');
            Position at = bad.position();
            insert.add(new Object[] {at.number(), at.line(), reason});
        }
    }

    void dropRejects() throws SQLException {
        database.execute(
                "DELETE FROM " + database.quote(REJECTS.beside(target, database)) + THIS_LOAD,
                target.id(),
                key.loader,
                key.loadId);
    }

    /** The load's rejected records, for {@link #reject}. */
    public Rows rejects() {
        return rows(REJECTS);
    }

    /** The record that a row of {@link #rejects} is about. */
    public static BadRecord reject(@Nullable Object[] row) {
        return new BadRecord(new Position(number(row[0]), number(row[1])), String.valueOf(row[2]));
    }

    private static long number(@Nullable Object value) {
        return (Long) Objects.requireNonNull(value);
    }
}
