package org.nifitpcdi.spark;

import static java.util.Collections.singletonMap;
import static org.nifitpcdi.spark.Sample.of;

import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.nifi.serialization.RecordSetWriter;
import org.apache.nifi.serialization.SimpleRecordSchema;
import org.apache.nifi.serialization.record.DataType;
import org.apache.nifi.serialization.record.MapRecord;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.apache.nifi.serialization.record.RecordSchema;
import org.apache.nifi.serialization.record.RecordSet;
import org.apache.nifi.util.NoOpProcessor;
import org.apache.nifi.util.TestRunner;
import org.apache.nifi.util.TestRunners;
import org.nifitpcdi.parquet.DirectParquetWriter;

/** A column of each type, with both extremes, two awkward values and a null. */
final class Samples {
    private static final RecordSchema POINT = new SimpleRecordSchema(
            List.of(new RecordField("x", type("INT")), new RecordField("tags", arrayOf(type("STRING")))));
    private static final DataType POINT_TYPE = RecordFieldType.RECORD.getRecordDataType(POINT);
    private static final String POINT_IN_SPARK = "struct<x: int, tags: array<string>>";
    private static final String ID = "f0000000-0000-4000-8000-000000000001";

    /** The types that both sides have. 2024-03-10T02:30 does not occur in the tests' zone, and 11-03T01:30 twice. */
    static final List<Sample> SHARED = List.of(
            of("boolean", type("BOOLEAN"), "boolean", false, true, true, false, null),
            of("byte", type("BYTE"), "tinyint", Byte.MIN_VALUE, Byte.MAX_VALUE, (byte) 0, (byte) -1, null),
            of("short", type("SHORT"), "smallint", Short.MIN_VALUE, Short.MAX_VALUE, (short) 0, (short) -1, null),
            of("int", type("INT"), "int", Integer.MIN_VALUE, Integer.MAX_VALUE, 0, -1, null),
            of("long", type("LONG"), "bigint", Long.MIN_VALUE, Long.MAX_VALUE, 0L, -1L, null),
            of("float", type("FLOAT"), "float", Float.NEGATIVE_INFINITY, Float.MAX_VALUE, -0f, Float.NaN, null),
            of("double", type("DOUBLE"), "double", Double.MIN_VALUE, Double.MAX_VALUE, -0d, Double.NaN, null),
            decimals(9, 2),
            decimals(15, 2),
            decimals(18, 0),
            decimals(38, 18),
            of("string", type("STRING"), "string", "", "x".repeat(70_000), "İı 😀", "a\0b\n", null),
            of(
                    "bytes",
                    RecordFieldType.ARRAY.getArrayDataType(type("BYTE")),
                    "binary",
                    new byte[0],
                    new byte[] {-1, 0},
                    new byte[] {0},
                    null,
                    null),
            parsed("date", "DATE", "date", LocalDate::parse, "0001-01-01 9999-12-31 1582-10-10 1969-12-31"),
            parsed(
                    "wall clock",
                    "TIMESTAMP",
                    "timestamp_ntz",
                    LocalDateTime::parse,
                    "0001-01-01T00:00 9999-12-31T23:59:59.999999 2024-03-10T02:30 1969-12-31T23:59:59.999999"),
            parsed(
                    "instant",
                    "TIMESTAMP",
                    "timestamp",
                    Instant::parse,
                    "0001-01-01T00:00:00Z 9999-12-31T23:59:59.999999Z 2024-11-03T06:30:00Z 1969-12-31T23:59:59.999999Z"),
            of("record", POINT_TYPE, POINT_IN_SPARK, point(1, "a", null), point(null), point(2), point(3, ""), null),
            of(
                    "lists",
                    arrayOf(arrayOf(type("LONG"))),
                    "array<array<bigint>>",
                    list(),
                    list(list(1L, null), list(), null),
                    list((Object) null),
                    list((Object) list()),
                    null),
            of(
                    "records",
                    arrayOf(POINT_TYPE),
                    "array<" + POINT_IN_SPARK + ">",
                    list(),
                    list(point(1, "a", "b"), null),
                    list(point(null)),
                    null,
                    null),
            of(
                    "map",
                    RecordFieldType.MAP.getMapDataType(POINT_TYPE, true),
                    "map<string, " + POINT_IN_SPARK + ">",
                    Map.of(),
                    Map.of("b", point(1, "a"), "", point(2)),
                    singletonMap("é", null),
                    null,
                    null));

