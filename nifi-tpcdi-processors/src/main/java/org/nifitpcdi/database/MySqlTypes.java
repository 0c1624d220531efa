package org.nifitpcdi.database;

import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** MySQL's column types: which {@link Kind} each is, and what fits it. */
final class MySqlTypes {
    /** Tells all different texts apart, also by their trailing blanks. */
    static final String EXACT_COLLATION = "utf8mb4_0900_bin";

    private static final int MICRO_DIGITS = 6;
    private static final int MOST_DIGITS = 65;
    private static final int MOST_SCALE = 30;
    private static final Pattern LABEL = Pattern.compile("'((?:[^']|'')*+)'");
    private static final Restriction YEARS = new Restriction.WholeRange(1901, 2155);
    private static final Restriction UNSIGNED_64 = new Restriction.Unsigned(BigDecimal.TWO.pow(Long.SIZE));
    private static final Restriction TIMESTAMPS =
            new Restriction.Period(Instant.ofEpochSecond(1), Instant.parse("2038-01-19T03:14:07.999999Z"));

    private MySqlTypes() {}

    /**
     * A column's type as the catalog has it.
     *
     * @param name such as {@code decimal}
     * @param full such as {@code decimal(5,2) unsigned}
     * @param size the most characters, digits or fractional-second digits
     */
    record Declared(
            String name,
            String full,
            long size,
            int scale,
            long bytes,
            @Nullable String collation) {
        boolean unsigned() {
            return full.contains(" unsigned");
        }
    }

    static ColumnType of(Declared type) {
        if (type.full.equals("tinyint(1)") || type.full.equals("bit(1)")) {
            return plain(Kind.BOOLEAN, type.full);
        }
        int size = (int) Math.min(type.size, Integer.MAX_VALUE);
        return switch (type.name) {
            case "tinyint" -> whole(type, Byte.SIZE);
            case "smallint" -> whole(type, Short.SIZE);
            case "mediumint" -> whole(type, 3 * Byte.SIZE);
            case "int" -> whole(type, Integer.SIZE);
            case "bigint" ->
                type.unsigned()
                        ? new ColumnType(Kind.DECIMAL, "bigint unsigned", size, 0).within(UNSIGNED_64)
                        : plain(Kind.BIGINT, type.name);
            case "year" -> plain(Kind.BIGINT, type.name).within(YEARS);
            case "decimal" -> signed(type, new ColumnType(Kind.DECIMAL, type.name, size, type.scale));
            case "float" -> floating(type, Kind.FLOAT);
            case "double" -> floating(type, Kind.DOUBLE);
            case "char" -> text(type, Kind.PADDED_TEXT, size);
            case "varchar", "tinytext", "text", "mediumtext", "longtext" -> text(type, Kind.TEXT, size);
            case "enum" -> text(type, Kind.TEXT, ColumnType.UNLIMITED).within(labels(type.full));
            case "binary" -> binary(type).within(new Restriction.ZeroPadded(size));
            case "varbinary", "tinyblob", "blob", "mediumblob", "longblob" -> binary(type);
            case "date" -> plain(Kind.DATE, type.name);
            case "time" -> new ColumnType(Kind.TIME, type.name, size, 0);
            case "datetime" -> new ColumnType(Kind.TIMESTAMP, type.name, size, 0);
            case "timestamp" -> new ColumnType(Kind.INSTANT, type.name, size, 0).within(TIMESTAMPS);
            case "json" -> plain(Kind.JSON, type.name).within(new Restriction.BinaryJsonNumbers());
            default -> plain(Kind.UNSUPPORTED, type.full);
        };
    }

