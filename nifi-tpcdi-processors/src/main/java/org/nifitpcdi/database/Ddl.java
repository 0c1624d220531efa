package org.nifitpcdi.database;

import java.util.List;

/** Spells the statements that create and extend tables, for a loader to run or for a message to suggest. */
public interface Ddl {
    /** The statements that create a table. Its indexed text columns tell all different texts apart. */
    List<String> createTable(String schema, String name, List<NewColumn> columns, List<Index> indexes);

    String addColumn(Table table, NewColumn column);

    String createIndex(Table table, List<Column> columns);
}
