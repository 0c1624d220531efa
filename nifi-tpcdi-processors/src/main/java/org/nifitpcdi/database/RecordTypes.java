package org.nifitpcdi.database;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.UUID;
import org.apache.nifi.serialization.record.DataType;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.Texts;

/** Column types and values as NiFi's records hold them. */
public final class RecordTypes {
    private RecordTypes() {}

    /** A decimal with no fixed scale is text, since writers round a decimal field to its declared scale. */
    public static DataType dataType(ColumnType type) {
        return switch (type.kind()) {
            case SMALLINT, INTEGER, BIGINT, TABLE_ID -> RecordFieldType.LONG.getDataType();
            case DECIMAL ->
                isText(type)
                        ? RecordFieldType.STRING.getDataType()
                        : RecordFieldType.DECIMAL.getDecimalDataType(type.size(), type.scale());
            case FLOAT -> RecordFieldType.FLOAT.getDataType();
            case DOUBLE -> RecordFieldType.DOUBLE.getDataType();
            case BOOLEAN -> RecordFieldType.BOOLEAN.getDataType();
            case BINARY -> RecordFieldType.ARRAY.getArrayDataType(RecordFieldType.BYTE.getDataType());
            case TEXT, PADDED_TEXT, DATE, TIME, TIMESTAMP, INSTANT, UUID, JSON, UNSUPPORTED ->
                RecordFieldType.STRING.getDataType();
        };
    }

    /**
     * Dates, times and timestamps become ISO 8601 text. NiFi's own types for them pass through the JVM's zone, and
     * its writers drop their microseconds.
     */
    public static @Nullable Object value(ColumnType type, @Nullable Object value) {
        return switch (value) {
            case null -> null;
            case BigDecimal decimal -> isText(type) ? decimal.toPlainString() : decimal;
            case byte[] bytes -> Texts.boxed(bytes);
            case LocalDate date -> date.toString();
            case LocalTime time -> DateTimeFormatter.ISO_LOCAL_TIME.format(time);
            case LocalDateTime dateTime -> DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(dateTime);
            case Instant instant -> instant.toString();
            case UUID uuid -> uuid.toString();
            default -> value;
        };
    }

    private static boolean isText(ColumnType decimal) {
        return decimal.size() == ColumnType.UNLIMITED || decimal.scale() < 0 || decimal.scale() > decimal.size();
    }
}
