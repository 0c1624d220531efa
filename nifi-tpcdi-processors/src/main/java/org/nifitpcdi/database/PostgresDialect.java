package org.nifitpcdi.database;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** PostgreSQL. Sets of keys and rows travel as one array per column, so a statement's text never holds a value. */
final class PostgresDialect extends JdbcDialect {
    /** "nifi" in ASCII: the first half of every advisory lock's key. */
    private static final int LOCK_SPACE = 0x6e696669;

    private static final int FETCH_ROWS = 1_000;

    private static final int MANY_KEYS = 100;

    private final Limits limits;
    private final PostgresCopy copy;

    @FunctionalInterface
    private interface Work<T> {
        T run() throws SQLException;
    }

    PostgresDialect(Connection connection, Limits limits) throws SQLException {
        super(connection, "org.postgresql.PGConnection");
        this.limits = limits;
        copy = new PostgresCopy(direct);
    }

    @Override
    public String location() throws SQLException {
        return connection.getMetaData().getURL().replaceFirst("\\?.*", "");
    }

    @Override
    public void begin() throws SQLException {
        // All settings end with the transaction, so the pool's next borrower meets none of them. A plan made for one
        // array size is wrong for another, and compiling a plan takes longer than these statements run. The
        // driver gives the session the JVM's zone, on which column defaults would depend. Floats must come with all
        // their digits. The driver reads nothing during a COPY, so a trigger's notices would block both sides.
        execute("""
                SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
                SET LOCAL statement_timeout = %s; SET LOCAL lock_timeout = %s;
                SET LOCAL plan_cache_mode = force_custom_plan; SET LOCAL jit = off; SET LOCAL TimeZone = 'UTC';
                SET LOCAL extra_float_digits = 3; SET LOCAL client_min_messages = error""".formatted(limits.statement().toMillis(), limits.lock().toMillis()));
    }

    @Override
    public void checkConstraints() throws SQLException {
        execute("SET CONSTRAINTS ALL IMMEDIATE");
    }

    @Override
    void discard() throws SQLException {
        copy.cancel();
    }

    @Override
    public String quote(String identifier) {
        return '"' + identifier.replace("\"", "\"\"") + '"';
    }

    @Override
    public boolean stream(String sql, List<Kind> kinds, RowSink sink, Object... parameters) throws SQLException {
        return fetch(sql, FETCH_ROWS, kinds, sink, parameters);
    }

    @Override
    public Instant now() throws SQLException {
        return (Instant) Objects.requireNonNull(
                query("SELECT clock_timestamp()", List.of(Kind.INSTANT)).getFirst()[0]);
    }

    @Override
    public Optional<Table> find(@Nullable String schema, String name) throws SQLException {
        return new PostgresCatalog(this).find(schema, name);
    }

    @Override
    public String schema(@Nullable String wanted) throws SQLException {
        return new PostgresCatalog(this).schema(wanted);
    }

    @Override
    public Set<String> existing(String schema, List<String> names) throws SQLException {
        return new PostgresCatalog(this).existing(schema, names);
    }

    @Override
    public Optional<Set<Long>> tableIds(String schema) throws SQLException {
        return Optional.of(new PostgresCatalog(this).tableIds(schema));
    }

    @Override
    public String tableIdOf(String column) {
        return quote(column) + "::oid";
    }

    @Override
    public String storageId(Table table) throws SQLException {
        return new PostgresCatalog(this).storageId(table);
    }

    @Override
    public Ddl ddl() {
        return new PostgresDdl(this);
    }

    @Override
    public ColumnType typeOf(NewColumn column) {
        return PostgresTypes.widest(column.kind());
    }

    @Override
    public void lockForDdl() throws SQLException {
        // IF NOT EXISTS would not help: of two transactions that create one table at once, the second fails.
        lock(0);
    }

    @Override
    void lock(Table table) throws SQLException {
        lock((int) table.id());
    }

    private void lock(int key) throws SQLException {
        query("SELECT pg_advisory_xact_lock(?, ?)", List.of(), LOCK_SPACE, key);
    }

