package org.nifitpcdi.database;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One connection to one kind of database, and all SQL that differs between vendors. Values have the classes that
 * {@link Kind} lists. Work happens between {@link #begin} and {@link #commit}; closing rolls back what is left.
 */
public interface Dialect extends AutoCloseable {
    /** Time limits for each statement, and for each wait for a lock. */
    record Limits(Duration statement, Duration lock) {}

    /** Takes over the connection, and closes it if it leads to a database that is not supported. */
    static Dialect open(Connection connection, Limits limits) throws SQLException {
        try {
            String product = connection.getMetaData().getDatabaseProductName();
            if (!product.equals("PostgreSQL")) {
                throw new SetupException("Database [" + product + "] is not supported: use PostgreSQL");
            }
            return new PostgresDialect(connection, limits);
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

    /** Runs a statement and gives the number of rows that it changed. */
    long execute(String sql, Object... parameters) throws SQLException;

    /** Runs a query whose result columns are of the given kinds. */
    List<@Nullable Object[]> query(String sql, List<Kind> kinds, Object... parameters) throws SQLException;

    /** The database's clock. */
    Instant now() throws SQLException;

    /** Finds a table by its exact name or else whatever its case; without a schema, where the database would look. */
    Table describe(@Nullable String schema, String name) throws SQLException;

    /** Whether an index over all rows starts with one of the columns. */
    boolean isIndexed(Table table, List<Column> columns) throws SQLException;

    /**
     * Creates the bookkeeping table if it is missing. If {@code target} is empty, deletes the rows about it and about
     * tables that no longer exist.
     */
    Table prepare(Bookkeeping definition, Table target) throws SQLException;

    /** Makes other transactions that ask for the same table wait until this one ends. Readers are not held up. */
    void lockForLoad(Table table) throws SQLException;

    BulkInsert insert(Table table, List<Column> columns);

    /** Inserts a row unless its unique key is taken, waiting for a transaction that is inserting the same key. */
    boolean insertIfAbsent(Table table, Object... row) throws SQLException;

    /** The wanted columns of all rows that have one of the keys, which are distinct and free of nulls. */
    List<@Nullable Object[]> select(Table table, List<Column> key, List<@Nullable Object[]> keys, List<Column> wanted)
            throws SQLException;

    /**
     * Updates the rows that have the given keys, and counts them.
     *
     * @param rows each a key followed by the new values
     */
    long update(Table table, List<Column> key, List<Column> changed, List<@Nullable Object[]> rows) throws SQLException;

    /** Deletes the rows that have one of the keys. */
    void delete(Table table, List<Column> key, List<@Nullable Object[]> keys) throws SQLException;

    @Override
    void close() throws SQLException;
}