    /** The widest type for a new column. No type holds instants beyond 2038, so they are wall clocks in UTC. */
    static ColumnType widest(NewColumn column) {
        Kind kind = column.kind();
        return switch (kind) {
            case SMALLINT -> plain(kind, "smallint");
            case INTEGER -> plain(kind, "int");
            case BIGINT, TABLE_ID -> plain(kind, "bigint");
            case DECIMAL -> decimal(column);
            case FLOAT -> plain(kind, "float");
            case DOUBLE -> plain(kind, "double");
            case BOOLEAN -> plain(kind, "boolean");
            case TEXT, PADDED_TEXT -> plain(kind, "longtext").collated(EXACT_COLLATION);
            case BINARY -> plain(kind, "longblob");
            case DATE -> plain(kind, "date");
            case TIME -> new ColumnType(kind, "time", MICRO_DIGITS, 0);
            case TIMESTAMP, INSTANT -> new ColumnType(kind, "datetime", MICRO_DIGITS, 0);
            case UUID -> plain(kind, "char(36)");
            case JSON -> plain(kind, "json");
            case UNSUPPORTED -> throw new IllegalStateException("No type for column [" + column.name() + "]");
        };
    }

    /** A type's name with its digits. */
    static String declaration(ColumnType type) {
        return switch (type.kind()) {
            case DECIMAL -> "decimal(" + type.size() + "," + type.scale() + ")";
            case TIME, TIMESTAMP, INSTANT -> type.sqlName() + "(" + type.size() + ")";
            default -> type.sqlName();
        };
    }

    static String charsetOf(String collation) {
        return collation.replaceFirst("_.*", "");
    }

    private static ColumnType decimal(NewColumn column) {
        if (column.size() == ColumnType.UNLIMITED) {
            return new ColumnType(Kind.DECIMAL, "decimal", MOST_DIGITS, MOST_SCALE);
        }
        int scale = Math.clamp(column.scale(), 0, MOST_SCALE);
        int whole = Math.max(column.size() - column.scale(), 0);
        return new ColumnType(Kind.DECIMAL, "decimal", Math.clamp((long) whole + scale, 1, MOST_DIGITS), scale);
    }

    private static ColumnType plain(Kind kind, String name) {
        return new ColumnType(kind, name, ColumnType.UNLIMITED, 0);
    }

    private static ColumnType whole(Declared type, int bits) {
        long min = type.unsigned() ? 0 : -(1L << (bits - 1));
        return plain(Kind.BIGINT, type.name).within(new Restriction.WholeRange(min, min + (1L << bits) - 1));
    }

    /** With digits in its declaration, such a column rounds what it is given. */
    private static ColumnType floating(Declared type, Kind kind) {
        return type.full.contains("(")
                ? plain(Kind.UNSUPPORTED, type.full)
                : signed(type, plain(kind, type.name).within(new Restriction.Finite()));
    }

    private static ColumnType signed(Declared type, ColumnType number) {
        return type.unsigned() ? number.within(new Restriction.Unsigned(null)) : number;
    }

    private static ColumnType binary(Declared type) {
        return plain(Kind.BINARY, type.name).within(new Restriction.ByteLimit(type.bytes));
    }

    /** The server itself refuses what the rarer character sets lack. */
    private static ColumnType text(Declared type, Kind kind, int size) {
        String collation = Objects.requireNonNull(type.collation);
        String charset = charsetOf(collation);
        ColumnType text = new ColumnType(kind, type.name, size, 0).collated(collation);
        if (charset.startsWith("utf8") && type.name.endsWith("text")) {
            text = text.within(new Restriction.ByteLimit(type.bytes));
        }
        Charset narrow =
                switch (charset) {
                    case "ascii" -> StandardCharsets.US_ASCII;
                    case "latin1" -> Charset.forName("windows-1252");
                    case "utf8", "utf8mb3", "ucs2" -> StandardCharsets.UTF_8;
                    default -> null;
                };
        return narrow == null ? text : text.within(new Restriction.Repertoire(charset, narrow));
    }

    private static Restriction labels(String declaration) {
        return new Restriction.OneOf(LABEL.matcher(declaration)
                .results()
                .map(label -> label.group(1).replace("''", "'").translateEscapes())
                .toList());
    }
}
