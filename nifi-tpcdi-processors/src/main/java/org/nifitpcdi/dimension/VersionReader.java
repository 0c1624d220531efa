package org.nifitpcdi.dimension;

import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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

    /** The versions of the keys that have any, in order of time, by key text. Empty versions are left out. */
    Map<String, List<Version>> read(Dialect database, List<@Nullable Object[]> keys) throws SQLException {
        Map<String, List<Version>> versions = new HashMap<>();
        int end = key.size() + valueCount;
        for (@Nullable Object[] row : all(database, table, key, keys, selected)) {
            LocalDateTime from = validity == null ? LocalDateTime.MIN : validity.start(row[end]);
            LocalDateTime to = validity == null ? null : validity.end(row[end + 1]);
            if (to == null || from.isBefore(to)) {
                versions.computeIfAbsent(Values.keyText(row, key.size()), text -> new ArrayList<>())
                        .add(new Version(
                                from,
                                to,
                                Arrays.copyOfRange(row, key.size(), end),
                                surrogate == null ? null : row[row.length - 1]));
            }
        }
        versions.values().forEach(list -> list.sort(Version.ORDER));
        return versions;
    }

    static List<@Nullable Object[]> all(
            Dialect database, Table table, List<Column> key, List<@Nullable Object[]> keys, List<Column> wanted)
            throws SQLException {
        List<@Nullable Object[]> rows = new ArrayList<>();
        database.select(table, key, null, keys, wanted, rows::add);
        return rows;
    }

    /** Whether two of the versions, which are in order, cover the same time. */
    static boolean overlap(List<Version> versions) {
        for (int i = 1; i < versions.size(); i++) {
            LocalDateTime end = versions.get(i - 1).to;
            if (end == null || end.isAfter(versions.get(i).from)) {
                return true;
            }
        }
        return false;
    }
}
