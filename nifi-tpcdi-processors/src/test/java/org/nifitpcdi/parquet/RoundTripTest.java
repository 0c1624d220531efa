package org.nifitpcdi.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.nifitpcdi.parquet.Fixtures.arrayOf;
import static org.nifitpcdi.parquet.Fixtures.decimal;
import static org.nifitpcdi.parquet.Fixtures.duck;
import static org.nifitpcdi.parquet.Fixtures.mapOf;
import static org.nifitpcdi.parquet.Fixtures.record;
import static org.nifitpcdi.parquet.Fixtures.recordOf;
import static org.nifitpcdi.parquet.Fixtures.type;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.nifi.serialization.SimpleRecordSchema;
import org.apache.nifi.serialization.record.DataType;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordSchema;
import org.apache.nifi.serialization.record.type.RecordDataType;

/** Records of random nested schemas come back as they were, also after DuckDB has read and rewritten the file. */
class RoundTripTest {
    private record Shape(DataType type, Function<Random, Object> values) {}

    @Property(tries = 60, seed = "20240310")
    void recordsSurviveOurFilesAndDuckDbs(@ForAll long seed) throws Exception {
        Random random = new Random(seed);
        Shape shape = struct(random, 3);
        RecordSchema schema = ((RecordDataType) shape.type()).getChildSchema();
        List<Record> records = Stream.generate(() -> (Record) shape.values().apply(random))
                .limit(random.nextInt(200))
                .toList();
        List<Object> expected = records.stream().map(Fixtures::plain).toList();
        DirectParquetWriter writer = Fixtures.writer(
                "UUID and Time Type",
                "logical",
                "Row Group Size",
                random.nextBoolean() ? "1 KB" : "1 MB",
                "Compression Type",
                Compression.values()[random.nextInt(3)].name());

        byte[] content = Fixtures.write(writer, schema, records);
        List<Record> read = Fixtures.records(content);
        assertThat(read.stream().map(Fixtures::plain).toList()).isEqualTo(expected);
        assertThat(Fixtures.write(writer, schema, read)).isEqualTo(content);

        Path file = Files.write(Files.createTempFile("round-trip", ".parquet"), content);
        try {
            duck(file, "COPY (FROM FILE) TO FILE (FORMAT parquet, use_tmp_file true)");
            assertThat(Fixtures.records(Files.readAllBytes(file)).stream()
                            .map(Fixtures::plain)
                            .toList())
                    .isEqualTo(expected);
        } finally {
            Files.delete(file);
        }
    }

    private static Shape struct(Random choices, int depth) {
        List<Shape> shapes = Stream.generate(() -> shape(choices, depth))
                .limit(1 + choices.nextInt(4))
                .toList();
        RecordSchema schema = new SimpleRecordSchema(IntStream.range(0, shapes.size())
                .mapToObj(i -> new RecordField("f" + i, shapes.get(i).type(), choices.nextInt(3) > 0))
                .toList());
        return new Shape(
                recordOf(schema),
                random -> record(
                        schema,
                        IntStream.range(0, shapes.size())
                                .mapToObj(i -> schema.getField(i).isNullable()
                                        ? orNull(shapes.get(i), random)
                                        : shapes.get(i).values().apply(random))
                                .toArray()));
    }

    private static Shape shape(Random choices, int depth) {
        int kind = choices.nextInt(5);
        if (depth == 0 || kind > 2) {
            return scalar(choices);
        }
        if (kind == 0) {
            return struct(choices, depth - 1);
        }
        Shape inner = shape(choices, depth - 1);
        if (kind == 1) {
            return new Shape(
                    arrayOf(inner.type()),
                    random -> Stream.generate(() -> orNull(inner, random))
                            .limit(random.nextInt(4))
                            .toArray());
        }
        return new Shape(mapOf(inner.type()), random -> {
            Map<String, Object> map = new HashMap<>();
            random.ints(random.nextInt(4), 0, 9).forEach(key -> map.put("k" + key, orNull(inner, random)));
            return map;
        });
    }

    private static Shape scalar(Random choices) {
        int precision = 1 + choices.nextInt(38);
        int scale = choices.nextInt(precision + 1);
        return switch (choices.nextInt(11)) {
            case 0 -> new Shape(type("BOOLEAN"), Random::nextBoolean);
            case 1 -> new Shape(type("INT"), random -> random.nextInt(3));
            case 2 -> new Shape(type("LONG"), Random::nextLong);
            case 3 -> new Shape(type("DOUBLE"), Random::nextGaussian);
            case 4 -> new Shape(type("STRING"), random -> "é\0😀".repeat(random.nextInt(4)));
            case 5 -> new Shape(type("DATE"), random -> LocalDate.ofEpochDay(random.nextInt(-700_000, 2_900_000)));
            case 6 ->
                new Shape(
                        type("TIMESTAMP"),
                        random -> LocalDateTime.ofEpochSecond(
                                random.nextLong(-60_000_000_000L, 250_000_000_000L),
                                1000 * random.nextInt(1_000_000),
                                ZoneOffset.UTC));
            case 7 -> new Shape(type("UUID"), random -> new UUID(random.nextLong(), random.nextLong()));
            case 8 ->
                new Shape(
                        arrayOf(type("BYTE")),
                        random -> random.ints(random.nextInt(4))
                                .mapToObj(i -> (byte) i)
                                .toArray());
            default ->
                new Shape(decimal(precision, scale), random -> {
                    BigInteger limit = BigInteger.TEN.pow(precision);
                    BigInteger digits = random.nextInt(4) == 0
                            ? limit.subtract(BigInteger.ONE)
                            : new BigInteger(130, random).mod(limit);
                    return new BigDecimal(random.nextBoolean() ? digits : digits.negate(), scale);
                });
        };
    }

    private static Object orNull(Shape shape, Random random) {
        return random.nextInt(4) == 0 ? null : shape.values().apply(random);
    }
}
