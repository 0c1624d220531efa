package org.nifitpcdi.database;

import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.Json;
import org.nifitpcdi.record.Numbers;
import org.nifitpcdi.record.Texts;
import org.nifitpcdi.record.Times;

/**
 * Binds and reads MySQL's values. Dates and times travel as text in a session that is in UTC, so none of the driver's
 * options for zones and zero dates touches them.
 */
final class MySqlValues {
    private MySqlValues() {}

    static void bind(PreparedStatement statement, int index, @Nullable Object value) throws SQLException {
        switch (value) {
            case null -> statement.setNull(index, Types.NULL);
            case String text -> statement.setString(index, text);
            case Long number -> statement.setLong(index, number);
            case Integer number -> statement.setLong(index, number);
            case Boolean flag -> statement.setLong(index, flag ? 1 : 0);
            case BigDecimal decimal -> statement.setBigDecimal(index, decimal);
            case byte[] bytes -> statement.setBytes(index, bytes);
            default -> statement.setString(index, spell(value));
        }
    }

    /** The value as text that the server reads back exactly; bytes in hexadecimal. */
    static String spell(Object value) {
        return switch (value) {
            case Boolean flag -> flag ? "1" : "0";
            case BigDecimal decimal -> decimal.toPlainString();
            // The server reads a double first, and the largest float's shortest spelling is too large as one.
            case Float single -> Double.toString(single.doubleValue());
            case byte[] bytes -> HexFormat.of().formatHex(bytes);
            case Instant instant ->
                LocalDateTime.ofInstant(instant, ZoneOffset.UTC).toString();
            default -> value.toString();
        };
    }

    /** What to select in order to {@link #read} a column in full. */
    static String readable(String column, Kind kind) {
        return switch (kind) {
            // As text, a float has only six digits.
            case FLOAT -> "(" + column + " + 0e0)";
            // Some drivers drop the sign of a time between -1 and 0 hours, and all are slow to parse and spell a date.
            case TIME, DATE, TIMESTAMP, INSTANT -> "CAST(" + column + " AS CHAR)";
            default -> column;
        };
    }

    static @Nullable Object read(ResultSet result, int index, Kind kind) throws SQLException {
        Object value =
                switch (kind) {
                    case SMALLINT, INTEGER, BIGINT, TABLE_ID, BOOLEAN -> result.getLong(index);
                    case DECIMAL -> result.getBigDecimal(index);
                    case FLOAT -> (float) result.getDouble(index);
                    case DOUBLE -> result.getDouble(index);
                    case BINARY -> result.getBytes(index);
                    default -> result.getString(index);
                };
        if (value == null || result.wasNull()) {
            return null;
        }
        try {
            return switch (kind) {
                case BOOLEAN -> Numbers.toLong(value, 0, 1) == 1;
                case DATE -> Times.toDate(value, ZoneOffset.UTC);
                case TIME -> Times.toTime(value);
                case TIMESTAMP -> Times.toDateTime(value, ZoneOffset.UTC);
                case INSTANT -> Times.toInstant(value, ZoneOffset.UTC);
                case UUID -> Texts.toUuid(value);
                case JSON -> Json.toDocument(value);
                default -> value;
            };
        } catch (InvalidValueException e) {
            throw SqlFailures.unreadable(result, index, value, kind);
        }
    }
}
