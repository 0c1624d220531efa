package org.nifitpcdi.database;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.Weights;

/** The rows that wait for a multi-row {@code INSERT}. The dialect sends them before any other statement. */
final class MySqlInserts {
    private static final int MOST_PLACEHOLDERS = 65_535;
    private static final int MOST_ROWS = 1_000;
    private static final int MOST_KEPT = 4;

    private final MySqlDialect database;
    private final MySqlSession session;
    private final StatementQueue queue = new StatementQueue();

    /** Parsing a long statement costs about as much as binding it, so those for the most rows are kept. */
    private final Map<Shape, PreparedStatement> full = new HashMap<>();

    private List<@Nullable Object> values = new ArrayList<>();
    private @Nullable Shape waiting;
    private long chars;

    private record Shape(String head, String row, int width) {
        int mostValues() {
            return Math.min(MOST_ROWS, MOST_PLACEHOLDERS / width) * width;
        }

        String sql(int values) {
            return head + String.join(",", Collections.nCopies(values / width, row));
        }
    }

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
        int mostValues = shape.mostValues();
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

    /** Frees the statements that are kept for further rows. */
    void release() throws SQLException {
        List<PreparedStatement> kept = List.copyOf(full.values());
        full.clear();
        for (PreparedStatement statement : kept) {
            statement.close();
        }
    }

    /** The statement for the rows that wait, which then no longer do. */
    private StatementQueue.Work take(Shape shape) {
        List<@Nullable Object> taken = values;
        values = new ArrayList<>(taken.size());
        waiting = null;
        chars = 0;
        return () -> {
            if (taken.size() < shape.mostValues()) {
                try (PreparedStatement statement = database.direct.prepareStatement(shape.sql(taken.size()))) {
                    run(statement, taken);
                }
            } else {
                run(fullStatement(shape), taken);
            }
        };
    }

    private PreparedStatement fullStatement(Shape shape) throws SQLException {
        PreparedStatement statement = full.get(shape);
        if (statement == null) {
            if (full.size() == MOST_KEPT) {
                release();
            }
            statement = database.prepareOnServer(shape.sql(shape.mostValues()));
            full.put(shape, statement);
        }
        return statement;
    }

    private void run(PreparedStatement statement, List<@Nullable Object> taken) throws SQLException {
        for (int i = 0; i < taken.size(); i++) {
            MySqlValues.bind(statement, i + 1, taken.get(i));
        }
        database.run(statement);
    }

    private String placeholder(Column column) {
        return session.sendsTextAsHex() && column.type().kind().isText() ? MySqlDialect.TEXT_PARAMETER : "?";
    }
}
