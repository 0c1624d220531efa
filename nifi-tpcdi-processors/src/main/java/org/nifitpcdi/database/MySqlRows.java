package org.nifitpcdi.database;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.Json;

/** Turns rows into JSON documents that each fit a statement, which reads one as a table with {@code JSON_TABLE}. */
final class MySqlRows {
    /** Texts up to this length get a type that the server handles faster. */
    private static final int SHORT_TEXT = 255;

    private final List<Column> columns;
    private final List<@Nullable Object[]> rows;
    private final long mostChars;
    private int next;

    MySqlRows(List<Column> columns, List<@Nullable Object[]> rows, long mostChars) {
        this.columns = columns;
        this.rows = rows;
        this.mostChars = mostChars;
    }

    /** The table {@code g}, with columns from {@code c0} and the document as its parameter. */
    String table() {
        return "JSON_TABLE(" + MySqlDialect.TEXT_PARAMETER + ", '$[*]' COLUMNS ("
                + JdbcDialect.list(
                        columns.size(), ", ", i -> "c" + i + " " + type(i) + " PATH '$.\"" + i + "\"' ERROR ON ERROR")
                + ")) g";
    }

    boolean hasNext() {
        return next < rows.size();
    }

    /** The next document, which has at least one row. Nulls are left out, since older servers misread them. */
    String next() {
        StringBuilder json = new StringBuilder();
        for (; hasNext(); next++) {
            int start = json.length();
            json.append(start == 0 ? "[{" : ",{");
            String separator = "\"";
            for (int i = 0; i < columns.size(); i++) {
                Object value = rows.get(next)[i];
                if (value != null) {
                    Json.quote(
                            MySqlValues.spell(value),
                            json.append(separator).append(i).append("\":"));
                    separator = ",\"";
                }
            }
            json.append('}');
            if (start > 0 && json.length() > mostChars) {
                json.setLength(start);
                break;
            }
        }
        return json.append(']').toString();
    }

    private String type(int index) {
        ColumnType type = columns.get(index).type();
        return switch (type.kind()) {
            case SMALLINT, INTEGER, BIGINT, TABLE_ID, BOOLEAN -> "bigint";
            case DECIMAL, FLOAT, DOUBLE, DATE -> MySqlTypes.declaration(type);
            case TIME -> "time(6)";
            case TIMESTAMP, INSTANT -> "datetime(6)";
            default ->
                (rows.stream().allMatch(row -> isShort(row[index])) ? "varchar(" + SHORT_TEXT + ")" : "longtext")
                        + " CHARACTER SET utf8mb4";
        };
    }

    private static boolean isShort(@Nullable Object value) {
        return switch (value) {
            case String text -> text.length() <= SHORT_TEXT;
            case byte[] bytes -> bytes.length <= SHORT_TEXT / 2;
            case null, default -> true;
        };
    }
}
