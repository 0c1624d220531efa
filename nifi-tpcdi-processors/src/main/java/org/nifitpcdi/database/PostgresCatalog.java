package org.nifitpcdi.database;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.Names;

/** Finds tables in PostgreSQL's catalog. */
final class PostgresCatalog {
    private static final String TABLES = """
            SELECT c.oid::bigint, n.nspname, c.relname
            FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
            WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND lower(c.relname::text) = lower(? COLLATE "C")
              AND CASE WHEN ? = '' THEN pg_catalog.pg_table_is_visible(c.oid)
                       WHEN EXISTS (SELECT FROM pg_catalog.pg_namespace WHERE nspname::text = ?) THEN n.nspname::text = ?
                       ELSE lower(n.nspname::text) = lower(? COLLATE "C") END""";

    /** A domain counts as its base type. */
    private static final String COLUMNS = """
            SELECT a.attname,
                   pg_catalog.format_type(CASE t.typtype WHEN 'd' THEN t.typbasetype ELSE t.oid END, -1),
                   CASE t.typtype WHEN 'd' THEN t.typtypmod ELSE a.atttypmod END,
                   CASE WHEN a.attgenerated <> '' THEN 'COMPUTED'
                        WHEN a.attidentity <> '' OR pg_catalog.pg_get_expr(d.adbin, d.adrelid) LIKE 'nextval(%'
                            THEN 'IDENTITY'
                        WHEN a.atthasdef OR t.typdefaultbin IS NOT NULL THEN 'DEFAULT' ELSE 'NONE' END,
                   NOT a.attnotnull AND NOT t.typnotnull,
                   (SELECT b.oid::bigint FROM pg_catalog.pg_type b WHERE b.oid IN (t.oid, t.typbasetype) AND b.typtype = 'e'),
                   (SELECT c.collname FROM pg_catalog.pg_collation c WHERE c.oid = a.attcollation AND NOT c.collisdeterministic)
            FROM pg_catalog.pg_attribute a
            JOIN pg_catalog.pg_type t ON t.oid = a.atttypid
            LEFT JOIN pg_catalog.pg_attrdef d ON d.adrelid = a.attrelid AND d.adnum = a.attnum
            WHERE a.attrelid = ?::oid AND a.attnum > 0 AND NOT a.attisdropped
            ORDER BY a.attnum""";

    private static final List<Kind> COLUMN_KINDS =
            List.of(Kind.TEXT, Kind.TEXT, Kind.INTEGER, Kind.TEXT, Kind.BOOLEAN, Kind.BIGINT, Kind.TEXT);

    private static final String LABELS =
            "SELECT enumlabel FROM pg_catalog.pg_enum WHERE enumtypid = ?::oid ORDER BY enumsortorder";

    /** One row per column; an expression has no name. */
    private static final String INDEXES = """
            SELECT i.indexrelid::regclass::text, a.attname,
                   CASE WHEN i.indisprimary THEN 'PRIMARY_KEY'
                        WHEN i.indisunique AND i.indexprs IS NULL THEN 'UNIQUE' ELSE 'PLAIN' END
            FROM pg_catalog.pg_index i
            CROSS JOIN generate_series(0, i.indnkeyatts - 1) n
            LEFT JOIN pg_catalog.pg_attribute a ON a.attrelid = i.indrelid AND a.attnum = i.indkey[n]
            WHERE i.indrelid = ?::oid AND i.indisvalid AND i.indpred IS NULL
            ORDER BY 1, n""";

    /** A partitioned table has no file of its own. */
    private static final String STORAGE = """
            SELECT coalesce(min(nullif(relfilenode::bigint, 0)), 0) FROM pg_catalog.pg_class
            WHERE oid = ANY (ARRAY(SELECT relid::oid FROM pg_catalog.pg_partition_tree(?::oid)) || ?::oid)""";

    private static final String IN_SCHEMA = """
             FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
            WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND n.nspname = ?""";

    private final PostgresDialect database;

    PostgresCatalog(PostgresDialect database) {
        this.database = database;
    }

    Optional<Table> find(@Nullable String schema, String name) throws SQLException {
        String inSchema = schema == null ? "" : schema;
        List<@Nullable Object[]> found = database.query(
                TABLES, List.of(Kind.BIGINT, Kind.TEXT, Kind.TEXT), name, inSchema, inSchema, inSchema, inSchema);
        if (found.isEmpty()) {
            return Optional.empty();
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
        for (@Nullable Object[] row : database.query(COLUMNS, COLUMN_KINDS, id)) {
            columns.add(new Column(
                    String.valueOf(row[0]),
                    type(row),
                    Column.Fill.valueOf(String.valueOf(row[3])),
                    Boolean.TRUE.equals(row[4])));
        }
        List<Index> indexes = Index.of(database.query(INDEXES, List.of(Kind.TEXT, Kind.TEXT, Kind.TEXT), id));
        return Optional.of(new Table(id, String.valueOf(table[1]), String.valueOf(table[2]), columns, indexes));
    }

    String schema(@Nullable String wanted) throws SQLException {
        List<String> names = database.texts(
                wanted == null
                        ? "SELECT current_schema() WHERE current_schema() IS NOT NULL"
                        : "SELECT nspname FROM pg_catalog.pg_namespace");
        int index = wanted == null ? names.size() - 1 : Names.indexOf(names, wanted);
        if (index < 0) {
            throw SetupException.noSchema(wanted);
        }
        return names.get(index);
    }

    Set<String> existing(String schema, List<String> names) throws SQLException {
        return Set.copyOf(database.texts(
                "SELECT c.relname" + IN_SCHEMA + " AND c.relname = ANY (?::name[])",
                schema,
                names.toArray(String[]::new)));
    }

    Set<Long> tableIds(String schema) throws SQLException {
        return database.texts("SELECT c.oid" + IN_SCHEMA, schema).stream()
                .map(Long::valueOf)
                .collect(Collectors.toSet());
    }

    String storageId(Table table) throws SQLException {
        return String.join("", database.texts(STORAGE, table.id(), table.id()));
    }

    private ColumnType type(@Nullable Object[] row) throws SQLException {
        String name = String.valueOf(row[1]);
        if (row[5] instanceof Long enumId) {
            return new ColumnType(Kind.TEXT, name, ColumnType.UNLIMITED, 0)
                    .within(new Restriction.OneOf(database.texts(LABELS, enumId)));
        }
        ColumnType type = PostgresTypes.of(name, ((Long) Objects.requireNonNull(row[2])).intValue());
        return row[6] instanceof String nondeterministic ? type.collated(nondeterministic) : type;
    }
}
