package org.nifitpcdi.database;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** MySQL. Sets of keys and rows travel as JSON documents, and new rows in multi-row inserts. */
final class MySqlDialect extends JdbcDialect {
    static final String TEXT_PARAMETER = "CONVERT(? USING utf8mb4)";

    private static final String CONNECTION_API = "com.mysql.cj.jdbc.JdbcConnection";
    private static final int DUPLICATE_KEY = 1062;
    private static final int INTERRUPTED = 1317;

    /** Skipping this many unwanted rows is quicker than the new connection that cancels a query. */
    private static final int SKIPPED_ROWS = 20_000;

    private final Limits limits;
    private final MySqlSession session;
    private final MySqlInserts inserts;
    private final MySqlCatalog catalog = new MySqlCatalog(this);

    /** Named locks belong to the session, so they survive the commit that DDL implies. */
    private final Set<String> locks = new HashSet<>();

    MySqlDialect(Connection connection, Limits limits) throws SQLException {
        super(connection, CONNECTION_API);
        this.limits = limits;
        session = new MySqlSession(connection, limits);
        inserts = new MySqlInserts(this, session);
    }

    @Override
    public String location() {
        return session.location();
    }

    /** The session has its settings, and the first statement starts the transaction. */
    @Override
    public void begin() {}

    /** MySQL defers no constraint. */
    @Override
    public void checkConstraints() throws SQLException {
        flush();
    }

    @Override
    void discard() {
        inserts.discard();
    }

    @Override
    public String quote(String identifier) {
        if ((identifier + "`").contains("\\`")) {
            // The driver would take it for an escape, and the rest of the statement for a part of the name.
            throw new SetupException("Name [" + identifier
                    + "] has a backslash at its end or before a backtick, which MySQL's driver cannot quote");
        }
        return '`' + identifier.replace("`", "``") + '`';
    }

    @Override
    public boolean stream(String sql, List<Kind> kinds, RowSink sink, Object... parameters) throws SQLException {
        // This fetch size is Connector/J's signal to stream.
        return fetch(sql, Integer.MIN_VALUE, kinds, sink, parameters);
    }

    @Override
    public Instant now() throws SQLException {
        return (Instant) Objects.requireNonNull(
                query("SELECT UTC_TIMESTAMP(6)", List.of(Kind.INSTANT)).getFirst()[0]);
    }

    @Override
    public Optional<Table> find(@Nullable String schema, String name) throws SQLException {
        return catalog.find(schema, name);
    }

    @Override
    public String schema(@Nullable String wanted) throws SQLException {
        return catalog.schema(wanted);
    }

    @Override
    public Set<String> existing(String schema, List<String> names) throws SQLException {
        return catalog.existing(schema, names);
    }

    @Override
    public Optional<Set<Long>> tableIds(String schema) throws SQLException {
        return catalog.tableIds(schema);
    }

    @Override
    public String tableIdOf(String column) {
        return quote(column);
    }

    @Override
    public String storageId(Table table) throws SQLException {
        return catalog.storageId(table);
    }

    @Override
    public Ddl ddl() {
        return new MySqlDdl(this);
    }

    @Override
    public ColumnType typeOf(NewColumn column) {
        return MySqlTypes.widest(column);
    }

    @Override
    public void lockForDdl() throws SQLException {
        lock("nifi.ddl", "another task that creates tables");
    }

    @Override
    void lock(Table table) throws SQLException {
        lock("nifi.load." + MySqlCatalog.hash(quote(table)), "another load of table [" + table + "]");
    }

    @Override
    public BulkInsert insert(Table table, List<Column> columns) {
        return inserts.channel(table, columns);
    }

    @Override
    public boolean insertIfAbsent(Table table, Object... row) throws SQLException {
        flush();
        try {
            // INSERT IGNORE would pass over other errors too. An error undoes only its statement.
            execute(insertOne(table), row);
            return true;
        } catch (SQLException e) {
            if (e.getErrorCode() != DUPLICATE_KEY) {
                throw e;
            }
            return false;
        }
    }

    @Override
    public boolean select(
            Table table,
            List<Column> key,
            @Nullable Column since,
            List<@Nullable Object[]> keys,
            List<Column> wanted,
            RowSink sink)
            throws SQLException {
        MySqlRows given =
                given(Stream.concat(key.stream(), Stream.ofNullable(since)).toList(), keys);
        String names = list(
                wanted.size(),
                ", ",
                i -> MySqlValues.readable(
                                stored(wanted.get(i)), wanted.get(i).type().kind()) + " AS "
                        + quote(wanted.get(i).name()));
        String sql = "SELECT " + names + " FROM " + join(given, table, key, since);
        while (given.hasNext()) {
            if (!stream(sql, Column.kinds(wanted), sink, given.next())) {
                return false;
            }
        }
        return true;
    }

