package org.nifitpcdi.database;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Rows in the binary format of PostgreSQL's {@code COPY}, in which no value needs escaping or parsing. */
final class PostgresCopyBuffer {
    private static final byte[] SIGNATURE = "PGCOPY\n\377\r\n\0".getBytes(StandardCharsets.ISO_8859_1);
    private static final LocalDateTime EPOCH = LocalDateTime.of(2000, 1, 1, 0, 0);
    private static final long EPOCH_DAY = EPOCH.toLocalDate().toEpochDay();
    private static final long EPOCH_SECOND = EPOCH.toEpochSecond(ZoneOffset.UTC);
    private static final int BASE = 10_000;
    private static final int BASE_DIGITS = 4;
    private static final int LONG_DIGITS = 18;
    private static final short NEGATIVE = 0x4000;
    private static final int FIXED_ROOM = 32;

    private ByteBuffer buffer = ByteBuffer.allocate(1 << 12);
    private short[] groups = new short[8];

    /** Writes one value that is not null, with its length. */
    @FunctionalInterface
    interface Encoder {
        void write(Object value);
    }

    Encoder encoder(ColumnType type) {
        return switch (type.kind()) {
            case SMALLINT -> value -> buffer.putInt(Short.BYTES).putShort(((Long) value).shortValue());
            case INTEGER, TABLE_ID -> value -> buffer.putInt(Integer.BYTES).putInt(((Long) value).intValue());
            case BIGINT -> value -> eight((Long) value);
            case DECIMAL -> value -> decimal((BigDecimal) value);
            case FLOAT -> value -> buffer.putInt(Float.BYTES).putFloat((Float) value);
            case DOUBLE -> value -> buffer.putInt(Double.BYTES).putDouble((Double) value);
            case BOOLEAN -> value -> buffer.putInt(1).put((byte) ((Boolean) value ? 1 : 0));
            case TEXT, PADDED_TEXT -> value -> bytes(((String) value).getBytes(StandardCharsets.UTF_8));
            case BINARY -> value -> bytes((byte[]) value);
            case DATE -> value -> date((LocalDate) value);
            case TIME -> value -> eight(TimeUnit.NANOSECONDS.toMicros(((LocalTime) value).toNanoOfDay()));
            case TIMESTAMP -> value -> timestamp(((LocalDateTime) value).toInstant(ZoneOffset.UTC));
            case INSTANT -> value -> timestamp((Instant) value);
            case UUID -> value -> uuid((UUID) value);
            case JSON -> {
                String version = type.sqlName().equals("jsonb") ? "\1" : "";
                yield value -> bytes((version + value).getBytes(StandardCharsets.UTF_8));
            }
            case UNSUPPORTED -> throw new IllegalStateException("No encoder for an unsupported type");
        };
    }

    /** Discards what the buffer holds, and starts a new stream. */
    void header() {
        buffer.clear().put(SIGNATURE).putInt(0).putInt(0);
    }

    void row(Encoder[] encoders, @Nullable Object[] values) {
        reserve(FIXED_ROOM);
        buffer.putShort((short) encoders.length);
        for (int i = 0; i < encoders.length; i++) {
            reserve(FIXED_ROOM);
            Object value = values[i];
            if (value == null) {
                buffer.putInt(-1);
            } else {
                encoders[i].write(value);
            }
        }
    }

    void trailer() {
        reserve(Short.BYTES);
        buffer.putShort((short) -1);
    }

    int size() {
        return buffer.position();
    }

    /** Holds the bytes from index 0 to {@link #size()}. */
    byte[] array() {
        return buffer.array();
    }

    void clear() {
        buffer.clear();
    }

    private void reserve(int bytes) {
        if (buffer.remaining() < bytes) {
            buffer = ByteBuffer.allocate(Math.max(2 * buffer.capacity(), Math.addExact(size(), bytes)))
                    .put(buffer.flip());
        }
    }

    private void eight(long value) {
        buffer.putInt(Long.BYTES).putLong(value);
    }

    private void bytes(byte[] bytes) {
        reserve(Integer.BYTES + bytes.length);
        buffer.putInt(bytes.length).put(bytes);
    }

    /** The extremes of the integer mean infinity, here and in {@link #timestamp}. */
    private void date(LocalDate date) {
        buffer.putInt(Integer.BYTES)
                .putInt(Math.clamp(date.toEpochDay() - EPOCH_DAY, Integer.MIN_VALUE, Integer.MAX_VALUE));
    }

    private void timestamp(Instant instant) {
        long micros = TimeUnit.SECONDS.toMicros(instant.getEpochSecond() - EPOCH_SECOND);
        boolean infinite = micros == Long.MAX_VALUE || micros == Long.MIN_VALUE;
        eight(infinite ? micros : micros + TimeUnit.NANOSECONDS.toMicros(instant.getNano()));
    }

    private void uuid(UUID uuid) {
        buffer.putInt(2 * Long.BYTES).putLong(uuid.getMostSignificantBits()).putLong(uuid.getLeastSignificantBits());
    }

    /** A numeric is groups of four digits, aligned on the decimal point, with the first group's power of 10,000. */
    private void decimal(BigDecimal value) {
        int scale = Math.max(value.scale(), 0);
        int fractionGroups = Math.ceilDiv(scale, BASE_DIGITS);
        int count = split(value.abs().movePointRight(fractionGroups * BASE_DIGITS));
        int length = (4 + count) * Short.BYTES;
        reserve(Integer.BYTES + length);
        buffer.putInt(length)
                .putShort((short) count)
                .putShort((short) (count - fractionGroups - 1))
                .putShort(value.signum() < 0 ? NEGATIVE : 0)
                .putShort((short) scale);
        for (int i = count - 1; i >= 0; i--) {
            buffer.putShort(groups[i]);
        }
    }

    /** Fills {@link #groups} from a whole number, lowest group first, and gives their count. */
    private int split(BigDecimal whole) {
        int count = 0;
        if (whole.precision() <= LONG_DIGITS) {
            for (long rest = whole.longValue(); rest != 0; rest /= BASE) {
                groups[count++] = (short) (rest % BASE);
            }
            return count;
        }
        String digits = whole.toPlainString();
        groups = new short[digits.length()];
        for (int end = digits.length(); end > 0; end -= BASE_DIGITS) {
            groups[count++] = (short) Integer.parseInt(digits, Math.max(end - BASE_DIGITS, 0), end, 10);
        }
        return count;
    }
}
