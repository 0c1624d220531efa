package org.nifitpcdi.database;

import static org.nifitpcdi.database.Drivers.call;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The {@code COPY} in progress on a connection, if any. A connection does nothing else meanwhile, so the dialect ends
 * it before each statement, and the next row starts another.
 */
final class PostgresCopy {
    private static final int SEND_BYTES = 1 << 16;

    /** Keeps each statement far below the time limit, and shows a refused row soon, however large the load. */
    private static final long STATEMENT_BYTES = 64L << 20;

    private final Connection connection;
    private final PostgresCopyBuffer buffer = new PostgresCopyBuffer();
    private @Nullable Running running;
    private long sent;

    private record Running(String sql, Class<?> api, Object copyIn) {}

    /** Takes the driver's own connection. */
    PostgresCopy(Connection connection) {
        this.connection = connection;
    }

    /** A channel that sends its rows through the given {@code COPY ... FROM STDIN} statement. */
    BulkInsert channel(String sql, List<Column> columns) {
        PostgresCopyBuffer.Encoder[] encoders = columns.stream()
                .map(column -> buffer.encoder(column.type()))
                .toArray(PostgresCopyBuffer.Encoder[]::new);
        return row -> {
            Running copy = running != null && running.sql.equals(sql) && sent < STATEMENT_BYTES ? running : start(sql);
            buffer.row(encoders, row);
            if (buffer.size() >= SEND_BYTES) {
                send(copy);
            }
        };
    }

    /** Sends what is left and waits for the database to accept it. */
    void end() throws SQLException {
        if (running != null) {
            Running copy = running;
            buffer.trailer();
            send(copy);
            call(copy.api, copy.copyIn, "endCopy");
            running = null;
        }
    }

    /** Abandons the statement. Without this, the driver would wait for its end for ever. */
    void cancel() throws SQLException {
        Running copy = running;
        running = null;
        if (copy != null && (Boolean) call(copy.api, copy.copyIn, "isActive")) {
            call(copy.api, copy.copyIn, "cancelCopy");
        }
    }

    private Running start(String sql) throws SQLException {
        end();
        Object manager = call(connection.getClass(), connection, "getCopyAPI");
        running = new Running(
                sql,
                Drivers.type(connection, "org.postgresql.copy.CopyIn"),
                call(manager.getClass(), manager, "copyIn", sql));
        sent = 0;
        buffer.header();
        return running;
    }

    private void send(Running copy) throws SQLException {
        call(copy.api, copy.copyIn, "writeToCopy", buffer.array(), 0, buffer.size());
        sent += buffer.size();
        buffer.clear();
    }
}
