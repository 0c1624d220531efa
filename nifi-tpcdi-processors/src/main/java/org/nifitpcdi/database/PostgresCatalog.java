package org.nifitpcdi.database;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.Names;

/** Finds tables in PostgreSQL's catalog, and creates and tidies bookkeeping tables. */
final class PostgresCatalog {
    private static final String TABLES = """
            SELECT c.oid::bigint, n.nspname, c.relname
            FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
            WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND lower(c.relname::text) = lower(? COLLATE "C")
              AND CASE WHEN ? = '' THEN pg_catalog.pg_table_is_visible(c.oid)
                       ELSE lower(n.nspname::text) = lower(? COLLATE "C") END""";

    /** A domain counts as its base type. */
    private static final String COLUMNS = """
            SELECT a.attname,
                   pg_catalog.format_type(CASE t.typtype WHEN 'd' THEN t.typbasetype ELSE t.oid END, -1),
                   CASE t.typtype WHEN 'd' THEN t.typtypmod ELSE a.atttypmod END,
                   CASE WHEN a.attgenerated <> '' THEN 'COMPUTED'
                        WHEN a.attidentity <> '' OR pg_catalog.pg_get_expr(d.adbin, d.adrelid) LIKE 'nextval(%'
                            THEN 'IDENTITY'
                        WHEN a.atthasdef THEN 'DEFAULT' ELSE 'NONE' END
            FROM pg_catalog.pg_attribute a
            JOIN pg_catalog.pg_type t ON t.oid = a.atttypid
            LEFT JOIN pg_catalog.pg_attrdef d ON d.adrelid = a.attrelid AND d.adnum = a.attnum
            WHERE a.attrelid = ?::oid AND a.attnum > 0 AND NOT a.attisdropped
            ORDER BY a.attnum""";

    private final PostgresDialect database;

    PostgresCatalog(PostgresDialect database) {
        this.database = database;
    }

    Table describe(@Nullable String schema, String name) throws SQLException {
        String inSchema = schema == null ? "" : schema;
        List<@Nullable Object[]> found =
                database.query(TABLES, List.of(Kind.BIGINT, Kind.TEXT, Kind.TEXT), name, inSchema, inSchema);
        if (found.isEmpty()) {
            throw new SetupException("Table [" + name + "] does not exist in "
                    + (schema == null ? "the connection's default schema" : "schema [" + schema + "]"));
        }
        List<String> spellings = found.stream()
                .map(row -> (schema == null ? "" : row[1] + ".") + row[2])
                .toList();
        @Nullable
        Object[] table = found.size() == 1
                ? found.getFirst()
                : found.get(Names.indexOf(spellings, (schema == null ? "" : schema + ".") + name));
        long id = (Long) Objects.requireNonNull(table[0]);
        List<Column> columns = new ArrayList<>();
        for (@Nullable
        Object[] row : database.query(COLUMNS, List.of(Kind.TEXT, Kind.TEXT, Kind.INTEGER, Kind.TEXT), id)) {
            int modifier = ((Long) Objects.requireNonNull(row[2])).intValue();
            columns.add(new Column(
                    String.valueOf(row[0]),
                    PostgresTypes.of(String.valueOf(row[1]), modifier),
                    Column.Fill.valueOf(String.valueOf(row[3]))));
        }
        return new Table(id, String.valueOf(table[1]), String.valueOf(table[2]), columns);
    }

    boolean isIndexed(Table table, List<Column> columns) throws SQLException {
        String sql = """
                SELECT FROM pg_catalog.pg_index i
                JOIN pg_catalog.pg_attribute a ON a.attrelid = i.indrelid AND a.attnum = i.indkey[0]
                WHERE i.indrelid = ?::oid AND i.indisvalid AND i.indpred IS NULL AND a.attname = ANY (?::text[])""";
        String[] names = columns.stream().map(Column::name).toArray(String[]::new);
        return !database.query(sql, List.of(), table.id(), names).isEmpty();
    }

    Table prepare(Bookkeeping definition, Table target) throws SQLException {
        List<Column> columns = Stream.concat(
                        Stream.of(Map.entry(Bookkeeping.TARGET, Kind.TABLE_ID)), definition.columns().stream())
                .map(entry -> new Column(entry.getKey(), PostgresTypes.widest(entry.getValue()), Column.Fill.NONE))
                .toList();
        Table table = new Table(0, target.schema(), definition.name(), columns);
        if (!exists(table)) {
            // IF NOT EXISTS would not help: of two transactions that create one table at once, the second fails.
            database.lock(0);
            if (!exists(table)) {
                create(table, definition);
            }
        }
        database.execute("""
                DELETE FROM %s WHERE NOT EXISTS (SELECT FROM %s)
                  AND (target = ?::oid OR target NOT IN (SELECT oid FROM pg_catalog.pg_class))""".formatted(database.quote(table), database.quote(target)), target.id());
        return table;
    }

    private boolean exists(Table table) throws SQLException {
        String sql = "SELECT FROM pg_catalog.pg_tables WHERE schemaname = ? AND tablename = ?";
        return !database.query(sql, List.of(), table.schema(), table.name()).isEmpty();
    }

    private void create(Table table, Bookkeeping definition) throws SQLException {
        String columns = table.columns().stream()
                .map(column -> column.name() + " " + column.type().sqlName()
                        + (column.type().kind() == Kind.TEXT ? " COLLATE \"C\"" : "") + " NOT NULL")
                .collect(Collectors.joining(", "));
        String key = definition.unique().isEmpty() ? "" : ", PRIMARY KEY " + afterTarget(definition.unique());
        database.execute("CREATE TABLE " + database.quote(table) + " (" + columns + key + ")");
        if (!definition.indexed().isEmpty()) {
            database.execute("CREATE INDEX ON " + database.quote(table) + " " + afterTarget(definition.indexed()));
        }
        if (definition.unique().isEmpty()) {
            // Without a replica identity, a table in a logical replication publication refuses deletes.
            database.execute("ALTER TABLE " + database.quote(table) + " REPLICA IDENTITY FULL");
        }
    }

    private static String afterTarget(List<String> columns) {
        return "(" + Bookkeeping.TARGET + ", " + String.join(", ", columns) + ")";
    }
}
