package org.nifitpcdi.database;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.Json;

/** PostgreSQL's types: which {@link Kind} each is, and how its values are read and spelled. */
final class PostgresTypes {
    private static final int HEADER = 4;
    private static final int MICRO_DIGITS = 6;
    private static final int SCALE_BITS = 11;

    /** The first type listed for a kind is the one that bookkeeping tables use. */
    private static final List<Map.Entry<String, Kind>> KINDS = List.of(
            Map.entry("smallint", Kind.SMALLINT),
            Map.entry("integer", Kind.INTEGER),
            Map.entry("bigint", Kind.BIGINT),
            Map.entry("numeric", Kind.DECIMAL),
            Map.entry("real", Kind.FLOAT),
            Map.entry("double precision", Kind.DOUBLE),
            Map.entry("boolean", Kind.BOOLEAN),
            Map.entry("text", Kind.TEXT),
            Map.entry("character varying", Kind.TEXT),
            Map.entry("bpchar", Kind.PADDED_TEXT),
            Map.entry("bytea", Kind.BINARY),
            Map.entry("date", Kind.DATE),
            Map.entry("time without time zone", Kind.TIME),
            Map.entry("timestamp without time zone", Kind.TIMESTAMP),
            Map.entry("timestamp with time zone", Kind.INSTANT),
            Map.entry("uuid", Kind.UUID),
            Map.entry("jsonb", Kind.JSON),
            Map.entry("json", Kind.JSON));

    private PostgresTypes() {}

    /** The type of a column, from its name and modifier in the catalog. */
    static ColumnType of(String name, int modifier) {
        Kind kind = KINDS.stream()
                .filter(entry -> entry.getKey().equals(name))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(Kind.UNSUPPORTED);
        if (kind == Kind.TIME || kind == Kind.TIMESTAMP || kind == Kind.INSTANT) {
            return new ColumnType(kind, name, modifier < 0 ? MICRO_DIGITS : modifier, 0);
        }
        if (modifier < HEADER) {
            return new ColumnType(kind, name, ColumnType.UNLIMITED, 0);
        }
        int packed = modifier - HEADER;
        if (kind != Kind.DECIMAL) {
            return new ColumnType(kind, name, packed, 0);
        }
        int signShift = Integer.SIZE - SCALE_BITS;
        return new ColumnType(kind, name, packed >> Short.SIZE, packed << signShift >> signShift);
    }

    /** The widest type of a kind. A regclass, unlike a bare object id, still means its table after a restore. */
    static ColumnType widest(Kind kind) {
        if (kind == Kind.TABLE_ID) {
            return new ColumnType(kind, "regclass", ColumnType.UNLIMITED, 0);
        }
        return of(
                KINDS.stream()
                        .filter(entry -> entry.getValue() == kind)
                        .findFirst()
                        .orElseThrow()
                        .getKey(),
                -1);
    }

    static @Nullable Object read(ResultSet result, int index, Kind kind) throws SQLException {
        Object value =
                switch (kind) {
                    case SMALLINT, INTEGER, BIGINT, TABLE_ID -> result.getLong(index);
                    case DECIMAL -> result.getBigDecimal(index);
                    case FLOAT -> result.getFloat(index);
                    case DOUBLE -> result.getDouble(index);
                    case BOOLEAN -> result.getBoolean(index);
                    case TEXT, PADDED_TEXT, JSON, UNSUPPORTED -> result.getString(index);
                    case BINARY -> result.getBytes(index);
                    case DATE -> result.getObject(index, LocalDate.class);
                    case TIME -> result.getObject(index, LocalTime.class);
                    case TIMESTAMP -> result.getObject(index, LocalDateTime.class);
                    case INSTANT -> result.getObject(index, OffsetDateTime.class);
                    case UUID -> result.getObject(index, UUID.class);
                };
        if (value == null || result.wasNull()) {
            return null;
        }
        if (value instanceof OffsetDateTime dateTime) {
            return dateTime.toInstant();
        }
        // That is the driver's stand-in for 24:00:00.
        if (value.equals(LocalTime.MAX)) {
            throw SqlFailures.unreadable(result, index, "24:00:00", kind);
        }
        try {
            return switch (kind) {
                case PADDED_TEXT -> ColumnType.unpadded((String) value);
                case JSON -> Json.toDocument(value);
                default -> value;
            };
        } catch (InvalidValueException e) {
            throw SqlFailures.unreadable(result, index, value, kind);
        }
    }

    /** The value as text that a cast to its type reads back exactly. */
    static String spell(Object value) {
        int infinity = infinity(value);
        if (infinity != 0) {
            return infinity > 0 ? "infinity" : "-infinity";
        }
        return value instanceof byte[] bytes ? "\\x" + HexFormat.of().formatHex(bytes) : value.toString();
    }

    /** The sign of a date or timestamp that stands for infinity, which pgjdbc reads as Java's extremes; else 0. */
    static int infinity(Object value) {
        long day =
                switch (value) {
                    case LocalDate date -> date.toEpochDay();
                    case LocalDateTime dateTime -> dateTime.toLocalDate().toEpochDay();
                    case Instant instant -> TimeUnit.SECONDS.toDays(instant.getEpochSecond());
                    default -> 0;
                };
        return Math.abs(day) > Integer.MAX_VALUE ? Long.signum(day) : 0;
    }
}
