package org.nifitpcdi.database;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One connection to one kind of database, and all SQL that differs between vendors. Values have the classes that
 * {@link Kind} lists. Work happens between {@link #begin} and {@link #commit}; closing rolls back what is left.
 */
public interface Dialect extends AutoCloseable {
    /** In the rows of an {@link #update}, leaves the stored value as it is. */
    Object KEEP = new Object();

    /** Time limits for each statement, and for each wait for a lock. */
    record Limits(Duration statement, Duration lock) {}

    /** Takes over the connection, and closes it if it leads to a database that is not supported. */
    static Dialect open(Connection connection, Limits limits) throws SQLException {
        try {
            String product = connection.getMetaData().getDatabaseProductName();
            return switch (product) {
                case "PostgreSQL" -> new PostgresDialect(connection, limits);
                case "MySQL" -> new MySqlDialect(connection, limits);
                default ->
                    throw new SetupException("Database [" + product + "] is not supported: use MySQL or PostgreSQL");
            };
        } catch (SQLException | RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    /** The database's address, free of credentials and options. */
    String location() throws SQLException;

    /** Starts a transaction in which each statement sees all that was committed before it. */
    void begin() throws SQLException;

    /** Checks deferred constraints now, and from now on with each statement, so that the commit refuses no row. */
    void checkConstraints() throws SQLException;

    void commit() throws SQLException;

    void rollback() throws SQLException;

    /** Undoes all since the savepoint, and releases it. */
    void rollbackTo(String savepoint) throws SQLException;

    String quote(String identifier);

    /** The table's name for use in a statement. */
    default String quote(Table table) {
        return quote(table.schema()) + "." + quote(table.name());
    }

    /** The columns' names for use in a statement, with commas between. */
    default String names(List<Column> columns) {
        return columns.stream().map(column -> quote(column.name())).collect(Collectors.joining(", "));
    }

    /** Runs a statement and gives the number of rows that it changed. */
    long execute(String sql, Object... parameters) throws SQLException;

    /**
     * Runs a query whose result columns are of the given kinds, holding few rows at a time. MySQL shortens
     * a float to six digits, except in {@link #select}.
     *
     * @return false if the sink stopped it
     */
    boolean stream(String sql, List<Kind> kinds, RowSink sink, Object... parameters) throws SQLException;

    /** Runs a query whose result is small. */
    List<@Nullable Object[]> query(String sql, List<Kind> kinds, Object... parameters) throws SQLException;

    /** The database's clock. */
    Instant now() throws SQLException;

    /** Finds a table by its exact name or else whatever its case; without a schema, where the database would look. */
    Optional<Table> find(@Nullable String schema, String name) throws SQLException;

    /** Finds a table that must exist. */
    default Table describe(@Nullable String schema, String name) throws SQLException {
        return find(schema, name).orElseThrow(() -> SetupException.noTable(schema, name, ""));
    }

    /** The schema in which a new table goes: the one that the user means by {@code wanted}, or else the default. */
    String schema(@Nullable String wanted) throws SQLException;

    /** Those of the names that tables of the schema have. */
    Set<String> existing(String schema, List<String> names) throws SQLException;

    /** The {@link Table#id()} of every table in the schema; nothing if the user may not see them all. */
    Optional<Set<Long>> tableIds(String schema) throws SQLException;

    /** The expression that reads a column of {@link Kind#TABLE_ID} as a number. */
    String tableIdOf(String column);

    /** Differs after the table has been created again and, where the database can tell, after a truncation. */
    String storageId(Table table) throws SQLException;

    default boolean isEmpty(Table table) throws SQLException {
        return query("SELECT 1 FROM " + quote(table) + " LIMIT 1", List.of()).isEmpty();
    }

    Ddl ddl();

    /** The type that {@link #ddl()} gives a column. */
    ColumnType typeOf(NewColumn column);

    /** Makes other callers wait until {@link #commit} or {@link #rollback}, so that only one creates what is missing. */
    void lockForDdl() throws SQLException;

    /** Makes other transactions that ask for the same table wait until this one ends. Readers are not held up. */
    void lockForLoad(Table table) throws SQLException;

    /** Takes {@link #lockForLoad}, and describes the table as it is now that no other load can alter it. */
    Table lockAndDescribe(Table table) throws SQLException;

    BulkInsert insert(Table table, List<Column> columns);

    /** Inserts a row unless its unique key is taken, waiting for a transaction that is inserting the same key. */
    boolean insertIfAbsent(Table table, Object... row) throws SQLException;

    /**
     * Gives the sink the wanted columns of all rows that have exactly one of the keys, whatever their collation. The
     * keys are distinct and free of nulls.
     *
     * @param since if given, each key is followed by a lower bound, and a row is left out if this column is below it
     * @return false if the sink stopped it
     */
    boolean select(
            Table table,
            List<Column> key,
            @Nullable Column since,
            List<@Nullable Object[]> keys,
            List<Column> wanted,
            RowSink sink)
            throws SQLException;

    /**
     * Updates the rows that have exactly the given keys, whatever their collation, and counts them, changed or not.
     *
     * @param reset columns that get their defaults
     * @param rows each a key followed by the new values of {@code changed}, or {@link #KEEP}
     */
    long update(Table table, List<Column> key, List<Column> changed, List<Column> reset, List<@Nullable Object[]> rows)
            throws SQLException;

    /** Deletes the rows that have exactly one of the keys, and counts them. */
    long delete(Table table, List<Column> key, List<@Nullable Object[]> keys) throws SQLException;

    @Override
    void close() throws SQLException;
}
