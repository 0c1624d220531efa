package org.nifitpcdi.parquet;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.UUID;
import org.apache.nifi.serialization.record.DataType;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.BsonLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.EnumLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.JsonLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UnknownLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.Numbers;

/** How a column's stored values become record values: their type, and the exact conversion to it. */
record Decoding(DataType type, Decoder decoder) {
    private static final int REPLACEMENT = 0xFFFD;
    private static final long JULIAN_EPOCH_DAY = 2_440_588;
    private static final LocalDate FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15);
    private static final Instant FIRST_UNSHIFTED = Instant.parse("1900-01-01T00:00:00Z");

    /** Takes a boxed primitive or a {@link Binary}. The result is shared by all uses of a dictionary entry. */
    @FunctionalInterface
    interface Decoder {
        Object decode(Object stored) throws InvalidValueException;
    }

    /** Chooses the decoding, or throws an {@link IllegalArgumentException} for a type that records cannot hold. */
    static Decoding of(PrimitiveType column) {
        LogicalTypeAnnotation logical = column.getLogicalTypeAnnotation();
        return switch (logical) {
            case null -> plain(column.getPrimitiveTypeName());
            case UnknownLogicalTypeAnnotation ignored -> plain(column.getPrimitiveTypeName());
            case BsonLogicalTypeAnnotation ignored -> plain(column.getPrimitiveTypeName());
            case StringLogicalTypeAnnotation ignored -> text();
            case EnumLogicalTypeAnnotation ignored -> text();
            case JsonLogicalTypeAnnotation ignored -> text();
            case IntLogicalTypeAnnotation integer ->
                integer.isSigned() ? signed(integer.getBitWidth()) : unsigned(integer.getBitWidth());
            case DecimalLogicalTypeAnnotation decimal -> decimal(decimal.getPrecision(), decimal.getScale());
            case DateLogicalTypeAnnotation ignored ->
                as(RecordFieldType.DATE, stored -> LocalDate.ofEpochDay((Integer) stored));
            case TimeLogicalTypeAnnotation time -> time(TimeScale.of(time.getUnit()));
            case TimestampLogicalTypeAnnotation timestamp -> timestamp(timestamp);
            case UUIDLogicalTypeAnnotation ignored ->
                as(RecordFieldType.UUID, stored -> uuid(((Binary) stored).toByteBuffer()));
            default -> throw new IllegalArgumentException("type " + logical + " is not supported");
        };
    }

    /** Refuses the days and instants that Spark shifts when it writes in its old calendar. */
    Decoding modernOnly() {
        return new Decoding(type, stored -> {
            Object value = decoder.decode(stored);
            if ((value instanceof LocalDate day && day.isBefore(FIRST_GREGORIAN_DAY))
                    || (value instanceof Instant instant && instant.isBefore(FIRST_UNSHIFTED))) {
                throw new InvalidValueException(
                        value,
                        "was stored in Spark's old calendar, which shifts it: write the file again with the rebase mode CORRECTED");
            }
            return value;
        });
    }

    private static Decoding as(RecordFieldType type, Decoder decoder) {
        return new Decoding(type.getDataType(), decoder);
    }

    private static Decoding plain(PrimitiveTypeName primitive) {
        return switch (primitive) {
            case BOOLEAN -> as(RecordFieldType.BOOLEAN, stored -> stored);
            case INT32 -> as(RecordFieldType.INT, stored -> stored);
            case INT64 -> as(RecordFieldType.LONG, stored -> stored);
            case FLOAT -> as(RecordFieldType.FLOAT, stored -> stored);
            case DOUBLE -> as(RecordFieldType.DOUBLE, stored -> stored);
            case INT96 -> as(RecordFieldType.TIMESTAMP, stored -> int96(((Binary) stored).toByteBuffer()));
            case BINARY, FIXED_LEN_BYTE_ARRAY ->
                new Decoding(
                        RecordFieldType.ARRAY.getArrayDataType(RecordFieldType.BYTE.getDataType()),
                        stored -> ((Binary) stored).getBytes());
        };
    }

    static Decoding signed(int bits) {
        return switch (bits) {
            case Byte.SIZE ->
                as(RecordFieldType.BYTE, stored -> (byte) Numbers.toLong(stored, Byte.MIN_VALUE, Byte.MAX_VALUE));
            case Short.SIZE ->
                as(RecordFieldType.SHORT, stored -> (short) Numbers.toLong(stored, Short.MIN_VALUE, Short.MAX_VALUE));
            case Integer.SIZE -> plain(PrimitiveTypeName.INT32);
            default -> plain(PrimitiveTypeName.INT64);
        };
    }

    private static Decoding unsigned(int bits) {
        return switch (bits) {
            case Integer.SIZE -> as(RecordFieldType.LONG, stored -> Integer.toUnsignedLong((Integer) stored));
            // Not NiFi's BIGINT, which its Avro writer turns into text.
            case Long.SIZE ->
                new Decoding(
                        RecordFieldType.DECIMAL.getDecimalDataType(20, 0),
                        stored -> new BigDecimal(Long.toUnsignedString((Long) stored)));
            default -> signed(2 * bits);
        };
    }

    private static Decoding decimal(int precision, int scale) {
        return new Decoding(
                RecordFieldType.DECIMAL.getDecimalDataType(precision, scale),
                stored -> stored instanceof Binary bytes
                        ? new BigDecimal(new BigInteger(bytes.getBytes()), scale)
                        : BigDecimal.valueOf(((Number) stored).longValue(), scale));
    }

    private static Decoding text() {

        return as(RecordFieldType.STRING, stored -> {
            String text = ((Binary) stored).toStringUsingUTF8();
            // The strict decoder is much slower, and only this character can stand for a fault.
            if (text.indexOf(REPLACEMENT) >= 0) {
                try {
                    StandardCharsets.UTF_8.newDecoder().decode(((Binary) stored).toByteBuffer());
                } catch (CharacterCodingException e) {
                    throw new InvalidValueException(text, "is not UTF-8");
                }
            }
            return text;
        });
    }

    private static Decoding time(TimeScale scale) {
        return as(RecordFieldType.TIME, stored -> scale.time(((Number) stored).longValue()));
    }

    private static Decoding timestamp(TimestampLogicalTypeAnnotation logical) {
        TimeScale scale = TimeScale.of(logical.getUnit());
        return logical.isAdjustedToUTC()
                ? as(RecordFieldType.TIMESTAMP, stored -> scale.instant((Long) stored))
                : as(
                        RecordFieldType.TIMESTAMP,
                        stored -> LocalDateTime.ofInstant(scale.instant((Long) stored), ZoneOffset.UTC));
    }

    private static Instant int96(ByteBuffer bytes) {
        long nanoOfDay = bytes.order(ByteOrder.LITTLE_ENDIAN).getLong();
        return Instant.ofEpochSecond((bytes.getInt() - JULIAN_EPOCH_DAY) * 86_400, nanoOfDay);
    }

    private static UUID uuid(ByteBuffer bytes) {
        return new UUID(bytes.order(ByteOrder.BIG_ENDIAN).getLong(), bytes.getLong());
    }
}
