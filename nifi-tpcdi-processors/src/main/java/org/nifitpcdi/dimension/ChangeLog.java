package org.nifitpcdi.dimension;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
    private static final int KEY_LENGTH = 200;

    /** Gives each column a lasting bit in {@code supplied}, whatever is added to or dropped from the dimension. */
    private static final Bookkeeping COLUMNS = new Bookkeeping(
            "nifi_dimension_columns_v1",
            List.of(NewColumn.of("bit_number", Kind.INTEGER), NewColumn.of("column_name", Kind.TEXT)),
            List.of("bit_number"),
            List.of());

    private static final Bookkeeping CHANGES = new Bookkeeping(
            "nifi_dimension_changes_v1",
            List.of(
                    NewColumn.text("natural_key", KEY_LENGTH),
                    NewColumn.of("effective_at", Kind.TIMESTAMP),
                    NewColumn.of("arrival", Kind.INTEGER),
                    NewColumn.of("sequence_number", Kind.TEXT),
                    NewColumn.text("type", 1),
                    NewColumn.of("supplied", Kind.BINARY),
                    NewColumn.of("loaded_at", Kind.INSTANT)),
            List.of("natural_key", "effective_at", "arrival"),
            List.of());

    static final List<Bookkeeping> TABLES = List.of(COLUMNS, CHANGES, LogExtent.TABLE);

    private static final Map<String, Trace.Type> TYPES =
            Stream.of(Trace.Type.values()).collect(Collectors.toMap(Trace.Type::letter, type -> type));

    private final Dialect database;
    private final Table changes;
    private final Long target;
    private final Instant now;
    private final int[] bits;
    private final LogExtent extent;

    /** Takes a trace, with its key as {@link #logged} and the time of its load, and tells whether it wants more. */
    @FunctionalInterface
    interface Sink {
        boolean accept(String key, Trace trace, Instant loadedAt);
    }

    /** Numbers the payload columns. The dimension must be locked. */
    ChangeLog(Dialect database, Table dimension, List<Column> payload, Instant now) throws SQLException {
        this.database = database;
        this.now = now;
        changes = CHANGES.beside(dimension, database);
        target = dimension.id();
        extent = new LogExtent(database, dimension);
        bits = number(COLUMNS.beside(dimension, database), payload);
    }

    /** A key's text as the log has it. An index limits its length, so a long one gives way to its hash. */
    static String logged(String key) {
        if (key.length() <= KEY_LENGTH) {
            return key;
        }
        try {
            byte[] hash = MessageDigest.getInstance("SHA-256").digest(key.getBytes(StandardCharsets.UTF_8));
            return "\\#" + HexFormat.of().formatHex(hash);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    LogExtent extent() {
        return extent;
    }

    /**
     * Reads traces, in no order.
     *
     * @param since by key as {@link #logged}, the earliest time that is wanted
     * @return false if the sink stopped it
     */
    boolean read(Map<String, LocalDateTime> since, Sink sink) throws SQLException {
        List<@Nullable Object[]> keys = new ArrayList<>();
        since.forEach((key, time) -> keys.add(new Object[] {target, key, time}));
        List<Column> all = changes.columns();
        return keys.isEmpty()
                || database.select(
                        changes,
                        all.subList(0, 2),
                        all.get(2),
                        keys,
                        all.subList(1, all.size()),
                        row -> sink.accept(
                                String.valueOf(row[0]), trace(row), (Instant) Objects.requireNonNull(row[6])));
    }

    /** Gives the sink each key, as {@link #logged}, that has a trace from a load before the given time. */
    void findLoadedBefore(Instant cutoff, Consumer<String> sink) throws SQLException {
        database.stream(
                "SELECT DISTINCT natural_key FROM " + database.quote(changes)
                        + " WHERE target = ? AND loaded_at < ? AND type IN ('C', 'D', 'S')",
                List.of(Kind.TEXT),
                row -> {
                    sink.accept(String.valueOf(row[0]));
                    return true;
                },
                target,
                cutoff);
    }

    /** Applies the edits, first the removals. */
    void write(List<Edit> edits) throws SQLException {
        List<@Nullable Object[]> removed = new ArrayList<>();
        for (Edit edit : edits) {
            edit.dropped.forEach(trace -> removed.add(new Object[] {target, edit.key, trace.time(), trace.arrival()}));
        }
        if (!removed.isEmpty()) {
            database.delete(changes, changes.primaryKey(), removed);
        }
        BulkInsert insert = database.insert(changes, changes.columns());
        for (Edit edit : edits) {
            Map<LocalDateTime, Long> arrivals = new HashMap<>();
            edit.stored.forEach(trace -> arrivals.merge(trace.time(), trace.arrival(), Math::max));
            for (Trace trace : edit.added) {
                boolean alone = edit.added.size() == 1 && arrivals.isEmpty();
                Long arrival = alone ? Long.valueOf(1) : arrivals.merge(trace.time(), 1L, Long::sum);
                extent.include(trace);
                insert.add(new Object[] {
                    target,
                    edit.key,
                    trace.time(),
                    arrival,
                    trace.sequence().toString(),
                    trace.type().letter(),
                    stored(trace.supplied()),
                    now
                });
            }
        }
    }

    /**
     * What is to change in the log of one key.
     *
     * @param key as {@link #logged}
     * @param stored includes all the traces that it has at the times of the added ones
     * @param added in order of arrival
     */
    record Edit(String key, List<Trace> stored, List<Trace> dropped, List<Trace> added) {}

    private int[] number(Table columns, List<Column> payload) throws SQLException {
        Map<String, Integer> known = new HashMap<>();
        String sql = "SELECT bit_number, column_name FROM " + database.quote(columns) + " WHERE target = ?";
        for (@Nullable Object[] row : database.query(sql, List.of(Kind.INTEGER, Kind.TEXT), target)) {
            known.put(String.valueOf(row[1]), ((Long) Objects.requireNonNull(row[0])).intValue());
        }
        int next = known.values().stream().mapToInt(bit -> bit + 1).max().orElse(0);
        BulkInsert insert = database.insert(columns, columns.columns());
        int[] numbers = new int[payload.size()];
        for (int i = 0; i < numbers.length; i++) {
            String name = payload.get(i).name();
            numbers[i] = known.getOrDefault(name, next);
            if (numbers[i] == next) {
                insert.add(new Object[] {target, (long) next++, name});
            }
        }
        return numbers;
    }

    private Trace trace(@Nullable Object[] row) {
        BitSet storedBits = BitSet.valueOf((byte[]) Objects.requireNonNull(row[5]));
        BitSet supplied = new BitSet();
        for (int i = 0; i < bits.length; i++) {
            supplied.set(i, storedBits.get(bits[i]));
        }
        return new Trace(
                (LocalDateTime) Objects.requireNonNull(row[1]),
                new BigDecimal(String.valueOf(row[3])),
                (Long) Objects.requireNonNull(row[2]),
                Objects.requireNonNull(TYPES.get(String.valueOf(row[4]))),
                supplied);
    }

    private byte[] stored(BitSet supplied) {
        BitSet storedBits = new BitSet();
        for (int i = supplied.nextSetBit(0); i >= 0; i = supplied.nextSetBit(i + 1)) {
            storedBits.set(bits[i]);
        }
        return storedBits.toByteArray();
    }
}
