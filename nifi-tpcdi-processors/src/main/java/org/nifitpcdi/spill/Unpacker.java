package org.nifitpcdi.spill;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads the numbers and values that a {@link Packer} was given, in the same order. */
public final class Unpacker {
    private static final Tag[] TAGS = Tag.values();

    private final byte[] packed;
    private final ByteBuffer buffer;

    public Unpacker(byte[] packed) {
        this.packed = packed;
        buffer = ByteBuffer.wrap(packed);
        buffer.position(buffer.getInt(packed.length - Integer.BYTES));
    }

    public long number() {
        long bits = 0;
        int shift = 0;
        byte next;
        do {
            next = buffer.get();
            bits |= (next & 0x7FL) << shift;
            shift += 7;
        } while (next < 0);
        return (bits >>> 1) ^ -(bits & 1);
    }

    public @Nullable Object value() {
        return switch (TAGS[buffer.get()]) {
            case NULL -> null;
            case LONG -> number();
            case TEXT -> text();
            case SMALL_DECIMAL -> BigDecimal.valueOf(number(), (int) number());
            case DECIMAL -> new BigDecimal(new BigInteger(bytes()), (int) number());
            case FLOAT -> buffer.getFloat();
            case DOUBLE -> buffer.getDouble();
            case TRUE -> true;
            case FALSE -> false;
            case BYTES -> bytes();
            case DATE -> LocalDate.ofEpochDay(number());
            case TIME -> LocalTime.ofNanoOfDay(number());
            case DATE_TIME -> LocalDateTime.ofEpochSecond(number(), (int) number(), ZoneOffset.UTC);
            case INSTANT -> Instant.ofEpochSecond(number(), number());
            case UUID -> new UUID(buffer.getLong(), buffer.getLong());
            case INT -> (int) number();
            case SHORT -> (short) number();
            case BYTE -> (byte) number();
            case CHAR -> (char) number();
            case BIG_INTEGER -> new BigInteger(bytes());
            case SQL_DATE -> new java.sql.Date(number());
            case SQL_TIME -> new Time(number());
            case SQL_TIMESTAMP -> Timestamp.from(Instant.ofEpochSecond(number(), number()));
            case UTIL_DATE -> java.util.Date.from(Instant.ofEpochMilli(number()));
            case OFFSET_DATE_TIME -> OffsetDateTime.parse(text());
            case ZONED_DATE_TIME -> ZonedDateTime.parse(text());
        };
    }

    /** The next so many values. */
    public @Nullable Object[] values(int count) {
        @Nullable Object[] values = new Object[count];
        for (int i = 0; i < count; i++) {
            values[i] = value();
        }
        return values;
    }

    private String text() {
        int length = (int) number();
        String text = new String(packed, buffer.position(), length, StandardCharsets.UTF_8);
        buffer.position(buffer.position() + length);
        return text;
    }

    private byte[] bytes() {
        byte[] bytes = new byte[(int) number()];
        buffer.get(bytes);
        return bytes;
    }
}
