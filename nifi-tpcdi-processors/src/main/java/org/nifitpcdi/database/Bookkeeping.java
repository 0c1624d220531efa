package org.nifitpcdi.database;

import java.util.List;
import java.util.stream.Stream;

/**
 * The definition of a table in which loaders keep notes on their target tables. It lives in the target's schema, its
 * name ends in the version of its format, and its first column is {@link #TARGET}.
 *
 * @param own the columns after the first
 * @param unique columns that identify a row together with the target
 * @param indexed columns by which rows are searched together with the target; none for no such index
 */
public record Bookkeeping(String name, List<NewColumn> own, List<String> unique, List<String> indexed) {
    /** The column that says which table a row is about. */
    public static final String TARGET = "target";

    /** The table that holds the notes on {@code target}, whether or not it exists yet. */
    public Table beside(Table target, Dialect database) {
        List<Column> described = columns().stream()
                .map(column -> new Column(
                        column.name(),
                        database.typeOf(column),
                        Column.Fill.NONE,
                        column.rule() == NewColumn.Rule.NULLABLE))
                .toList();
        return new Table(0, target.schema(), name, described, indexes());
    }

    List<NewColumn> columns() {
        return Stream.concat(Stream.of(NewColumn.of(TARGET, Kind.TABLE_ID)), own.stream())
                .toList();
    }

    List<Index> indexes() {
        Index key = afterTarget(unique, Index.Role.PRIMARY_KEY);
        return indexed.isEmpty() ? List.of(key) : List.of(key, afterTarget(indexed, Index.Role.PLAIN));
    }

    private static Index afterTarget(List<String> columns, Index.Role role) {
        return new Index(Stream.concat(Stream.of(TARGET), columns.stream()).toList(), role);
    }
}
