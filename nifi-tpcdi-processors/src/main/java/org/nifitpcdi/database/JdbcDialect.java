package org.nifitpcdi.database;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the dialects do alike. In their statements, {@code t} is the table and {@code g} the rows given to them. */
abstract class JdbcDialect implements Dialect {
    private static final Column KEEP_FLAG =
            new Column("keep", new ColumnType(Kind.BIGINT, "bigint", ColumnType.UNLIMITED, 0), Column.Fill.NONE, true);

    final Connection connection;

    /** The driver's own connection, for statements. Through the pool's, NiFi wraps each bind and read in a proxy. */
    final Connection direct;

    private final boolean autoCommitted;
    private final Set<Table> locked = new TreeSet<>(Table.LOCK_ORDER);
    private final Map<Table, Table> described = new TreeMap<>(Table.LOCK_ORDER);

    /** {@code api} names the interface that the driver's connections have. */
    JdbcDialect(Connection connection, String api) throws SQLException {
        this.connection = connection;
        direct = (Connection) connection.unwrap(Drivers.type(connection, api));
        autoCommitted = connection.getAutoCommit();
        connection.setAutoCommit(false);
    }

    /** Sends the rows that a {@link BulkInsert} holds, and waits for the database to accept them. */
    abstract void flush() throws SQLException;

    abstract void bind(PreparedStatement statement, int index, @Nullable Object value) throws SQLException;

    abstract @Nullable Object read(ResultSet result, int index, Kind kind) throws SQLException;

    /** The given rows' value at the index, in the column's type. */
    abstract String value(Column column, int index);

    /** The condition that a key column has exactly the given rows' value at the index. */
    abstract String match(Column column, int index);

    /** The column as the left side of an assignment. */
    abstract String assigned(Column column);

    /** Runs the assignments on the rows whose key matches the first of the given columns, and counts those rows. */
    abstract long assign(
            Table table, List<Column> key, List<Column> given, String assignments, List<@Nullable Object[]> rows)
            throws SQLException;

    /** Waits for the lock of {@link #lockForLoad}, which this transaction does not have yet. */
    abstract void lock(Table table) throws SQLException;

    /** Forgets what was true only within the transaction that has just ended. */
    void ended() throws SQLException {
        locked.clear();
        described.clear();
    }

    /** Drops the rows that a {@link BulkInsert} holds. */
    abstract void discard() throws SQLException;

    @Override
    public final void commit() throws SQLException {
        flush();
        connection.commit();
        ended();
    }

    @Override
    public final void rollback() throws SQLException {
        discard();
        connection.rollback();
        ended();
    }

    @Override
    public final void rollbackTo(String savepoint) throws SQLException {
        discard();
        execute("ROLLBACK TO SAVEPOINT " + quote(savepoint));
        execute("RELEASE SAVEPOINT " + quote(savepoint));
    }

    @Override
    public final void lockForLoad(Table table) throws SQLException {
        if (!locked.contains(table)) {
            lock(table);
            locked.add(table);
        }
    }

    @Override
    public final Table lockAndDescribe(Table table) throws SQLException {
        lockForLoad(table);
        Table current = described.get(table);
        if (current == null) {
            current = describe(table.schema(), table.name());
            described.put(table, current);
        }
        return current;
    }

    /** Gives the session back the settings that it came with. */
    void restore() throws SQLException {}

    /** Runs once a sink has stopped a query, before its result is closed. */
    void abandon(PreparedStatement statement, ResultSet result) throws SQLException {}

    @Override
    public long execute(String sql, Object... parameters) throws SQLException {
        try (PreparedStatement statement = prepare(sql, parameters)) {
            return run(statement);
        }
    }

    /** Runs a statement that gives no rows. */
    long run(PreparedStatement statement) throws SQLException {
        return statement.executeLargeUpdate();
    }

    @Override
    public final List<@Nullable Object[]> query(String sql, List<Kind> kinds, Object... parameters)
            throws SQLException {
        List<@Nullable Object[]> rows = new ArrayList<>();
        fetch(sql, 0, kinds, rows::add, parameters);
        return rows;
    }