    @Override
    long assign(Table table, List<Column> key, List<Column> columns, String assignments, List<@Nullable Object[]> rows)
            throws SQLException {
        MySqlRows given = given(columns, rows);
        String join = join(given, table, key, null);
        long matched = 0;
        while (given.hasNext()) {
            String document = given.next();
            if (session.countsChangedRows()) {
                matched += Long.parseLong(
                        texts("SELECT COUNT(*) FROM " + join, document).getFirst());
            }
            long counted = execute("UPDATE " + join + " SET " + assignments, document);
            matched += session.countsChangedRows() ? 0 : counted;
        }
        return matched;
    }

    @Override
    public long delete(Table table, List<Column> key, List<@Nullable Object[]> keys) throws SQLException {
        MySqlRows given = given(key, keys);
        String sql = "DELETE t FROM " + join(given, table, key, null);
        long deleted = 0;
        while (given.hasNext()) {
            deleted += execute(sql, given.next());
        }
        return deleted;
    }

    @Override
    void flush() throws SQLException {
        inserts.flush();
    }

    /** A statement that the server parses only once, whatever the URL says. */
    PreparedStatement prepareOnServer(String sql) throws SQLException {
        return (PreparedStatement)
                Drivers.call(Drivers.type(direct, CONNECTION_API), direct, "serverPrepareStatement", sql);
    }

    /** The server's own time limit covers only queries. */
    @Override
    long run(PreparedStatement statement) throws SQLException {
        statement.setQueryTimeout(MySqlSession.seconds(limits.statement()));
        return super.run(statement);
    }

    @Override
    void bind(PreparedStatement statement, int index, @Nullable Object value) throws SQLException {
        MySqlValues.bind(statement, index, value);
    }

    @Override
    @Nullable
    Object read(ResultSet result, int index, Kind kind) throws SQLException {
        return MySqlValues.read(result, index, kind);
    }

    @Override
    String value(Column column, int index) {
        String value = "g.c" + index;
        return switch (column.type().kind()) {
            case BINARY -> "UNHEX(" + value + ")";
            case JSON -> "CAST(" + value + " AS JSON)";
            case TEXT, PADDED_TEXT, UUID -> value + " COLLATE " + MySqlTypes.EXACT_COLLATION;
            default -> value;
        };
    }

    /** The index serves only a comparison in the column's own collation. A second one then drops the near matches. */
    @Override
    String match(Column column, int index) {
        String collation = column.type().collation();
        if (collation == null || collation.equals(MySqlTypes.EXACT_COLLATION)) {
            return stored(column) + " = " + (column.type().kind() == Kind.UUID ? "g.c" + index : value(column, index));
        }
        return "%1$s = CONVERT(g.c%2$s USING %3$s) COLLATE %4$s AND CAST(CONVERT(%1$s USING utf8mb4) AS BINARY) = CAST(g.c%2$s AS BINARY)"
                .formatted(stored(column), index, quote(MySqlTypes.charsetOf(collation)), quote(collation));
    }

    @Override
    String assigned(Column column) {
        return stored(column);
    }

    @Override
    void restore() throws SQLException {
        session.restore();
    }

    /** Closing a streamed result reads all of its rest. */
    @Override
    void abandon(PreparedStatement statement, ResultSet result) throws SQLException {
        try {
            for (long skipped = 0; result.next(); skipped++) {
                if (skipped == SKIPPED_ROWS) {
                    cancel(statement);
                }
            }
        } catch (SQLException e) {
            if (e.getErrorCode() != INTERRUPTED) {
                throw e;
            }
        }
    }

    /** Connector/J cancels only what it takes to be running, and a streamed query counts as done at its first row. */
    private void cancel(PreparedStatement statement) throws SQLException {
        Class<?> api = Drivers.type(connection, "com.mysql.cj.Query");
        AtomicBoolean running = (AtomicBoolean) Drivers.call(api, statement.unwrap(api), "getStatementExecuting");
        running.set(true);
        try {
            statement.cancel();
        } finally {
            running.set(false);
        }
    }

    private MySqlRows given(List<Column> columns, List<@Nullable Object[]> rows) {
        return new MySqlRows(columns, rows, session.statementChars());
    }

    /**
     * Forces the index: while a table is being filled, its statistics say that it is empty, and a scan would also wait
     * for the rows that other loads have locked.
     */
    private String join(MySqlRows given, Table table, List<Column> key, @Nullable Column since) {
        String index = table.bestIndex(key)
                .map(best -> " FORCE INDEX (" + quote(MySqlDdl.nameOf(best)) + ")")
                .orElse("");
        return given.table() + " STRAIGHT_JOIN " + quote(table) + " t" + index + " ON " + matching(key, since);
    }

    private void lock(String name, String holder) throws SQLException {
        if (locks.add(name)
                && !texts("SELECT GET_LOCK(?, ?)", name, MySqlSession.seconds(limits.lock()))
                        .equals(List.of("1"))) {
            locks.remove(name);
            throw SqlFailures.conflict("Lock wait timeout exceeded while waiting for " + holder);
        }
    }

    @Override
    void ended() throws SQLException {
        super.ended();
        inserts.release();
        for (String name : locks) {
            texts("SELECT RELEASE_LOCK(?)", name);
        }
        locks.clear();
    }
}
