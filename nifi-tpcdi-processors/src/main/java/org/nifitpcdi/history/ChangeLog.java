package org.nifitpcdi.history;

import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Bookkeeping;
import org.nifitpcdi.database.BulkInsert;
import org.nifitpcdi.database.Column;
import org.nifitpcdi.database.Dialect;
import org.nifitpcdi.database.Kind;
import org.nifitpcdi.database.NewColumn;
import org.nifitpcdi.database.RowSink;
import org.nifitpcdi.database.Table;

/**
 * The traces of all changes that a table has taken, kept beside it so that a late change finds its place.
 *
 * <p>A row per trace would cost as much as the row that it is about. So one row holds many, of keys that start alike, and a
 * search looks under each of a key's {@link KeyPrefixes}.
 */
public final class ChangeLog {
    private static final Bookkeeping CHANGES = new Bookkeeping(
            "nifi_changes_v1",
            List.of(
                    NewColumn.text("key_prefix", KeyPrefixes.KEY_LENGTH),
                    NewColumn.of("latest_at", Kind.TIMESTAMP),
                    NewColumn.of("page_number", Kind.BIGINT),
                    NewColumn.of("loaded_at", Kind.INSTANT),
                    NewColumn.of("entries", Kind.TEXT)),
            List.of("key_prefix", "latest_at", "page_number"),
            List.of());

    public static final List<Bookkeeping> TABLES = List.of(LogEntries.COLUMNS, CHANGES, LogExtent.TABLE);

    /** PostgreSQL would spend time on compressing a longer row. */
    private static final int PAGE_CHARS = 1_500;

    /** A load is dense if it has this many changes, and the table at most so many times more rows. */
    private static final int DENSE_CHANGES = 10_000;

    private static final int DENSE_SHARE = 16;

    private final Dialect database;
    private final Table target;
    private final Table changes;
    private final Instant now;
    private final LogEntries entries;
    private final LogExtent extent;
    private boolean dense;

    /** Takes a trace, with its key as {@link KeyPrefixes#logged} and the time of its load, and tells whether it wants more. */
    @FunctionalInterface
    public interface Sink {
        boolean accept(String key, Trace trace, Instant loadedAt);
    }

    /**
     * What is to change in the log of one key.
     *
     * @param key as {@link KeyPrefixes#logged}
     * @param dropped as they have been read since the last write
     * @param added in order of arrival
     */
    public record Edit(String key, List<Trace> dropped, List<Trace> added) {}

    /** The table must be locked. */
    public ChangeLog(Dialect database, Table target, List<Column> payload, Instant now) throws SQLException {
        this.database = database;
        this.target = target;
        this.now = now;
        changes = CHANGES.beside(target, database);
        extent = new LogExtent(database, target);
        entries = new LogEntries(database, target, payload);
    }

    public LogExtent extent() {
        return extent;
    }

    /** Keys share rows only in a dense load. Otherwise each search would read a row of every load since its time. */
    public void expect(long count) throws SQLException {
        String sql = "SELECT 1 FROM " + database.quote(target) + " LIMIT 1 OFFSET " + count * DENSE_SHARE;
        dense = count >= DENSE_CHANGES && database.query(sql, List.of()).isEmpty();
    }

    /**
     * Reads traces, in no order.
     *
     * @param since by key as {@link KeyPrefixes#logged}, the earliest time that is wanted
     * @return false if the sink stopped it
     */
    public boolean read(Map<String, LocalDateTime> since, Sink sink) throws SQLException {
        return readPages(since, page -> {
            boolean more = true;
            for (LogEntries.Entry entry : entries(page, since::containsKey)) {
                if (!entry.trace().time().isBefore(Objects.requireNonNull(since.get(entry.key())))) {
                    more &= sink.accept(entry.key(), entry.trace(), (Instant) Objects.requireNonNull(page[4]));
                }
            }
            return more;
        });
    }