    final boolean fetch(String sql, int fetchSize, List<Kind> kinds, RowSink sink, Object... parameters)
            throws SQLException {
        try (PreparedStatement statement = prepare(sql, parameters)) {
            statement.setFetchSize(fetchSize);
            try (ResultSet result = statement.executeQuery()) {
                while (result.next()) {
                    @Nullable Object[] row = new Object[kinds.size()];
                    for (int i = 0; i < row.length; i++) {
                        row[i] = read(result, i + 1, kinds.get(i));
                    }
                    if (!sink.accept(row)) {
                        abandon(statement, result);
                        return false;
                    }
                }
                return true;
            }
        }
    }

    /** The values of a query's one column. */
    final List<String> texts(String sql, Object... parameters) throws SQLException {
        return query(sql, List.of(Kind.TEXT), parameters).stream()
                .map(row -> String.valueOf(row[0]))
                .toList();
    }

    @Override
    public final long update(
            Table table, List<Column> key, List<Column> changed, List<Column> reset, List<@Nullable Object[]> rows)
            throws SQLException {
        List<Column> given = new ArrayList<>(key);
        given.addAll(changed);
        List<Integer> kept = new ArrayList<>();
        StringJoiner assignments = new StringJoiner(", ");
        for (int i = 0; i < changed.size(); i++) {
            Column column = changed.get(i);
            int index = key.size() + i;
            String value = value(column, index);
            if (rows.stream().anyMatch(row -> row[index] == KEEP)) {
                value = "CASE WHEN g.c" + given.size() + " IS NULL THEN " + value + " ELSE " + stored(column) + " END";
                given.add(KEEP_FLAG);
                kept.add(index);
            }
            assignments.add(assigned(column) + " = " + value);
        }
        reset.forEach(column -> assignments.add(assigned(column) + " = DEFAULT"));
        return assign(
                table, key, given, assignments.toString(), kept.isEmpty() ? rows : flagged(rows, kept, given.size()));
    }

    /** Moves each {@link #KEEP} into a flag at the end of its row. */
    private static List<@Nullable Object[]> flagged(List<@Nullable Object[]> rows, List<Integer> kept, int width) {
        List<@Nullable Object[]> flagged = new ArrayList<>(rows.size());
        for (@Nullable Object[] row : rows) {
            @Nullable Object[] wide = Arrays.copyOf(row, width);
            int flag = width - kept.size();
            for (int index : kept) {
                boolean keeps = row[index] == KEEP;
                wide[index] = keeps ? null : row[index];
                wide[flag++] = keeps ? Long.valueOf(1) : null;
            }
            flagged.add(wide);
        }
        return flagged;
    }

    @Override
    public final void close() throws SQLException {
        try (connection) {
            if (!connection.isClosed()) {
                try {
                    rollback();
                    restore();
                    connection.setAutoCommit(autoCommitted);
                } catch (SQLException e) {
                    // The pool's next borrower must not inherit the session's locks and settings.
                    connection.abort(Runnable::run);
                    throw e;
                }
            }
        }
    }

    final String stored(Column column) {
        return "t." + quote(column.name());
    }

    /** The condition of a join on the key, and on the lower bound that follows it if there is one. */
    final String matching(List<Column> key, @Nullable Column since) {
        String keys = list(key.size(), " AND ", i -> match(key.get(i), i));
        if (since == null) {
            return keys;
        }
        return keys + " AND (" + stored(since) + " >= " + value(since, key.size())
                + (since.nullable() ? " OR " + stored(since) + " IS NULL)" : ")");
    }

    final String insertOne(Table table) {
        return "INSERT INTO " + quote(table) + " (" + names(table.columns()) + ") VALUES ("
                + list(table.columns().size(), ", ", i -> "?") + ")";
    }

    static String list(int count, String separator, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(separator));
    }

    private PreparedStatement prepare(String sql, Object[] parameters) throws SQLException {
        flush();
        PreparedStatement statement = direct.prepareStatement(sql);
        try {
            for (int i = 0; i < parameters.length; i++) {
                bind(statement, i + 1, parameters[i]);
            }
            return statement;
        } catch (SQLException | RuntimeException e) {
            statement.close();
            throw e;
        }
    }
}
