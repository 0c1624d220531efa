package org.nifitpcdi.database;

import java.sql.SQLException;
import java.util.Set;
import java.util.stream.Collectors;

/** What a database error means, judged by SQLSTATE: pgjdbc has one exception class for all of them. */
public final class SqlFailures {
    /** Lost connection, rolled-back transaction, lack of resources, and shutdown, cancel or time limit. */
    private static final Set<String> TRANSIENT_CLASSES = Set.of("08", "40", "53", "57", "58");

    /** Lock not available, and a server that has become a read-only standby. */
    private static final Set<String> TRANSIENT_STATES = Set.of("55P03", "25006");

    /** Data exception, constraint violation, an exception that a trigger raised, and a row too large for its index. */
    private static final Set<String> DATA_CLASSES = Set.of("22", "23", "P0", "54000");

    private SqlFailures() {}

    /** Whether the same work may succeed later. An error with no SQLSTATE comes from an exhausted or closed pool. */
    public static boolean isTransient(SQLException failure) {
        String state = origin(failure).getSQLState();
        return state == null || TRANSIENT_STATES.contains(state) || isIn(TRANSIENT_CLASSES, state);
    }

    /** Whether the database refused a row, so that the same work may succeed without it. */
    public static boolean isRefusedRow(SQLException failure) {
        String state = origin(failure).getSQLState();
        return state != null && isIn(DATA_CLASSES, state);
    }

    /** A refusal of a row that a loader finds by itself, to be handled like one from the database. */
    public static SQLException refusal(String reason) {
        return new SQLException(reason, "23000");
    }

    /** The database's own words, on one line. */
    public static String describe(SQLException failure) {
        SQLException origin = origin(failure);
        return PostgresDriver.serverMessage(origin)
                .orElseGet(() -> String.valueOf(origin.getMessage()))
                .lines()
                .map(String::strip)
                .collect(Collectors.joining(" "));
    }

    private static boolean isIn(Set<String> classes, String state) {
        return classes.stream().anyMatch(state::startsWith);
    }

    /** A pool wraps the driver's exception in one of its own that has no SQLSTATE. */
    private static SQLException origin(SQLException failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SQLException sql && sql.getSQLState() != null) {
                return sql;
            }
        }
        return failure;
    }
}
