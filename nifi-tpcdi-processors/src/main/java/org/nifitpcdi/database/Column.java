package org.nifitpcdi.database;

import java.util.List;

/** A column of a table. */
public record Column(String name, ColumnType type, Fill fill, boolean nullable) {
    /** What the database does when an insert leaves the column out. */
    public enum Fill {
        /** Stores null. */
        NONE,
        /** Stores the column's default. */
        DEFAULT,
        /** Stores the default or null, and with each update the current time. */
        RENEWED,
        /** Takes the next number of an identity or sequence. */
        IDENTITY,
        /** Computes it from other columns, and takes no value for it. */
        COMPUTED
    }

    public static List<Kind> kinds(List<Column> columns) {
        return columns.stream().map(column -> column.type().kind()).toList();
    }
}
