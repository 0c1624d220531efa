package org.nifitpcdi.dimension;

import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Bookkeeping;
import org.nifitpcdi.database.Column;
import org.nifitpcdi.database.Dialect;
import org.nifitpcdi.database.Kind;
import org.nifitpcdi.database.NewColumn;
import org.nifitpcdi.database.Table;

/** How far a dimension's change log reaches. It spares changes that come in order any look at the log. */
final class LogExtent {
    static final Bookkeeping TABLE = new Bookkeeping(
            "nifi_dimensions_v1",
            List.of(
                    NewColumn.of("latest_change", Kind.TIMESTAMP).with(NewColumn.Rule.NULLABLE),
                    NewColumn.of("latest_inferred_start", Kind.TIMESTAMP).with(NewColumn.Rule.NULLABLE)),
            List.of(),
            List.of());

    private final Dialect database;
    private final Table table;
    private final @Nullable Object[] before;
    private final @Nullable Object[] after;
    private final boolean exists;

    /** The dimension must be locked. */
    LogExtent(Dialect database, Table dimension) throws SQLException {
        this.database = database;
        table = TABLE.beside(dimension, database);
        List<@Nullable Object[]> rows = database.query(
                "SELECT latest_change, latest_inferred_start FROM " + database.quote(table) + " WHERE target = ?",
                List.of(Kind.TIMESTAMP, Kind.TIMESTAMP),
                dimension.id());
        exists = !rows.isEmpty();
        before = exists
                ? new Object[] {dimension.id(), rows.getFirst()[0], rows.getFirst()[1]}
                : new Object[] {dimension.id(), null, null};
        after = before.clone();
    }

    /** Whether earlier loads may have logged anything about a key that has these versions from {@code start} on. */
    boolean reaches(LocalDateTime start, List<Version> versions) {
        return isAtOrAfter(before[1], start)
                || (!versions.isEmpty() && isAtOrAfter(before[2], versions.getFirst().from));
    }

    void include(Trace trace) {
        if (!isAtOrAfter(after[1], trace.time()) && trace.type() != Trace.Type.INFERRED) {
            after[1] = trace.time();
        }
    }

    void includeInferred(LocalDateTime start) {
        if (!isAtOrAfter(after[2], start)) {
            after[2] = start;
        }
    }

    /** Stores what has been included. Call it once. */
    void save() throws SQLException {
        List<Column> columns = table.columns();
        if (!exists) {
            database.insert(table, columns).add(after);
        } else if (!Arrays.equals(before, after)) {
            database.update(
                    table, columns.subList(0, 1), columns.subList(1, 3), List.of(), List.<@Nullable Object[]>of(after));
        }
    }

    private static boolean isAtOrAfter(@Nullable Object stored, LocalDateTime time) {
        return stored instanceof LocalDateTime latest && !latest.isBefore(time);
    }
}
