package org.nifitpcdi.parquet;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.nifi.serialization.record.DataType;
import org.apache.nifi.serialization.record.type.DecimalDataType;
import org.apache.nifi.serialization.record.type.EnumDataType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.ColumnType;
import org.nifitpcdi.database.Kind;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.Names;
import org.nifitpcdi.record.Numbers;
import org.nifitpcdi.record.Texts;
import org.nifitpcdi.record.Times;

/** Chooses the encoding for a record type or for a type's name. No encoding rounds or cuts a value. */
final class Encodings {
    private static final Pattern DECIMAL = Pattern.compile("decimal *\\( *([1-9]\\d{0,2}) *, *(\\d{1,3}) *\\)");
    private static final int INT32_DIGITS = 9;
    private static final int INT64_DIGITS = 18;
    /** The widest decimal that DuckDB and Spark have. */
    private static final int PORTABLE_DIGITS = 38;

    private static final Encoding BOOLEAN =
            new Encoding(PrimitiveTypeName.BOOLEAN, null, (value, column) -> column.add(Numbers.toBoolean(value)));
    private static final Encoding FLOAT = new Encoding(
            PrimitiveTypeName.FLOAT,
            null,
            (value, column) -> column.add(
                    value instanceof Float number
                            ? number
                            : unrounded(Numbers.toFloat(value), value).floatValue()));
    private static final Encoding DOUBLE = new Encoding(
            PrimitiveTypeName.DOUBLE,
            null,
            (value, column) -> column.add(
                    value instanceof Double number
                            ? number
                            : unrounded(Numbers.toDouble(value), value).doubleValue()));
    private static final Encoding UUID_BYTES = new Encoding(
            PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY,
            16,
            LogicalTypeAnnotation.uuidType(),
            (value, column) -> column.add(bytes(Texts.toUuid(value))));
    private static final Encoding UUID_TEXT = new Encoding(
            PrimitiveTypeName.BINARY,
            LogicalTypeAnnotation.stringType(),
            (value, column) -> column.add(utf8(Texts.toUuid(value).toString())));
    private static final Encoding TIME_TEXT = new Encoding(
            PrimitiveTypeName.BINARY,
            LogicalTypeAnnotation.stringType(),
            (value, column) -> column.add(utf8(DateTimeFormatter.ISO_LOCAL_TIME.format(Times.toTime(value)))));
    static final Encoding BINARY = new Encoding(
            PrimitiveTypeName.BINARY,
            null,
            (value, column) -> column.add(Texts.toBytes(value).clone()));
    static final Encoding STRING = new Encoding(
            PrimitiveTypeName.BINARY,
            LogicalTypeAnnotation.stringType(),
            (value, column) -> column.add(utf8(Texts.toText(value))));

    private final TimeScale timeScale;
    private final ZoneId zone;

    Encodings(TimeScale timeScale, ZoneId zone) {
        this.timeScale = timeScale;
        this.zone = zone;
    }

    /** The encoding for a type that holds single values. */
    Encoding of(DataType type, WriterSettings settings) {
        return switch (type.getFieldType()) {
            case BOOLEAN -> BOOLEAN;
            case BYTE -> signed(Byte.SIZE);
            case SHORT -> signed(Short.SIZE);
            case INT -> signed(Integer.SIZE);
            case LONG -> signed(Long.SIZE);
            case BIGINT, DECIMAL -> decimal(Digits.of(type));
            case FLOAT -> FLOAT;
            case DOUBLE -> DOUBLE;
            case DATE -> date();
            case TIME -> settings.uuidsAndTimesAsText() ? TIME_TEXT : time();
            case TIMESTAMP -> settings.instants() ? instant() : wallClock();
            case UUID -> settings.uuidsAndTimesAsText() ? UUID_TEXT : UUID_BYTES;
            case ENUM ->
                type instanceof EnumDataType symbols && symbols.getEnums() != null
                        ? symbol(symbols.getEnums())
                        : STRING;
            case STRING, CHAR -> STRING;
            case RECORD, ARRAY, MAP, CHOICE ->
                throw new IllegalArgumentException("type " + type + " does not say what it holds");
        };
    }

