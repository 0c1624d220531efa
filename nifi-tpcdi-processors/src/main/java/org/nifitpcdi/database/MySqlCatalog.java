package org.nifitpcdi.database;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.Names;

/** Finds tables in MySQL's catalog, where a schema is a database. */
final class MySqlCatalog {
    private static final int NO_SUCH_TABLE = 1146;
    private static final int ACCESS_DENIED = 1142;
    private static final int HASH_SHIFT = 4;

    private static final String TABLES = "SELECT table_name FROM information_schema.tables WHERE table_schema = ?";
    private static final String THIS_TABLE = " WHERE table_schema = ? AND table_name = ?";

    private static final String UNSAFE_ENGINE = "SELECT engine FROM information_schema.tables" + THIS_TABLE
            + " AND engine NOT IN (SELECT engine FROM information_schema.engines WHERE transactions = 'YES')";

    private static final String COLUMNS = """
            SELECT column_name, data_type, column_type,
                   COALESCE(character_maximum_length, numeric_precision, datetime_precision, 0),
                   COALESCE(numeric_scale, 0), COALESCE(character_octet_length, 0), collation_name,
                   CASE WHEN generation_expression <> '' THEN 'COMPUTED'
                        WHEN extra LIKE '%auto_increment%' THEN 'IDENTITY'
                        WHEN extra LIKE '%on update%' THEN 'RENEWED'
                        WHEN column_default IS NOT NULL THEN 'DEFAULT' ELSE 'NONE' END,
                   is_nullable = 'YES'
            FROM information_schema.columns""" + THIS_TABLE + " ORDER BY ordinal_position";

    private static final List<Kind> COLUMN_KINDS = List.of(
            Kind.TEXT, Kind.TEXT, Kind.TEXT, Kind.BIGINT, Kind.BIGINT, Kind.BIGINT, Kind.TEXT, Kind.TEXT, Kind.BOOLEAN);

    private static final String INDEXES = """
            SELECT index_name, column_name,
                   CASE WHEN index_name = 'PRIMARY' THEN 'PRIMARY_KEY'
                        WHEN non_unique = 0 THEN 'UNIQUE' ELSE 'PLAIN' END
            FROM information_schema.statistics""" + THIS_TABLE
            + " AND is_visible = 'YES' AND index_type IN ('BTREE', 'HASH') ORDER BY index_name, seq_in_index";

    private final JdbcDialect database;

    MySqlCatalog(JdbcDialect database) {
        this.database = database;
    }

    /** Equals {@code CONV(LEFT(SHA2(text, 256), 15), 16, 10)}. Bookkeeping tables store it, so it never changes. */
    static long hash(String text) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8));
            return ByteBuffer.wrap(digest).getLong() >>> HASH_SHIFT;
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    Optional<Table> find(@Nullable String wantedSchema, String wanted) throws SQLException {
        String schema = findSchema(wantedSchema).orElse(null);
        String name = schema == null
                ? null
                : pick(TABLES, " AND table_name = ?", wanted, schema).orElse(null);
        if (schema == null || name == null) {
            return Optional.empty();
        }
        List<String> engine = database.texts(UNSAFE_ENGINE, schema, name);
        if (!engine.isEmpty()) {
            throw new SetupException("Table [" + schema + "." + name + "] has engine " + engine
                    + ", which has no transactions: use InnoDB");
        }
        List<Column> columns = database.query(COLUMNS, COLUMN_KINDS, schema, name).stream()
                .map(MySqlCatalog::column)
                .toList();
        List<Index> indexes = Index.of(database.query(INDEXES, List.of(Kind.TEXT, Kind.TEXT, Kind.TEXT), schema, name));
        return Optional.of(new Table(hash(name), schema, name, columns, indexes));
    }

    String schema(@Nullable String wanted) throws SQLException {
        return findSchema(wanted).orElseThrow(() -> SetupException.noSchema(wanted));
    }

    Set<String> existing(String schema, List<String> names) throws SQLException {
        String sql = TABLES + " AND table_name IN (" + JdbcDialect.list(names.size(), ", ", i -> "?") + ")";
        return names.isEmpty()
                ? Set.of()
                : Set.copyOf(database.texts(
                        sql, Stream.concat(Stream.of(schema), names.stream()).toArray()));
    }

    Optional<Set<Long>> tableIds(String schema) throws SQLException {
        return seesAllTables(schema)
                ? Optional.of(database.texts(TABLES, schema).stream()
                        .map(MySqlCatalog::hash)
                        .collect(Collectors.toSet()))
                : Optional.empty();
    }

    String storageId(Table table) throws SQLException {
        String sql = "SELECT create_time FROM information_schema.tables" + THIS_TABLE;
        return String.join("", database.texts(sql, table.schema(), table.name()));
    }

    /** The server admits that a table is missing only to a user who could have read it under any name. */
    private boolean seesAllTables(String schema) throws SQLException {
        try {
            database.query("SELECT 1 FROM " + database.quote(schema) + ".`nifi: no such table` LIMIT 0", List.of());
            return false;
        } catch (SQLException e) {
            if (e.getErrorCode() != NO_SUCH_TABLE && e.getErrorCode() != ACCESS_DENIED) {
                throw e;
            }
            return e.getErrorCode() == NO_SUCH_TABLE;
        }
    }

    private Optional<String> findSchema(@Nullable String wanted) throws SQLException {
        return wanted == null
                ? database.texts("SELECT DATABASE()").stream().findFirst()
                : pick("SELECT schema_name FROM information_schema.schemata", " WHERE schema_name = ?", wanted);
    }

    /** Asks for the exact name first, since listing all names is slow where there are many. */
    private Optional<String> pick(String all, String exactly, String wanted, Object... parameters) throws SQLException {
        List<String> names = database.texts(
                all + exactly,
                Stream.concat(Stream.of(parameters), Stream.of(wanted)).toArray());
        if (names.isEmpty()) {
            names = database.texts(all, parameters);
        }
        int index = Names.indexOf(names, wanted);
        return index < 0 ? Optional.empty() : Optional.of(names.get(index));
    }

    private static Column column(@Nullable Object[] row) {
        MySqlTypes.Declared type = new MySqlTypes.Declared(
                String.valueOf(row[1]),
                String.valueOf(row[2]),
                (Long) Objects.requireNonNull(row[3]),
                ((Long) Objects.requireNonNull(row[4])).intValue(),
                (Long) Objects.requireNonNull(row[5]),
                (String) row[6]);
        return new Column(
                String.valueOf(row[0]),
                MySqlTypes.of(type),
                Column.Fill.valueOf(String.valueOf(row[7])),
                Boolean.TRUE.equals(row[8]));
    }
}
