package org.nifitpcdi.history;

import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Bookkeeping;
import org.nifitpcdi.database.Column;
import org.nifitpcdi.database.Dialect;
import org.nifitpcdi.database.Kind;
import org.nifitpcdi.database.NewColumn;
import org.nifitpcdi.database.Table;

/** How far a table's change log reaches. It spares changes that come in order any look at the log. */
public final class LogExtent {
    static final Bookkeeping TABLE = new Bookkeeping(
            "nifi_change_logs_v1",
            List.of(
                    NewColumn.of("latest_change", Kind.TIMESTAMP).with(NewColumn.Rule.NULLABLE),
                    NewColumn.of("latest_inferred_start", Kind.TIMESTAMP).with(NewColumn.Rule.NULLABLE),
                    NewColumn.of("last_page", Kind.BIGINT),
                    NewColumn.of("prefix_lengths", Kind.BINARY)),
            List.of(),
            List.of());

    private final Dialect database;
    private final Table table;
    private final long target;
    private final boolean exists;
    private final @Nullable LocalDateTime earlierChange;
    private final BitSet prefixLengths;
    private @Nullable LocalDateTime latestChange;
    private @Nullable LocalDateTime latestInferredStart;
    private long lastPage;

    /** The table must be locked. */
    LogExtent(Dialect database, Table loaded) throws SQLException {
        this.database = database;
        table = TABLE.beside(loaded, database);
        target = loaded.id();
        List<@Nullable Object[]> rows = database.query(
                "SELECT latest_change, latest_inferred_start, last_page, prefix_lengths FROM " + database.quote(table)
                        + " WHERE target = ?",
                List.of(Kind.TIMESTAMP, Kind.TIMESTAMP, Kind.BIGINT, Kind.BINARY),
                target);
        exists = !rows.isEmpty();
        @Nullable Object[] row = exists ? rows.getFirst() : new Object[] {null, null, 0L, new byte[0]};
        earlierChange = (LocalDateTime) row[0];
        latestChange = earlierChange;
        latestInferredStart = (LocalDateTime) row[1];
        lastPage = (Long) Objects.requireNonNull(row[2]);
        prefixLengths = BitSet.valueOf((byte[]) Objects.requireNonNull(row[3]));
    }

    /** Whether earlier loads may have logged a change at this time or later. */
    public boolean reaches(LocalDateTime time) {
        return isAtOrAfter(earlierChange, time);
    }

    /** Whether a version with this start may be that of an inferred member. */
    public boolean mayBeInferred(LocalDateTime start) {
        return isAtOrAfter(latestInferredStart, start);
    }

    KeyPrefixes prefixes() {
        return new KeyPrefixes(prefixLengths);
    }

    long nextPage() {
        return ++lastPage;
    }

    void include(Trace trace) {
        if (!isAtOrAfter(latestChange, trace.time()) && trace.type() != Trace.Type.INFERRED) {
            latestChange = trace.time();
        }
    }

    public void includeInferred(LocalDateTime start) {
        if (!isAtOrAfter(latestInferredStart, start)) {
            latestInferredStart = start;
        }
    }

    /** Call it once, after the last write to the log. */
    public void save() throws SQLException {
        List<Column> columns = table.columns();
        @Nullable Object[] row = {target, latestChange, latestInferredStart, lastPage, prefixLengths.toByteArray()};
        if (exists) {
            database.update(
                    table,
                    table.primaryKey(),
                    columns.subList(1, columns.size()),
                    List.of(),
                    List.<@Nullable Object[]>of(row));
        } else {
            database.insert(table, columns).add(row);
        }
    }

    private static boolean isAtOrAfter(@Nullable LocalDateTime latest, LocalDateTime time) {
        return latest != null && !latest.isBefore(time);
    }
}
