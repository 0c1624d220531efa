package org.nifitpcdi.database;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.Weights;

/** The rows that wait for a multi-row {@code INSERT}. The dialect sends them before any other statement. */
final class MySqlInserts {
    private static final int MOST_PLACEHOLDERS = 65_535;
    private static final int MOST_ROWS = 1_000;

    private final MySqlDialect database;
    private final MySqlSession session;
    private final StatementQueue queue = new StatementQueue();
    private List<@Nullable Object> values = new ArrayList<>();
    private @Nullable Shape waiting;
    private long chars;
    private @Nullable Prepared prepared;

    private record Shape(String head, String row, int width) {}

    /** Parsing a long statement costs about as much as binding it, and most have as many rows as the last. */
    private record Prepared(Shape shape, int rows, PreparedStatement statement) {}

    MySqlInserts(MySqlDialect database, MySqlSession session) {
        this.database = database;
        this.session = session;
    }

    BulkInsert channel(Table table, List<Column> columns) {
        int width = columns.size();
        Shape shape = new Shape(
                "INSERT INTO " + database.quote(table) + " (" + database.names(columns) + ") VALUES ",
                "(" + JdbcDialect.list(width, ",", i -> placeholder(columns.get(i))) + ")",
                width);
        int mostValues = Math.min(MOST_ROWS, MOST_PLACEHOLDERS / width) * width;
        return row -> {
            long size = 0;
            for (int i = 0; i < width; i++) {
                size += Weights.of(row[i]) / 2;
            }
            if (waiting != null
                    && (!shape.equals(waiting)
                            || values.size() >= mostValues
                            || chars + size > session.statementChars())) {
                queue.add(take(waiting));
            }
            waiting = shape;
            chars += size;
            for (int i = 0; i < width; i++) {
                values.add(row[i]);
            }
        };
    }

    void flush() throws SQLException {
        StatementQueue.Work rest = waiting == null ? () -> {} : take(waiting);
        queue.await();
        rest.run();
    }

    void discard() {
        waiting = null;
        values.clear();
        chars = 0;
        queue.abandon();
    }

    /** Frees the statement that is kept for further rows. */
    void release() throws SQLException {
        Prepared last = prepared;
        prepared = null;
        if (last != null) {
            last.statement.close();
        }
    }

    /** The statement for the rows that wait, which then no longer do. */
    private StatementQueue.Work take(Shape shape) {
        List<@Nullable Object> taken = values;
        values = new ArrayList<>(taken.size());
        waiting = null;
        chars = 0;
        return () -> {
            PreparedStatement statement = statement(shape, taken.size() / shape.width);
            for (int i = 0; i < taken.size(); i++) {
                MySqlValues.bind(statement, i + 1, taken.get(i));
            }
            database.run(statement);
        };
    }

    private PreparedStatement statement(Shape shape, int rows) throws SQLException {
        if (prepared == null || prepared.rows != rows || !prepared.shape.equals(shape)) {
            release();
            String sql = shape.head + String.join(",", Collections.nCopies(rows, shape.row));
            prepared = new Prepared(shape, rows, database.connection.prepareStatement(sql));
        }
        return prepared.statement;
    }

    private String placeholder(Column column) {
        return session.sendsTextAsHex() && column.type().kind().isText() ? MySqlDialect.TEXT_PARAMETER : "?";
    }
}