    /** The encoding for a type as a user names it. */
    Encoding named(String name) {
        String folded = Names.fold(name);
        Matcher decimal = DECIMAL.matcher(folded);
        if (decimal.matches()) {
            int precision = Integer.parseInt(decimal.group(1));
            int scale = Integer.parseInt(decimal.group(2));
            if (scale <= precision) {
                return decimal(new Digits(precision - scale, scale));
            }
        }
        return switch (folded) {
            case "boolean" -> BOOLEAN;
            case "int8", "int16", "int32", "int64" -> signed(Integer.parseInt(folded.substring("int".length())));
            case "uint8", "uint16", "uint32" -> unsigned(Integer.parseInt(folded.substring("uint".length())));
            case "uint64" ->
                new Encoding(
                        PrimitiveTypeName.INT64,
                        LogicalTypeAnnotation.intType(Long.SIZE, false),
                        (value, column) -> column.add(unsignedLong(value)));
            case "float" -> FLOAT;
            case "double" -> DOUBLE;
            case "date" -> date();
            case "time" -> time();
            case "timestamp" -> wallClock();
            case "instant" -> instant();
            case "uuid" -> UUID_BYTES;
            case "string" -> STRING;
            default ->
                throw new IllegalArgumentException(
                        "[" + name + "] is not a type: use boolean, int8 to int64, uint8 to uint64,"
                                + " float, double, decimal(precision,scale), date, time, timestamp, instant, uuid or string");
        };
    }

    /** The digits that an exact number has before and after its point. */
    record Digits(int whole, int fraction) {
        static Digits of(DataType type) {
            if (type instanceof DecimalDataType decimal && decimal.getPrecision() > 0) {
                // Inference gives 0.001 a precision of 1 and a scale of 3, and 1E+3 a negative scale.
                return new Digits(
                        Math.max(0, decimal.getPrecision() - decimal.getScale()), Math.max(0, decimal.getScale()));
            }
            return switch (type.getFieldType()) {
                case BYTE -> new Digits(3, 0);
                case SHORT -> new Digits(5, 0);
                case INT -> new Digits(10, 0);
                case LONG -> new Digits(19, 0);
                case BIGINT -> new Digits(PORTABLE_DIGITS, 0);
                default -> new Digits(PORTABLE_DIGITS - INT64_DIGITS, INT64_DIGITS);
            };
        }

        Digits widen(Digits other) {
            return new Digits(Math.max(whole, other.whole), Math.max(fraction, other.fraction));
        }

        int precision() {
            return whole + fraction;
        }
    }

    private static Encoding signed(int bits) {
        if (bits == Long.SIZE) {
            return new Encoding(
                    PrimitiveTypeName.INT64,
                    null,
                    (value, column) -> column.add(Numbers.toLong(value, Long.MIN_VALUE, Long.MAX_VALUE)));
        }
        long limit = 1L << (bits - 1);
        return int32(bits == Integer.SIZE ? null : LogicalTypeAnnotation.intType(bits, true), -limit, limit - 1);
    }

    private static Encoding unsigned(int bits) {
        return int32(LogicalTypeAnnotation.intType(bits, false), 0, (1L << bits) - 1);
    }

    private static Encoding int32(@Nullable LogicalTypeAnnotation logical, long min, long max) {
        return new Encoding(
                PrimitiveTypeName.INT32, logical, (value, column) -> column.add((int) Numbers.toLong(value, min, max)));
    }

    private static long unsignedLong(Object value) throws InvalidValueException {
        BigDecimal number = Numbers.toDecimal(value);
        BigInteger whole = number.toBigInteger();
        if (whole.signum() < 0 || whole.bitLength() > Long.SIZE || number.compareTo(new BigDecimal(whole)) != 0) {
            throw new InvalidValueException(value, "is not a whole number from 0 to " + Long.toUnsignedString(-1));
        }
        return whole.longValue();
    }

    private Encoding decimal(Digits digits) {
        int precision = digits.precision();
        int scale = digits.fraction();
        LogicalTypeAnnotation logical = LogicalTypeAnnotation.decimalType(scale, precision);
        ColumnType.Converter fit = new ColumnType(Kind.DECIMAL, "decimal", precision, scale).converter(zone);
        if (precision <= INT32_DIGITS) {
            return new Encoding(
                    PrimitiveTypeName.INT32,
                    logical,
                    (value, column) -> column.add((int) unscaled(fit.convert(value), scale)));
        }
        if (precision <= INT64_DIGITS) {
            return new Encoding(
                    PrimitiveTypeName.INT64,
                    logical,
                    (value, column) -> column.add(unscaled(fit.convert(value), scale)));
        }
        int length = BigInteger.TEN.pow(precision).bitLength() / Byte.SIZE + 1;
        return new Encoding(
                PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY,
                length,
                logical,
                (value, column) -> column.add(padded(((BigDecimal) fit.convert(value)).unscaledValue(), length)));
    }

