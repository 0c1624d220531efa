package org.nifitpcdi.database;

import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** MySQL's data definition statements. */
final class MySqlDdl implements Ddl {
    private static final int INDEX_BYTES = 3_072;
    private static final int BYTES_PER_CHAR = 4;

    /** Covers each type of a fixed size. */
    private static final int OTHER_BYTES = 36;

    private static final int MOST_INDEXED = 255;
    private static final int MOST_NAME = 64;

    private final Dialect database;

    MySqlDdl(Dialect database) {
        this.database = database;
    }

    /** The name that an index has, or gets from {@link #createTable}. */
    static String nameOf(Index index) {
        if (index.name() != null) {
            return index.name();
        }
        String name = "by_" + String.join("_", index.columns());
        if (index.role() == Index.Role.PRIMARY_KEY) {
            return "PRIMARY";
        }
        return name.length() <= MOST_NAME ? name : "by_" + MySqlCatalog.hash(name);
    }

    @Override
    public List<String> createTable(String schema, String name, List<NewColumn> columns, List<Index> indexes) {
        StringJoiner parts = new StringJoiner(", ", " (", ")");
        for (NewColumn column : columns) {
            int room = indexes.stream()
                    .filter(index -> index.columns().contains(column.name()))
                    .mapToInt(index -> room(index, columns))
                    .min()
                    .orElse(0);
            boolean leads = indexes.stream()
                    .anyMatch(index -> index.columns().getFirst().equals(column.name()));
            parts.add(definition(column, room, leads));
        }
        for (Index index : indexes) {
            String start =
                    switch (index.role()) {
                        case PRIMARY_KEY -> "PRIMARY KEY";
                        case UNIQUE -> "UNIQUE " + database.quote(nameOf(index));
                        case PLAIN -> "INDEX " + database.quote(nameOf(index));
                    };
            parts.add(
                    index.columns().stream().map(database::quote).collect(Collectors.joining(", ", start + " (", ")")));
        }
        return List.of("CREATE TABLE " + database.quote(schema) + "." + database.quote(name) + parts
                + " ENGINE = InnoDB ROW_FORMAT = DYNAMIC");
    }

    @Override
    public String addColumn(Table table, NewColumn column) {
        return "ALTER TABLE " + database.quote(table) + " ADD COLUMN " + definition(column, 0, false);
    }

    /** Of a long value, an index holds only the start. */
    @Override
    public String createIndex(Table table, List<Column> columns) {
        int room = Math.min(INDEX_BYTES / BYTES_PER_CHAR / columns.size(), MOST_INDEXED);
        StringJoiner parts = new StringJoiner(", ", " ADD INDEX (", ")");
        for (Column column : columns) {
            ColumnType type = column.type();
            boolean isLong = type.sqlName().matches(".*(text|blob)") || type.size() > room;
            parts.add(database.quote(column.name()) + (isLong ? "(" + room + ")" : ""));
        }
        return "ALTER TABLE " + database.quote(table) + parts;
    }

    /** The length that the index leaves for each of its columns of no given size. */
    private static int room(Index index, List<NewColumn> columns) {
        int free = INDEX_BYTES;
        int open = 0;
        for (NewColumn column : columns) {
            if (!index.columns().contains(column.name())) {
                continue;
            }
            if (!column.kind().isText() && column.kind() != Kind.BINARY) {
                free -= OTHER_BYTES;
            } else if (column.size() == ColumnType.UNLIMITED) {
                open++;
            } else {
                free -= column.size() * BYTES_PER_CHAR;
            }
        }
        return Math.clamp(free / BYTES_PER_CHAR / Math.max(open, 1), 1, MOST_INDEXED);
    }

    /** {@code room} is 0 for a column in no index; {@code leads} says whether an index starts with the column. */
    private String definition(NewColumn column, int room, boolean leads) {
        int length = column.size() == ColumnType.UNLIMITED ? room : column.size();
        String widest = MySqlTypes.declaration(MySqlTypes.widest(column));
        String type =
                switch (column.kind()) {
                    case TEXT, PADDED_TEXT ->
                        length == 0
                                ? widest + " CHARACTER SET utf8mb4"
                                : "varchar(" + length + ") COLLATE " + MySqlTypes.EXACT_COLLATION;
                    case BINARY -> length == 0 ? widest : "varbinary(" + length + ")";
                    case UUID -> widest + " CHARACTER SET ascii";
                    default -> widest;
                };
        return database.quote(column.name()) + " " + type
                + switch (column.rule()) {
                    case NULLABLE -> "";
                    case NOT_NULL -> " NOT NULL";
                    case IDENTITY -> " NOT NULL AUTO_INCREMENT" + (leads ? "" : " UNIQUE");
                };
    }
}
