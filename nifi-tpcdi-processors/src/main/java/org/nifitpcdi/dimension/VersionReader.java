package org.nifitpcdi.dimension;

import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Column;
import org.nifitpcdi.database.Dialect;
import org.nifitpcdi.database.Table;
import org.nifitpcdi.database.Values;

/** Reads the versions of many keys in one query. */
final class VersionReader {
    private final Table table;
    private final List<Column> key;
    private final @Nullable Validity validity;
    private final int valueCount;
    private final @Nullable Column surrogate;
    private final List<Column> selected = new ArrayList<>();

    /** Takes a version and the text of its key, and tells whether it wants more. */
    @FunctionalInterface
    interface Sink {
        boolean accept(String key, Version version);
    }

    /** Without {@code validity}, each row is a version that has always been current. */
    VersionReader(
            Table table,
            List<Column> key,
            @Nullable Validity validity,
            List<Column> values,
            @Nullable Column surrogate) {
        this.table = table;
        this.key = key;
        this.validity = validity;
        this.surrogate = surrogate;
        valueCount = values.size();
        selected.addAll(key);
        selected.addAll(values);
        if (validity != null) {
            selected.addAll(List.of(validity.from(), validity.to()));
        }
        if (surrogate != null) {
            selected.add(surrogate);
        }
    }

    /** A key for {@link #read}, for which only the versions that end at {@code since} or later are wanted. */
    @Nullable
    Object[] bounded(@Nullable Object[] keyValues, LocalDateTime since) {
        @Nullable Object[] row = Arrays.copyOf(keyValues, key.size() + 1);
        row[key.size()] = Objects.requireNonNull(validity).stored(since);
        return row;
    }

    /**
     * Reads versions, in no order, for keys that are all {@link #bounded} or all plain.
     *
     * @return false if the sink stopped it
     */
    boolean read(Dialect database, List<@Nullable Object[]> keys, Sink sink) throws SQLException {
        if (keys.isEmpty()) {
            return true;
        }
        Column since = validity != null && keys.getFirst().length > key.size() ? validity.to() : null;
        return database.select(
                table, key, since, keys, selected, row -> sink.accept(Values.keyText(row, key.size()), version(row)));
    }

    private Version version(@Nullable Object[] row) {
        int end = key.size() + valueCount;
        return new Version(
                validity == null ? LocalDateTime.MIN : validity.start(row[end]),
                validity == null ? null : validity.end(row[end + 1]),
                Arrays.copyOfRange(row, key.size(), end),
                surrogate == null ? null : row[row.length - 1]);
    }
}
