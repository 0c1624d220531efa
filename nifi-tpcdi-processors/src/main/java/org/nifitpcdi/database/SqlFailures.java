package org.nifitpcdi.database;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.nifitpcdi.record.Names;
import org.nifitpcdi.record.Texts;

/** What a database error means, judged by SQLSTATE or, where MySQL has only a general one, by its error number. */
public final class SqlFailures {
    /** Lost connection, rolled-back transaction, lack of resources, and shutdown, cancel or time limit. */
    private static final Set<String> TRANSIENT_CLASSES = Set.of("08", "40", "53", "57", "58");

    /** Lock not available, and a server that has become a read-only standby. */
    private static final Set<String> TRANSIENT_STATES = Set.of("55P03", "25006");

    /** Data exception, constraint violation, an exception that a trigger raised, and a row too large for its index. */
    private static final Set<String> DATA_CLASSES = Set.of("22", "23", "45", "P0", "54000");

    /**
     * Disk or table full, too many connections or locks, shutdown, lock wait, deadlock, user limits, read-only,
     * interrupted, changed definition, time limit, rolled back by the cluster, and disconnected for inactivity.
     */
    private static final Set<Integer> TRANSIENT_NUMBERS = Set.of(
            1021, 1114, 1040, 1206, 1053, 1205, 1213, 3058, 1203, 1226, 1290, 1792, 1836, 1317, 1412, 3024, 3101, 4031);

    /** Row too large, truncation, no default, text outside the character set, view or table check, and deep JSON. */
    private static final Set<Integer> DATA_NUMBERS = Set.of(1118, 1265, 1364, 1300, 1366, 3854, 3988, 1369, 3819, 3157);

    /** From a URL's password or user information to the end, since a mistyped URL does not show where they stop. */
    private static final Pattern CREDENTIALS = Pattern.compile("(?is)password\\d?=.*|(?<=//)\\S*@.*");

    private SqlFailures() {}

    /** Whether the same work may succeed later. An error with no SQLSTATE comes from an exhausted or closed pool. */
    public static boolean isTransient(SQLException failure) {
        String state = origin(failure).getSQLState();
        return state == null
                || TRANSIENT_NUMBERS.contains(origin(failure).getErrorCode())
                || TRANSIENT_STATES.contains(state)
                || isIn(TRANSIENT_CLASSES, state);
    }

    /** Whether the database refused a row, so that the same work may succeed without it. */
    public static boolean isRefusedRow(SQLException failure) {
        SQLException origin = origin(failure);
        String state = origin.getSQLState();
        return (state != null && isIn(DATA_CLASSES, state))
                || DATA_NUMBERS.contains(origin.getErrorCode())
                // Connector/J's refusal of a statement beyond max_allowed_packet has neither.
                || origin.getClass().getSimpleName().equals("PacketTooBigException");
    }

    /** A refusal of a row that a loader finds by itself, to be handled like one from the database. */
    public static SQLException refusal(String reason) {
        return new SQLException(reason, "23000");
    }

    /** A clash with another transaction that a loader finds by itself, so that the same work may succeed later. */
    public static SQLException conflict(String reason) {
        return new SQLException(reason, "40001");
    }

    /** A stored value that the class of its kind cannot hold. */
    static SQLException unreadable(ResultSet result, int index, Object value, Kind kind) throws SQLException {
        return new SQLException(
                "Stored value [" + Texts.shorten(value.toString()) + "] of ["
                        + result.getMetaData().getColumnLabel(index) + "] cannot be read as " + Names.fold(kind.name()),
                "22000");
    }

    /** A pool or a driver that cannot make sense of a URL quotes it. Such a failure is cut short, and loses its causes. */
    public static SQLException withoutPassword(SQLException failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (CREDENTIALS.matcher(String.valueOf(cause.getMessage())).find()) {
                return new SQLException(
                        CREDENTIALS.matcher(describe(failure)).replaceFirst("..."),
                        origin(failure).getSQLState(),
                        origin(failure).getErrorCode());
            }
        }
        return failure;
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