    @Override
    public BulkInsert insert(Table table, List<Column> columns) {
        return copy.channel("COPY " + quote(table) + " (" + names(columns) + ") FROM STDIN (FORMAT binary)", columns);
    }

    @Override
    public boolean insertIfAbsent(Table table, Object... row) throws SQLException {
        return execute(insertOne(table) + " ON CONFLICT DO NOTHING", row) == 1;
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
        String names = list(wanted.size(), ", ", i -> stored(wanted.get(i)));
        int width = key.size() + (since == null ? 0 : 1);
        String sql =
                "SELECT " + names + " FROM " + quote(table) + " t, " + given(width) + " WHERE " + matching(key, since);
        return byIndex(table, key, keys.size(), () -> stream(sql, Column.kinds(wanted), sink, arrays(width, keys)));
    }

    @Override
    long assign(Table table, List<Column> key, List<Column> given, String assignments, List<@Nullable Object[]> rows)
            throws SQLException {
        String sql = "UPDATE " + quote(table) + " t SET " + assignments + " FROM " + given(given.size()) + " WHERE "
                + matching(key, null);
        return byIndex(table, key, rows.size(), () -> execute(sql, arrays(given.size(), rows)));
    }

    @Override
    public long delete(Table table, List<Column> key, List<@Nullable Object[]> keys) throws SQLException {
        String sql = "DELETE FROM " + quote(table) + " t USING " + given(key.size()) + " WHERE " + matching(key, null);
        return byIndex(table, key, keys.size(), () -> execute(sql, arrays(key.size(), keys)));
    }

    /**
     * Has a statement find each key in the index. For thousands of keys the planner would scan the table, not knowing
     * that many more such statements follow. After an error, the rollback undoes the settings.
     */
    private <T> T byIndex(Table table, List<Column> key, int keys, Work<T> work) throws SQLException {
        if (keys < MANY_KEYS
                || table.bestIndex(key)
                        .filter(index -> index.prefixIn(key) == key.size() || index.identifies(key))
                        .isEmpty()) {
            return work.run();
        }
        execute(allowScans("off"));
        T result = work.run();
        execute(allowScans("DEFAULT"));
        return result;
    }

    @Override
    void flush() throws SQLException {
        copy.end();
    }

    @Override
    void bind(PreparedStatement statement, int index, @Nullable Object value) throws SQLException {
        statement.setObject(index, value instanceof Instant instant ? instant.atOffset(ZoneOffset.UTC) : value);
    }

    @Override
    @Nullable
    Object read(ResultSet result, int index, Kind kind) throws SQLException {
        return PostgresTypes.read(result, index, kind);
    }

    private static String allowScans(String setting) {
        return "SET LOCAL enable_hashjoin = %1$s; SET LOCAL enable_mergejoin = %1$s; SET LOCAL enable_seqscan = %1$s"
                .formatted(setting);
    }

    private static String given(int width) {
        return "unnest(" + list(width, ", ", i -> "?::text[]") + ") g(" + list(width, ", ", i -> "c" + i) + ")";
    }

    @Override
    String match(Column column, int index) {
        String equal = stored(column) + " = " + value(column, index);
        return column.type().collation() == null ? equal : equal + " AND " + equal + " COLLATE \"C\"";
    }

    @Override
    String assigned(Column column) {
        return quote(column.name());
    }

    @Override
    String value(Column column, int index) {
        // A cast from text to regclass would take the number for a table's name.
        String type =
                column.type().kind() == Kind.TABLE_ID ? "oid" : column.type().sqlName();
        return "g.c" + index + "::" + type;
    }

    private static Object[] arrays(int width, List<@Nullable Object[]> rows) {
        Object[] arrays = new Object[width];
        for (int column = 0; column < width; column++) {
            @Nullable String[] texts = new String[rows.size()];
            for (int i = 0; i < texts.length; i++) {
                Object value = rows.get(i)[column];
                texts[i] = value == null ? null : PostgresTypes.spell(value);
            }
            arrays[column] = texts;
        }
        return arrays;
    }
}
