package org.nifitpcdi.bench.database;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.bench.measure.Rows;

/** A schema that one side of a trial has to itself, bookkeeping tables included. Closing drops it. */
public final class Schema implements AutoCloseable {
    private final Server server;
    private final Connection connection;
    private final String name;

    Schema(Server server, Connection connection, String name) throws SQLException {
        this.server = server;
        this.connection = connection;
        this.name = name;
        execute(server.dropSchema(name));
        execute("CREATE SCHEMA " + name);
        server.use(connection, name);
    }

    public String name() {
        return name;
    }

    /** Runs a script, in which each statement ends a line with a semicolon. */
    public void execute(String script) {
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements(script)) {
                statement.execute(sql);
            }
        } catch (SQLException e) {
            throw server.failure(e);
        }
    }

    /** Runs a script that loads the file in one transaction, and returns the time up to the end of the commit. */
    public Duration time(String script, Path file) throws IOException {
        try (Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            long start = System.nanoTime();
            for (String sql : statements(script)) {
                server.execute(statement, sql, file);
            }
            connection.commit();
            Duration time = Duration.ofNanos(System.nanoTime() - start);
            connection.setAutoCommit(true);
            return time;
        } catch (SQLException e) {
            throw server.failure(e);
        }
    }

    /** Does now what the server would do in the background after a load, during some later measurement. */
    public void settle() {
        List<String> tables = new ArrayList<>();
        String query =
                "SELECT table_name FROM information_schema.tables WHERE table_type = 'BASE TABLE' AND table_schema = '"
                        + name + "'";
        read(query, row -> tables.add(String.valueOf(row.getFirst())));
        server.settle(String.join(", ", tables)).forEach(this::execute);
    }

    public Rows rows(String query) {
        Rows.Builder rows = new Rows.Builder();
        read(query, rows::add);
        return rows.build();
    }

    /** The values of a query's rows, each as its lowest 64 bits. */
    public List<Long> numbers(String query) {
        List<Long> numbers = new ArrayList<>();
        read(query, row -> row.forEach(value -> numbers.add(((Number) requireNonNull(value)).longValue())));
        return numbers;
    }

    @Override
    public void close() {
        try (connection) {
            if (!connection.getAutoCommit()) {
                connection.rollback();
                connection.setAutoCommit(true);
            }
            execute(server.dropSchema(name));
        } catch (SQLException e) {
            throw server.failure(e);
        }
    }

    private void read(String query, Consumer<List<@Nullable Object>> sink) {
        try (Statement statement = connection.createStatement()) {
            // PostgreSQL's driver streams only within a transaction.
            connection.setAutoCommit(false);
            statement.setFetchSize(server.streamingFetchSize());
            try (ResultSet result = statement.executeQuery(query)) {
                ResultSetMetaData columns = result.getMetaData();
                while (result.next()) {
                    List<@Nullable Object> row = new ArrayList<>();
                    for (int column = 1; column <= columns.getColumnCount(); column++) {
                        row.add(value(result, column, columns.getColumnType(column)));
                    }
                    sink.accept(row);
                }
            }
            connection.setAutoCommit(true);
        } catch (SQLException e) {
            throw server.failure(e);
        }
    }

    /** Gives the same object on every server and in every time zone. */
    private static @Nullable Object value(ResultSet result, int column, int type) throws SQLException {
        return switch (type) {
            case Types.DATE -> result.getObject(column, LocalDate.class);
            case Types.TIMESTAMP -> result.getObject(column, LocalDateTime.class);
            default -> result.getObject(column);
        };
    }

    private static List<String> statements(String script) {
        return Pattern.compile(";\\s*$", Pattern.MULTILINE)
                .splitAsStream(script)
                .filter(sql -> !sql.isBlank())
                .toList();
    }
}
