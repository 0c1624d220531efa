package org.nifitpcdi.database;

import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Creates a target's bookkeeping tables, and sees to it that no note outlives the rows that it is about.
 *
 * <p>An empty table has not always been emptied by hand: a load may have deleted its last row, or brought only deletes
 * that overtook their inserts. And an emptied one may have been given a few seed rows. So each load notes how
 * many rows it left, as far as that is quick to count.
 */
public final class BookkeepingKeeper {
    private static final Bookkeeping TARGETS = new Bookkeeping(
            "nifi_targets_v1",
            List.of(
                    NewColumn.text("bookkeeping", 64),
                    NewColumn.of("row_count", Kind.BIGINT),
                    NewColumn.of("storage_id", Kind.TEXT)),
            List.of("bookkeeping"),
            List.of());

    private static final int COUNTED_ROWS = 100;

    private final Dialect database;
    private final Table target;
    private final Table targets;

    private record Entry(String bookkeeping, long rows, String storageId) {}

    public BookkeepingKeeper(Dialect database, Table target) {
        this.database = database;
        this.target = target;
        targets = TARGETS.beside(target, database);
    }

    /** Comes before the load, in a transaction of its own. */
    public void prepare(List<Bookkeeping> definitions) throws SQLException {
        create(Stream.concat(Stream.of(TARGETS), definitions.stream()).toList());
        List<Entry> entries = entries(target.id());
        if (wasEmptied(entries)) {
            database.lockForLoad(target);
            if (wasEmptied(entries(target.id()))) {
                forget(target.id());
            }
            entries = entries(target.id());
        }
        Set<String> known = entries.stream().map(Entry::bookkeeping).collect(Collectors.toSet());
        // In the order in which finish() locks the rows, or InnoDB may find the two deadlocked.
        for (String name : definitions.stream().map(Bookkeeping::name).sorted().toList()) {
            if (!known.contains(name)) {
                database.insertIfAbsent(targets, target.id(), name, 0L, database.storageId(target));
            }
        }
        if (known.isEmpty()) {
            forgetDroppedTables();
        }
    }

    /** Comes last in the load's own transaction. */
    public void finish() throws SQLException {
        long rows = rows();
        String storageId = database.storageId(target);
        if (entries(target.id()).stream().anyMatch(entry -> entry.rows != rows || !entry.storageId.equals(storageId))) {
            database.execute(
                    "UPDATE " + database.quote(targets) + " SET row_count = ?, storage_id = ? WHERE target = ?",
                    rows,
                    storageId,
                    target.id());
        }
    }

    private void create(List<Bookkeeping> definitions) throws SQLException {
        List<String> names = definitions.stream().map(Bookkeeping::name).toList();
        if (database.existing(target.schema(), names).containsAll(names)) {
            return;
        }
        database.lockForDdl();
        Set<String> existing = database.existing(target.schema(), names);
        for (Bookkeeping missing : definitions) {
            if (!existing.contains(missing.name())) {
                for (String sql : database.ddl()
                        .createTable(target.schema(), missing.name(), missing.columns(), missing.indexes())) {
                    database.execute(sql);
                }
            }
        }
    }

    /** New storage alone says little, since a table that is rewritten gets it too. */
    private boolean wasEmptied(List<Entry> entries) throws SQLException {
        long rows = rows();
        boolean shrunk = entries.stream().anyMatch(entry -> entry.rows > rows);
        if (rows > 0 && !shrunk) {
            return false;
        }
        String storageId = database.storageId(target);
        return (rows == 0 && shrunk) || entries.stream().anyMatch(entry -> !entry.storageId.equals(storageId));
    }

    private long rows() throws SQLException {
        return database.query("SELECT 1 FROM " + database.quote(target) + " LIMIT " + COUNTED_ROWS, List.of())
                .size();
    }

    private void forgetDroppedTables() throws SQLException {
        List<@Nullable Object[]> noted = database.query(
                "SELECT DISTINCT " + database.tableIdOf(Bookkeeping.TARGET) + " FROM " + database.quote(targets),
                List.of(Kind.TABLE_ID));
        Optional<Set<Long>> alive = database.tableIds(target.schema());
        for (@Nullable Object[] row : noted) {
            if (row[0] instanceof Long id && alive.isPresent() && !alive.get().contains(id)) {
                forget(id);
            }
        }
    }

    private void forget(long id) throws SQLException {
        List<String> names = Stream.concat(entries(id).stream().map(Entry::bookkeeping), Stream.of(TARGETS.name()))
                .toList();
        for (String name : new TreeSet<>(database.existing(target.schema(), names))) {
            // The primary key of each starts with the same column.
            Table notes = new Table(0, target.schema(), name, targets.columns(), targets.indexes());
            database.delete(notes, notes.columns().subList(0, 1), List.<@Nullable Object[]>of(new Object[] {id}));
        }
    }

    private List<Entry> entries(long id) throws SQLException {
        String sql = "SELECT bookkeeping, row_count, storage_id FROM " + database.quote(targets) + " WHERE target = ?";
        return database.query(sql, List.of(Kind.TEXT, Kind.BIGINT, Kind.TEXT), id).stream()
                .map(row -> new Entry(
                        String.valueOf(row[0]), (Long) Objects.requireNonNull(row[1]), String.valueOf(row[2])))
                .toList();
    }
}
