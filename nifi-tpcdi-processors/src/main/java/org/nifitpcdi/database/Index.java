package org.nifitpcdi.database;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An index over all rows of a table, on plain columns. */
public record Index(List<String> columns, Role role) {
    /** What the index enforces. */
    public enum Role {
        PRIMARY_KEY,
        UNIQUE,
        PLAIN
    }

    /** Reads a catalog's rows of index, column and role, in order. An expression, which has no name, ends its index. */
    static List<Index> of(List<@Nullable Object[]> rows) {
        Map<String, List<@Nullable Object[]>> byIndex = new LinkedHashMap<>();
        rows.forEach(row -> byIndex.computeIfAbsent(String.valueOf(row[0]), index -> new ArrayList<>())
                .add(row));
        return byIndex.values().stream()
                .map(parts -> new Index(
                        parts.stream()
                                .takeWhile(row -> row[1] != null)
                                .map(row -> String.valueOf(row[1]))
                                .toList(),
                        Role.valueOf(String.valueOf(parts.getFirst()[2]))))
                .filter(index -> !index.columns.isEmpty())
                .toList();
    }
}
