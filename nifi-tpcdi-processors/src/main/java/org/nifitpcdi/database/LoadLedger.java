package org.nifitpcdi.database;

import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.BadRecord;
import org.nifitpcdi.record.Position;

/**
 * One load's entry in the ledger of committed loads. It is written in the load's own transaction, so after a crash or
 * a commit of unknown outcome it exists exactly if the rows do.
 */
public final class LoadLedger {
    private static final int MAX_ID_LENGTH = 500;
    private static final int PAGE = 5_000;
    private static final String THIS_LOAD = " WHERE target = ? AND loader = ? AND load_id = ?";

    private static final Bookkeeping LOADS = new Bookkeeping(
            "nifi_loads_v1",
            List.of(
                    NewColumn.text("loader", 64),
                    NewColumn.text("load_id", MAX_ID_LENGTH),
                    NewColumn.of("expires_at", Kind.INSTANT),
                    NewColumn.of("loaded", Kind.BIGINT),
                    NewColumn.of("unchanged", Kind.BIGINT),
                    NewColumn.of("rejected", Kind.BIGINT)),
            List.of("loader", "load_id"),
            List.of("expires_at"));

    private static final Bookkeeping REJECTS = new Bookkeeping(
            "nifi_load_rejects_v1",
            List.of(
                    NewColumn.text("loader", 64),
                    NewColumn.text("load_id", MAX_ID_LENGTH),
                    NewColumn.of("expires_at", Kind.INSTANT),
                    NewColumn.of("record_number", Kind.BIGINT),
                    NewColumn.of("line", Kind.BIGINT),
                    NewColumn.of("reason", Kind.TEXT)),
            List.of("loader", "load_id", "record_number"),
            List.of("expires_at"));

    static final List<Bookkeeping> TABLES = List.of(LOADS, REJECTS);

    private final Dialect database;
    private final Table target;
    private final Key key;
    private final Table loads;
    private final Table rejects;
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

    /** Drops the entries that have expired. */
    LoadLedger(Dialect database, Table target, Key key) throws SQLException {
        this.database = database;
        this.target = target;
        this.key = key;
        loads = LOADS.beside(target, database);
        rejects = REJECTS.beside(target, database);
        Instant now = database.now();
        expiry = now.plus(key.retention);
        String expired = " WHERE target = ? AND expires_at < ?";
        if (database.execute("DELETE FROM " + database.quote(loads) + expired, target.id(), now) > 0) {
            database.execute("DELETE FROM " + database.quote(rejects) + expired, target.id(), now);
        }
    }

    /** Claims the load for this transaction, or gives the counts of the one that has committed it. */
    Optional<LoadCounts> claim() throws SQLException {
        while (!database.insertIfAbsent(loads, target.id(), key.loader, key.loadId, expiry, 0L, 0L, 0L)) {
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

    void addRejects(List<BadRecord> records) throws SQLException {
        BulkInsert insert = database.insert(rejects, rejects.columns());
        for (BadRecord bad : records) {
            // A reason quotes the value, which may be bad because it holds the one character that text cannot.
            String reason = bad.reason().replace('\0', '?');
            Position at = bad.position();
            insert.add(new Object[] {target.id(), key.loader, key.loadId, expiry, at.number(), at.line(), reason});
        }
    }

    void complete(LoadCounts counts) throws SQLException {
        database.execute(
                "UPDATE " + database.quote(loads) + " SET loaded = ?, unchanged = ?, rejected = ?" + THIS_LOAD,
                counts.loaded(),
                counts.unchanged(),
                counts.rejected(),
                target.id(),
                key.loader,
                key.loadId);
    }

    /** The next page of the load's rejected records, in order; empty after the last. */
    public List<BadRecord> rejectsAfter(long recordNumber) throws SQLException {
        String sql = "SELECT record_number, line, reason FROM " + database.quote(rejects) + THIS_LOAD
                + " AND record_number > ? ORDER BY record_number LIMIT " + PAGE;
        return database
                .query(
                        sql,
                        List.of(Kind.BIGINT, Kind.BIGINT, Kind.TEXT),
                        target.id(),
                        key.loader,
                        key.loadId,
                        recordNumber)
                .stream()
                .map(row -> new BadRecord(new Position(number(row[0]), number(row[1])), String.valueOf(row[2])))
                .toList();
    }

    private static long number(@Nullable Object value) {
        return (Long) Objects.requireNonNull(value);
    }
}
