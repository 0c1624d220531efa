package org.nifitpcdi.dimension;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Column;
import org.nifitpcdi.database.Dialect;
import org.nifitpcdi.database.Values;

/** Writes new type 1 values into the versions that end before their key's new changes, without holding those. */
final class OverwriteWriter {
    private final Dialect database;
    private final DimensionLayout layout;
    private final List<Integer> columns;
    private final VersionReader reader;

    OverwriteWriter(Dialect database, DimensionLayout layout, MergeRules rules) {
        this.database = database;
        this.layout = layout;
        columns = rules.overwritten().stream().boxed().toList();
        reader = layout.reader(columns.stream().map(layout.payload()::get).toList());
    }

    /** An update reaches all of a key's rows, so this also notes the new values in its stored history. */
    void write(List<MergedKey> keys) throws SQLException {
        Map<Set<Integer>, List<@Nullable Object[]>> statements = new LinkedHashMap<>();
        for (MergedKey key : outdated(keys)) {
            List<@Nullable Object> row = new ArrayList<>(Arrays.asList(key.changes.key()));
            key.overwrites.forEach((column, value) -> {
                row.add(value);
                key.history.versions().forEach(version -> version.values[column] = value);
            });
            statements
                    .computeIfAbsent(key.overwrites.keySet(), ignored -> new ArrayList<>())
                    .add(row.toArray());
        }
        for (Map.Entry<Set<Integer>, List<@Nullable Object[]>> statement : statements.entrySet()) {
            List<Column> changed =
                    statement.getKey().stream().map(layout.payload()::get).toList();
            database.update(layout.table(), layout.key(), changed, List.of(), statement.getValue());
        }
    }

    private Set<MergedKey> outdated(List<MergedKey> keys) throws SQLException {
        Map<String, MergedKey> byKey = new HashMap<>();
        List<@Nullable Object[]> wanted = new ArrayList<>();
        for (MergedKey key : keys) {
            byKey.put(key.changes.text(), key);
            wanted.add(key.changes.key());
        }
        Set<MergedKey> outdated = new LinkedHashSet<>();
        reader.read(database, wanted, (text, version) -> {
            MergedKey key = Objects.requireNonNull(byKey.get(text));
            if (version.to != null && version.to.isBefore(key.history.start())) {
                key.overwrites.forEach((column, value) -> {
                    if (!Values.same(value, version.values[columns.indexOf(column)])) {
                        outdated.add(key);
                    }
                });
            }
            return true;
        });
        return outdated;
    }
}
