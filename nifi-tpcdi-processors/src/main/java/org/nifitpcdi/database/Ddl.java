package org.nifitpcdi.database;

import java.util.List;
import java.util.Optional;

/** Spells the statements that create and extend tables, for a loader to run or for a message to suggest. */
public interface Ddl {
    /** The statements that create a table. Its indexed text columns tell all different texts apart. */
    List<String> createTable(String schema, String name, List<NewColumn> columns, List<Index> indexes);

    String addColumn(Table table, NewColumn column);

    String createIndex(Table table, List<Column> columns);

    /** Suggests an index on {@code suggested}, unless one starts with a column of {@code key}. */
    default Optional<String> missingIndex(Table table, String role, List<Column> key, List<Column> suggested) {
        return table.isIndexed(key)
                ? Optional.empty()
                : Optional.of("Table [" + table + "] has no index on its " + role + ", so each FlowFile scans it. Run: "
                        + createIndex(table, suggested));
    }
}
