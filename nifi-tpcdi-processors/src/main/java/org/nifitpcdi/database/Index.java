package org.nifitpcdi.database;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An index over all rows of a table, on plain columns.
 *
 * @param name null for one that has not come from the catalog
 */
public record Index(
        List<String> columns, Role role, @Nullable String name) {
    /** What the index enforces. */
    public enum Role {
        PRIMARY_KEY,
        UNIQUE,
        PLAIN
    }

    public Index(List<String> columns, Role role) {
        this(columns, role, null);
    }

    /** How many of its first columns are among the given ones. */
    int prefixIn(List<Column> key) {
        return (int) columns.stream()
                .takeWhile(column -> key.stream().anyMatch(part -> part.name().equals(column)))
                .count();
    }

    /** Whether it allows only one row for each value of the key. */
    boolean identifies(List<Column> key) {
        return role != Role.PLAIN && prefixIn(key) == columns.size();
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
                        parts.stream().anyMatch(row -> row[1] == null)
                                ? Role.PLAIN
                                : Role.valueOf(String.valueOf(parts.getFirst()[2])),
                        String.valueOf(parts.getFirst()[0])))
                .filter(index -> !index.columns.isEmpty())
                .toList();
    }
}