    /** Reads all traces of the loads before a time. */
    void readLoadedBefore(Instant cutoff, BiConsumer<String, Trace> sink) throws SQLException {
        database.stream(
                "SELECT 0, key_prefix, latest_at, page_number, loaded_at, entries FROM " + database.quote(changes)
                        + " WHERE target = ? AND loaded_at < ?",
                Column.kinds(changes.columns()),
                page -> {
                    entries(page, key -> true).forEach(entry -> sink.accept(entry.key(), entry.trace()));
                    return true;
                },
                target.id(),
                cutoff);
    }

    /** Applies edits, which are best in order of key. */
    public void write(List<Edit> edits) throws SQLException {
        drop(edits.stream().filter(edit -> !edit.dropped.isEmpty()).toList());
        BulkInsert insert = database.insert(changes, changes.columns());
        for (Map.Entry<String, List<Edit>> group :
                extent.prefixes().group(edits, Edit::key, dense).entrySet()) {
            String prefix = group.getKey();
            StringBuilder page = new StringBuilder();
            LocalDateTime latest = LocalDateTime.MIN;
            for (Edit edit : group.getValue()) {
                for (Trace trace : edit.added) {
                    if (page.length() > PAGE_CHARS) {
                        insert.add(new Object[] {target.id(), prefix, latest, extent.nextPage(), now, page.toString()});
                        page.setLength(0);
                        latest = LocalDateTime.MIN;
                    }
                    entries.append(page, edit.key.substring(prefix.length()), trace);
                    extent.include(trace);
                    latest = trace.time().isAfter(latest) ? trace.time() : latest;
                }
            }
            if (!page.isEmpty()) {
                insert.add(new Object[] {target.id(), prefix, latest, extent.nextPage(), now, page.toString()});
            }
        }
    }

    private void drop(List<Edit> edits) throws SQLException {
        Map<String, LocalDateTime> since = new LinkedHashMap<>();
        Set<Long> dropped = new HashSet<>();
        for (Edit edit : edits) {
            for (Trace trace : edit.dropped) {
                since.merge(edit.key, trace.time(), BinaryOperator.minBy(Comparator.naturalOrder()));
                dropped.add(trace.arrival());
            }
        }
        List<@Nullable Object[]> emptied = new ArrayList<>();
        List<@Nullable Object[]> shortened = new ArrayList<>();
        readPages(since, page -> {
            String rest = LogEntries.without(number(page), String.valueOf(page[5]), dropped);
            if (rest.isEmpty()) {
                emptied.add(new Object[] {target.id(), page[1], page[2], page[3]});
            } else if (!rest.equals(page[5])) {
                shortened.add(new Object[] {target.id(), page[1], page[2], page[3], rest});
            }
            return true;
        });
        if (!emptied.isEmpty()) {
            database.delete(changes, changes.primaryKey(), emptied);
        }
        if (!shortened.isEmpty()) {
            database.update(
                    changes, changes.primaryKey(), List.of(changes.columns().getLast()), List.of(), shortened);
        }
    }

    /** Gives the sink each row that may have a wanted trace, with its columns in their places. */
    private boolean readPages(Map<String, LocalDateTime> since, RowSink sink) throws SQLException {
        Map<String, LocalDateTime> prefixes = new LinkedHashMap<>();
        since.forEach((key, time) -> extent.prefixes()
                .of(key)
                .forEach(prefix -> prefixes.merge(prefix, time, BinaryOperator.minBy(Comparator.naturalOrder()))));
        List<@Nullable Object[]> keys = new ArrayList<>();
        prefixes.forEach((prefix, time) -> keys.add(new Object[] {target.id(), prefix, time}));
        List<Column> wanted = new ArrayList<>(changes.columns());
        // PostgreSQL would give the target by name.
        wanted.set(0, wanted.get(3));
        return keys.isEmpty()
                || database.select(changes, changes.primaryKey().subList(0, 2), wanted.get(2), keys, wanted, sink);
    }

    private List<LogEntries.Entry> entries(@Nullable Object[] page, Predicate<String> wantedKey) {
        return entries.parse(String.valueOf(page[1]), number(page), String.valueOf(page[5]), wantedKey);
    }

    private static long number(@Nullable Object[] page) {
        return (Long) Objects.requireNonNull(page[3]);
    }
}
