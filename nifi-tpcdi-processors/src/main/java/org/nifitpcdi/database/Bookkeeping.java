package org.nifitpcdi.database;

import java.util.List;
import java.util.Map;

/**
 * The definition of a table in which loaders keep notes on their target tables. It lives in the target's schema, its
 * name ends in the version of its format, and its first column is {@link #TARGET}.
 *
 * @param columns those after the first
 * @param unique columns that identify a row together with the target; none for no such constraint
 * @param indexed columns by which rows are searched together with the target; none for no such index
 */
public record Bookkeeping(
        String name, List<Map.Entry<String, Kind>> columns, List<String> unique, List<String> indexed) {
    /** The column that says which table a row is about. */
    public static final String TARGET = "target";
}
