package org.nifitpcdi.dimension;

import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.BulkInsert;
import org.nifitpcdi.database.Column;
import org.nifitpcdi.database.Dialect;
import org.nifitpcdi.database.Kind;
import org.nifitpcdi.database.SetupException;
import org.nifitpcdi.database.SqlFailures;
import org.nifitpcdi.database.Values;
import org.nifitpcdi.record.InvalidValueException;

/** Collects the versions that merges have changed or made, and writes them with a few statements. */
final class VersionWriter {
    /** In a new version, stands for the column's default. */
    private static final Object DEFAULT = new Object();

    private final Dialect database;
    private final DimensionLayout layout;
    private final List<Column> identity = new ArrayList<>();
    private final List<Column> endColumns = new ArrayList<>();
    private final List<Object> flags = new ArrayList<>();
    private final @Nullable Column numbered;
    private long lastNumber;

    /** The history that a key is to have. */
    static final class History {
        private final @Nullable Object[] key;
        private final List<Version> versions;

        History(@Nullable Object[] key, List<Version> versions) {
            this.key = key;
            this.versions = versions;
        }
    }

    VersionWriter(Dialect database, DimensionLayout layout) {
        this.database = database;
        this.layout = layout;
        Column surrogate = layout.surrogate();
        numbered = surrogate != null && surrogate.fill() == Column.Fill.NONE ? surrogate : null;
        if (surrogate == null) {
            identity.addAll(layout.key());
            identity.add(layout.validity().from());
        } else {
            identity.add(surrogate);
        }
        endColumns.add(layout.validity().to());
        Column flag = layout.currentFlag();
        if (flag != null) {
            endColumns.add(flag);
            flags.addAll(List.of(DimensionLayout.flag(flag, false), DimensionLayout.flag(flag, true)));
        }
    }

    /** By payload column, what a version holds when no change has supplied a value. */
    List<@Nullable Object> blank() {
        List<@Nullable Object> blank = new ArrayList<>();
        layout.payload().forEach(column -> blank.add(column.fill() == Column.Fill.DEFAULT ? DEFAULT : null));
        return blank;
    }

    /** Finds the next surrogate key. The dimension must be locked. */
    void open() throws SQLException {
        if (numbered != null) {
            String sql = "SELECT max(" + database.quote(numbered.name()) + ") FROM " + database.quote(layout.table());
            Object highest = database.query(sql, List.of(Kind.BIGINT)).getFirst()[0];
            lastNumber = highest == null ? 0 : Math.max(0, (Long) highest);
        }
    }

    /** Updates come first, so that a unique index on current rows never sees two. */
    void write(List<History> histories) throws SQLException {
        Map<List<Column>, List<@Nullable Object[]>> updates = new LinkedHashMap<>();
        Map<List<Column>, List<@Nullable Object[]>> inserts = new LinkedHashMap<>();
        for (History history : histories) {
            for (Version version : history.versions) {
                if (version.stored == null) {
                    insertion(history.key, version).addTo(inserts);
                } else {
                    update(history.key, version, version.stored).addTo(updates);
                }
            }
        }
        for (Map.Entry<List<Column>, List<@Nullable Object[]>> entry : updates.entrySet()) {
            long count = database.update(layout.table(), identity, entry.getKey(), List.of(), entry.getValue());
            if (count != entry.getValue().size()) {
                throw SqlFailures.refusal("Cannot update a stored version, since "
                        + identity.stream().map(Column::name).toList() + " does not identify exactly one row");
            }
        }
        for (Map.Entry<List<Column>, List<@Nullable Object[]>> entry : inserts.entrySet()) {
            BulkInsert insert = database.insert(layout.table(), entry.getKey());
            for (@Nullable Object[] row : entry.getValue()) {
                insert.add(row);
            }
        }
    }

    private Row insertion(@Nullable Object[] key, Version version) {
        Row row = new Row();
        if (numbered != null) {
            row.set(numbered, nextNumber(numbered));
        }
        for (int i = 0; i < key.length; i++) {
            row.set(layout.key().get(i), key[i]);
        }
        row.set(layout.validity().from(), layout.validity().stored(version.from));
        setEnd(row, version);
        setPayload(row, version);
        return row;
    }

    private Row update(@Nullable Object[] key, Version version, Version stored) {
        Row row = new Row();
        if (layout.surrogate() == null) {
            row.values.addAll(Arrays.asList(key));
            row.values.add(layout.validity().stored(version.from));
        } else {
            row.values.add(version.surrogate);
        }
        if (!Objects.equals(version.to, stored.to)) {
            setEnd(row, version);
        }
        if (IntStream.range(0, stored.values.length).anyMatch(i -> !Values.same(version.values[i], stored.values[i]))) {
            setPayload(row, version);
        }
        return row;
    }

    private void setEnd(Row row, Version version) {
        row.set(endColumns.getFirst(), layout.validity().stored(version.to));
        if (!flags.isEmpty()) {
            row.set(endColumns.getLast(), flags.get(version.to == null ? 1 : 0));
        }
    }

    private void setPayload(Row row, Version version) {
        for (int i = 0; i < version.values.length; i++) {
            if (version.values[i] != DEFAULT) {
                row.set(layout.payload().get(i), version.values[i]);
            }
        }
    }

    private Object nextNumber(Column column) {
        try {
            return column.type().converter(ZoneOffset.UTC).convert(Math.incrementExact(lastNumber++));
        } catch (InvalidValueException e) {
            throw new SetupException("Surrogate key column [" + column.name() + "] is full: " + e.reason());
        }
    }

    /** The columns that a statement sets in one row. Rows that set the same columns share a statement. */
    private static final class Row {
        private final List<Column> columns = new ArrayList<>();
        private final List<@Nullable Object> values = new ArrayList<>();

        void set(Column column, @Nullable Object value) {
            columns.add(column);
            values.add(value);
        }

        void addTo(Map<List<Column>, List<@Nullable Object[]>> statements) {
            if (!columns.isEmpty()) {
                statements
                        .computeIfAbsent(columns, ignored -> new ArrayList<>())
                        .add(values.toArray());
            }
        }
    }
}