    /** The types that Spark lacks. */
    static final List<Sample> FOREIGN = List.of(
            of("uint8", type("SHORT"), "smallint", (short) 0, (short) 255, null),
            of("uint16", type("INT"), "int", 0, 65_535, null),
            of("uint32", type("LONG"), "bigint", 0L, 4_294_967_295L, null),
            of(
                    "uint64",
                    decimal(20, 0),
                    "decimal(20,0)",
                    BigDecimal.ZERO,
                    new BigDecimal("18446744073709551615"),
                    null),
            of("bigint", type("BIGINT"), "decimal(38,0)", BigInteger.ZERO, BigInteger.TEN.pow(37), null)
                    .readAs(BigDecimal.ZERO, BigDecimal.TEN.pow(37), null),
            of("char", type("CHAR"), "string", 'a', 'é', null).readAs("a", "é", null),
            of("enum", RecordFieldType.ENUM.getEnumDataType(List.of("ON", "OFF")), "string", "ON", "OFF", null),
            of("uuid", type("UUID"), "string", UUID.fromString(ID), null, null).readAs(ID, null, null),
            of("time", type("TIME"), "string", LocalTime.MIDNIGHT, LocalTime.parse("23:59:59.999999"), null)
                    .readAs("00:00:00", "23:59:59.999999", null),
            of("uuids", arrayOf(type("UUID")), "array<string>", list(UUID.fromString(ID)), list(), null)
                    .readAs(list(ID), list(), null));

    private Samples() {}

    static DataType type(String name) {
        return RecordFieldType.valueOf(name).getDataType();
    }

    static DataType decimal(int precision, int scale) {
        return RecordFieldType.DECIMAL.getDecimalDataType(precision, scale);
    }

    static RecordSchema schema(List<Sample> samples) {
        return new SimpleRecordSchema(samples.stream()
                .map(sample -> new RecordField(sample.name(), sample.type()))
                .toList());
    }

    /** Writes the columns with a DirectParquetWriter that has these properties. */
    static Path write(Path folder, List<Sample> samples, Map<String, String> properties) throws Exception {
        TestRunner runner = TestRunners.newTestRunner(NoOpProcessor.class);
        DirectParquetWriter service = new DirectParquetWriter();
        runner.addControllerService("writer", service, properties);
        runner.enableControllerService(service);
        RecordSchema schema = schema(samples);
        Record[] records = IntStream.range(0, samples.getFirst().values().size())
                .mapToObj(i -> record(
                        schema,
                        samples.stream().map(sample -> sample.values().get(i)).toArray()))
                .toArray(Record[]::new);
        Path file = folder.resolve("ours.parquet");
        try (OutputStream out = Files.newOutputStream(file);
                RecordSetWriter writer = service.createWriter(null, schema, out, Map.of())) {
            writer.write(RecordSet.of(schema, records));
        }
        return file;
    }

    private static DataType arrayOf(DataType element) {
        return RecordFieldType.ARRAY.getArrayDataType(element, true);
    }

    private static Object[] list(Object... items) {
        return items;
    }

    private static Record point(Integer x, String... tags) {
        return record(POINT, x, tags);
    }

    private static Record record(RecordSchema schema, Object... values) {
        Map<String, Object> fields = new HashMap<>();
        IntStream.range(0, values.length)
                .forEach(i -> fields.put(schema.getField(i).getFieldName(), values[i]));
        return new MapRecord(schema, fields);
    }

    private static Sample decimals(int precision, int scale) {
        BigDecimal max = new BigDecimal(new BigInteger("9".repeat(precision)), scale);
        return of(
                "decimal" + precision,
                decimal(precision, scale),
                "decimal(" + precision + "," + scale + ")",
                max.negate(),
                max,
                BigDecimal.valueOf(0, scale),
                BigDecimal.valueOf(-1, scale),
                null);
    }

    private static Sample parsed(
            String name, String type, String sparkType, Function<String, Object> parser, String texts) {
        Object[] values = Arrays.stream(texts.split(" ")).map(parser).toArray();
        return of(name, type(type), sparkType, Arrays.copyOf(values, values.length + 1));
    }
}
