package org.nifitpcdi.dimension;

import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.BulkInsert;
import org.nifitpcdi.database.Column;
import org.nifitpcdi.database.Dialect;
import org.nifitpcdi.database.SetupException;
import org.nifitpcdi.database.SqlFailures;
import org.nifitpcdi.database.Values;
import org.nifitpcdi.record.InvalidValueException;

/** Writes the versions that merges have changed or made. Rows that set the same columns share a statement. */
final class VersionWriter {
    private final Dialect database;
    private final DimensionLayout layout;
    private final List<Column> identity = new ArrayList<>();
    private final List<Column> endColumns = new ArrayList<>();
    private final List<Object> flags = new ArrayList<>();
    private final boolean identityHasKey;
    private final @Nullable Column numbered;
    private final Map<Shape, List<@Nullable Object[]>> updates = new LinkedHashMap<>();
    private final Map<BitSet, List<@Nullable Object[]>> inserts = new LinkedHashMap<>();
    private long lastNumber;

    /**
     * What an update sets besides the version's end.
     *
     * @param defaults the payload columns that it leaves to their defaults, if it sets the payload
     */
    private record Shape(boolean payload, BitSet defaults) {}

    /** The dimension must be locked, since this finds the next surrogate key. */
    VersionWriter(Dialect database, DimensionLayout layout) throws SQLException {
        this.database = database;
        this.layout = layout;
        Column surrogate = layout.surrogate();
        numbered = surrogate != null && surrogate.fill() == Column.Fill.NONE ? surrogate : null;
        lastNumber = numbered == null
                ? 0
                : Math.max(0, layout.highest(database, numbered).orElse(0));
        identityHasKey = surrogate == null || !layout.table().isIndexed(List.of(surrogate));
        identity.addAll(identityHasKey ? layout.key() : List.of());
        identity.add(surrogate == null ? layout.validity().from() : surrogate);
        endColumns.add(layout.validity().to());
        Column flag = layout.currentFlag();
        if (flag != null) {
            endColumns.add(flag);
            flags.addAll(List.of(Values.flag(flag, false), Values.flag(flag, true)));
        }
    }

    void write(List<MergedKey> keys) throws SQLException {
        for (MergedKey key : keys) {
            for (Version version : key.versions) {
                add(key.changes.key(), version);
            }
        }
        flush();
    }

    /** Notes a version for the next {@link #flush}. */
    void add(@Nullable Object[] key, Version version) {
        Version stored = version.stored;
        if (stored == null) {
            inserts.computeIfAbsent(defaults(version), ignored -> new ArrayList<>())
                    .add(insertion(key, version));
            return;
        }
        boolean payload = version.differsFrom(stored);
        if (payload || !Objects.equals(version.to, stored.to)) {
            updates.computeIfAbsent(
                            new Shape(payload, payload ? defaults(version) : new BitSet()),
                            ignored -> new ArrayList<>())
                    .add(update(key, version, payload));
        }
    }

    /** Updates come first, so that a unique index on current rows never sees two. */
    void flush() throws SQLException {
        try {
            for (Map.Entry<Shape, List<@Nullable Object[]>> statement : updates.entrySet()) {
                runUpdate(statement.getKey(), statement.getValue());
            }
            for (Map.Entry<BitSet, List<@Nullable Object[]>> statement : inserts.entrySet()) {
                runInsert(statement.getKey(), statement.getValue());
            }
        } finally {
            updates.clear();
            inserts.clear();
        }
    }

    private void runUpdate(Shape shape, List<@Nullable Object[]> rows) throws SQLException {
        List<Column> changed = new ArrayList<>(endColumns);
        changed.addAll(shape.payload ? payloadExcept(shape.defaults) : List.of());
        List<Column> reset =
                shape.defaults.stream().mapToObj(layout.payload()::get).toList();
        if (database.update(layout.table(), identity, changed, reset, rows) != rows.size()) {
            throw SqlFailures.refusal("Cannot update a stored version, since "
                    + identity.stream().map(Column::name).toList() + " does not identify exactly one row");
        }
    }

    private void runInsert(BitSet defaults, List<@Nullable Object[]> rows) throws SQLException {
        List<Column> columns = new ArrayList<>(numbered == null ? List.of() : List.of(numbered));
        columns.addAll(layout.key());
        columns.add(layout.validity().from());
        columns.addAll(endColumns);
        columns.addAll(payloadExcept(defaults));
        BulkInsert insert = database.insert(layout.table(), columns);
        for (@Nullable Object[] row : rows) {
            insert.add(row);
        }
    }

    private @Nullable Object[] insertion(@Nullable Object[] key, Version version) {
        List<@Nullable Object> row = new ArrayList<>(layout.table().columns().size());
        if (numbered != null) {
            row.add(nextNumber(numbered));
        }
        Collections.addAll(row, key);
        row.add(layout.validity().stored(version.from));
        addEnd(row, version);
        addPayload(row, version);
        return row.toArray();
    }

    private @Nullable Object[] update(@Nullable Object[] key, Version version, boolean payload) {
        List<@Nullable Object> row = new ArrayList<>();
        if (identityHasKey) {
            Collections.addAll(row, key);
        }
        row.add(layout.surrogate() == null ? layout.validity().stored(version.from) : version.surrogate);
        addEnd(row, version);
        if (payload) {
            addPayload(row, version);
        }
        return row.toArray();
    }

    private void addEnd(List<@Nullable Object> row, Version version) {
        row.add(layout.validity().stored(version.to));
        if (!flags.isEmpty()) {
            row.add(flags.get(version.to == null ? 1 : 0));
        }
    }

    private static void addPayload(List<@Nullable Object> row, Version version) {
        for (Object value : version.values) {
            if (value != Version.DEFAULT) {
                row.add(value);
            }
        }
    }

    private static BitSet defaults(Version version) {
        BitSet defaults = new BitSet(0);
        for (int i = 0; i < version.values.length; i++) {
            if (version.values[i] == Version.DEFAULT) {
                defaults.set(i);
            }
        }
        return defaults;
    }

    private List<Column> payloadExcept(BitSet defaults) {
        return IntStream.range(0, layout.payload().size())
                .filter(i -> !defaults.get(i))
                .mapToObj(layout.payload()::get)
                .toList();
    }

    private Object nextNumber(Column column) {
        try {
            return column.type().converter(ZoneOffset.UTC).convert(Math.incrementExact(lastNumber++));
        } catch (InvalidValueException e) {
            throw new SetupException("Surrogate key column [" + column.name() + "] is full: " + e.reason());
        }
    }
}
