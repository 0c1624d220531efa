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
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Builds byte strings for a {@link Sorter}: first the parts that order them, then values for an {@link Unpacker}. The
 * format lasts no longer than the process.
 */
public final class Packer {
    private static final int FIXED_ROOM = 32;
    private static final int LONG_DIGITS = 18;

    private ByteBuffer buffer = ByteBuffer.allocate(1 << 10);
    private int orderBytes;

    /** Adds a part that sorts as the number does. */
    public void orderBy(long number) {
        reserve(Long.BYTES).putLong(number ^ Long.MIN_VALUE);
        orderBytes = buffer.position();
    }

    /** Adds a part that sorts as the number does. */
    public void orderBy(double number) {
        long bits = Double.doubleToLongBits(number);
        orderBy(bits < 0 ? bits ^ Long.MAX_VALUE : bits);
    }

    /** Adds a part that sorts by code point. */
    public void orderBy(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        // UTF-8 has no byte 255, so adding one to each frees zero to mark the end.
        for (int i = 0; i < bytes.length; i++) {
            bytes[i]++;
        }
        reserve(bytes.length).put(bytes).put((byte) 0);
        orderBytes = buffer.position();
    }

    /** Adds a part that sorts by its bytes. None may be the start of another, which holds for packed values. */
    public void orderBy(byte[] bytes) {
        reserve(bytes.length).put(bytes);
        orderBytes = buffer.position();
    }

    /** Adds a part for a key's value, which sorts much as an index does, and alike for equal values. */
    public void orderByKey(@Nullable Object value) {
        switch (Objects.requireNonNull(value)) {
            case Long number -> orderBy(number.longValue());
            case BigDecimal decimal -> orderBy(decimal.stripTrailingZeros().toPlainString());
            case byte[] bytes -> orderBy(HexFormat.of().formatHex(bytes));
            case Object other -> orderBy(other.toString());
        }
    }

    /** Adds a whole number, in fewer bytes the closer it is to zero. */
    public void number(long number) {
        reserve(0);
        long rest = (number << 1) ^ (number >> (Long.SIZE - 1));
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            buffer.put((byte) (rest | 0x80));
        }
        buffer.put((byte) rest);
    }

    /** Adds null, or a value of one of the classes that hold column values. */
    public void value(@Nullable Object value) {
        switch (value) {
            case null -> tag(Tag.NULL);
            case String text -> bytes(Tag.TEXT, text.getBytes(StandardCharsets.UTF_8));
            case Long number -> numbers(Tag.LONG, number);
            case BigDecimal decimal -> decimal(decimal);
            case Boolean flag -> tag(flag ? Tag.TRUE : Tag.FALSE);
            case Double number -> tag(Tag.DOUBLE).putDouble(number);
            case Float number -> tag(Tag.FLOAT).putFloat(number);
            case byte[] bytes -> bytes(Tag.BYTES, bytes);
            case UUID uuid ->
                tag(Tag.UUID).putLong(uuid.getMostSignificantBits()).putLong(uuid.getLeastSignificantBits());
            case Integer number -> numbers(Tag.INT, number);
            case Short number -> numbers(Tag.SHORT, number);
            case Byte number -> numbers(Tag.BYTE, number);
            case Character character -> numbers(Tag.CHAR, character);
            case BigInteger number -> bytes(Tag.BIG_INTEGER, number.toByteArray());
            default -> time(value);
        }
    }

    /** Gives the byte string, and starts the next. */
    public byte[] finish() {
        reserve(0).putInt(orderBytes);
        byte[] bytes = Arrays.copyOf(buffer.array(), buffer.position());
        buffer.clear();
        orderBytes = 0;
        return bytes;
    }

    @SuppressWarnings({"JavaUtilDate", "JavaLocalTimeGetNano"})
    private void time(Object value) {
        switch (value) {
            case LocalDate date -> numbers(Tag.DATE, date.toEpochDay());
            case LocalTime time -> numbers(Tag.TIME, time.toNanoOfDay());
            case LocalDateTime time ->
                numbers(
                        Tag.DATE_TIME,
                        time.toEpochSecond(ZoneOffset.UTC),
                        time.toLocalTime().getNano());
            case Instant instant -> numbers(Tag.INSTANT, instant.getEpochSecond(), instant.getNano());
            case Timestamp time -> numbers(Tag.SQL_TIMESTAMP, time.toInstant().getEpochSecond(), time.getNanos());
            case Time time -> numbers(Tag.SQL_TIME, time.getTime());
            case java.sql.Date date -> numbers(Tag.SQL_DATE, date.getTime());
            case java.util.Date date -> numbers(Tag.UTIL_DATE, date.getTime());
            case OffsetDateTime time ->
                bytes(Tag.OFFSET_DATE_TIME, time.toString().getBytes(StandardCharsets.UTF_8));
            case ZonedDateTime time ->
                bytes(Tag.ZONED_DATE_TIME, time.toString().getBytes(StandardCharsets.UTF_8));
            default ->
                throw new IllegalArgumentException(
                        "Cannot pack a " + value.getClass().getName());
        }
    }

    private void decimal(BigDecimal decimal) {
        if (decimal.precision() <= LONG_DIGITS) {
            numbers(
                    Tag.SMALL_DECIMAL,
                    decimal.scaleByPowerOfTen(decimal.scale()).longValue());
        } else {
            bytes(Tag.DECIMAL, decimal.unscaledValue().toByteArray());
        }
        number(decimal.scale());
    }

    private void numbers(Tag tag, long number) {
        tag(tag);
        number(number);
    }

    private void numbers(Tag tag, long first, long second) {
        numbers(tag, first);
        number(second);
    }

    private void bytes(Tag tag, byte[] bytes) {
        numbers(tag, bytes.length);
        reserve(bytes.length).put(bytes);
    }

    @SuppressWarnings("EnumOrdinal")
    private ByteBuffer tag(Tag tag) {
        return reserve(0).put((byte) tag.ordinal());
    }

    private ByteBuffer reserve(int bytes) {
        if (buffer.remaining() < bytes + FIXED_ROOM) {
            buffer = ByteBuffer.allocate(Math.addExact(2 * buffer.capacity(), bytes))
                    .put(buffer.flip());
        }
        return buffer;
    }
}