    /** Faster than {@link BigDecimal#unscaledValue()}, which builds a BigInteger. */
    static long unscaled(Object decimal, int scale) {
        return ((BigDecimal) decimal).scaleByPowerOfTen(scale).longValue();
    }

    private static byte[] padded(BigInteger number, int length) {
        byte[] shortest = number.toByteArray();
        byte[] bytes = new byte[length];
        Arrays.fill(bytes, (byte) (number.signum() < 0 ? -1 : 0));
        System.arraycopy(shortest, 0, bytes, length - shortest.length, shortest.length);
        return bytes;
    }

    /** A floating-point number stands for a value if it equals it, or prints as it. */
    private static Number unrounded(Number nearest, Object value) throws InvalidValueException {
        if (Double.isFinite(nearest.doubleValue())) {
            BigDecimal exact = Numbers.toDecimal(value);
            if (exact.compareTo(Numbers.toDecimal(nearest)) != 0
                    && exact.compareTo(new BigDecimal(nearest.doubleValue())) != 0) {
                throw new InvalidValueException(
                        value, "would be rounded to " + nearest + ": give the column a decimal type");
            }
        }
        return nearest;
    }

    private Encoding date() {
        ColumnType.Converter fit = temporal(Kind.DATE);
        return new Encoding(
                PrimitiveTypeName.INT32,
                LogicalTypeAnnotation.dateType(),
                (value, column) -> column.add((int) ((LocalDate) fit.convert(value)).toEpochDay()));
    }

    private Encoding time() {
        ColumnType.Converter fit = temporal(Kind.TIME);
        LogicalTypeAnnotation logical = LogicalTypeAnnotation.timeType(false, timeScale.unit());
        return timeScale == TimeScale.MILLISECONDS
                ? new Encoding(
                        PrimitiveTypeName.INT32,
                        logical,
                        (value, column) -> column.add((int) timeScale.ticks((LocalTime) fit.convert(value))))
                : new Encoding(
                        PrimitiveTypeName.INT64,
                        logical,
                        (value, column) -> column.add(timeScale.ticks((LocalTime) fit.convert(value))));
    }

    private Encoding wallClock() {
        ColumnType.Converter fit = temporal(Kind.TIMESTAMP);
        return new Encoding(
                PrimitiveTypeName.INT64,
                LogicalTypeAnnotation.timestampType(false, timeScale.unit()),
                (value, column) ->
                        column.add(timeScale.ticks(((LocalDateTime) fit.convert(value)).toInstant(ZoneOffset.UTC))));
    }

    private Encoding instant() {
        ColumnType.Converter fit = temporal(Kind.INSTANT);
        return new Encoding(
                PrimitiveTypeName.INT64,
                LogicalTypeAnnotation.timestampType(true, timeScale.unit()),
                (value, column) -> column.add(timeScale.ticks((Instant) fit.convert(value))));
    }

    private ColumnType.Converter temporal(Kind kind) {
        return new ColumnType(kind, Names.fold(kind.name()), timeScale.digits(), 0).converter(zone);
    }

    private static Encoding symbol(List<String> symbols) {
        Set<String> known = Set.copyOf(symbols);
        return new Encoding(PrimitiveTypeName.BINARY, LogicalTypeAnnotation.enumType(), (value, column) -> {
            String symbol = Texts.toText(value);
            if (!known.contains(symbol)) {
                throw new InvalidValueException(value, "is not one of " + symbols);
            }
            column.add(utf8(symbol));
        });
    }

    private static byte[] bytes(UUID uuid) {
        return ByteBuffer.allocate(16)
                .putLong(uuid.getMostSignificantBits())
                .putLong(uuid.getLeastSignificantBits())
                .array();
    }

    private static byte[] utf8(String text) throws InvalidValueException {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        // getBytes puts a question mark for what it cannot encode.
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i))) {
                if (!StandardCharsets.UTF_8.newEncoder().canEncode(text)) {
                    throw new InvalidValueException(text, "holds half a surrogate pair, which is not text");
                }
                break;
            }
        }
        return bytes;
    }
}
