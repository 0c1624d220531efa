package org.nifitpcdi.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.nifitpcdi.parquet.Fixtures.duck;
import static org.nifitpcdi.parquet.Fixtures.field;
import static org.nifitpcdi.parquet.Fixtures.schema;
import static org.nifitpcdi.parquet.Fixtures.type;

import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.nifitpcdi.record.RowWriter;

/** Integer columns over several pages, as DuckDB and our own reader see them. */
class IntegerColumnsTest {
    private static final int PAGE_ROWS = 20_000;

    @Property(tries = 8, seed = "7")
    void valuesAndStatisticsSurviveAnyMixOfPages(@ForAll long seed) throws Exception {
        Random random = new Random(seed);
        int bits = random.nextBoolean() ? Integer.SIZE : Long.SIZE;
        boolean unsigned = random.nextBoolean();
        BigInteger lowest =
                unsigned ? BigInteger.ZERO : BigInteger.TWO.pow(bits - 1).negate();
        List<BigInteger> values = new ArrayList<>();
        for (int stretch = 0; stretch < 3; stretch++) {
            List<BigInteger> choices = new ArrayList<>();
            for (int i = List.of(0, 1, 300, PAGE_ROWS).get(random.nextInt(4)); i > 0; i--) {
                choices.add(new BigInteger(bits, random).add(lowest));
            }
            choices.add(null);
            random.ints(PAGE_ROWS - random.nextInt(2), 0, choices.size()).forEach(i -> values.add(choices.get(i)));
        }
        values.add(lowest.add(BigInteger.TEN));
        Path file = Files.createTempFile("integers", ".parquet");
        try {
            assertWritten(file, (unsigned ? "uint" : "int") + bits, values);
        } finally {
            Files.delete(file);
        }
    }

    @Test
    void aDictionaryThatOutgrowsItsLimitGivesWayToPlainPages(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("file.parquet");
        assertWritten(
                file,
                "int64",
                LongStream.range(0, 8 * PAGE_ROWS)
                        .mapToObj(i -> BigInteger.valueOf(i < PAGE_ROWS ? i % 5 : i))
                        .toList());
        assertThat(duck(file, "SELECT encodings FROM parquet_metadata(FILE)"))
                .containsExactly("PLAIN, PLAIN_DICTIONARY, RLE, BIT_PACKED");
    }

    private static void assertWritten(Path file, String columnType, List<BigInteger> values) throws Exception {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (RowWriter writer = (RowWriter) Fixtures.writer("v", columnType, "Compression Type", "UNCOMPRESSED")
                .createWriter(null, schema(field("v", type("BIGINT"))), out, Map.of())) {
            for (BigInteger value : values) {
                writer.writeRow(new Object[] {value});
            }
        }
        Files.write(file, out.toByteArray());

        String expected = values.stream().map(value -> "[" + value + "]").collect(Collectors.joining(", ", "[", "]"));
        assertThat(Fixtures.rows(out.toByteArray())).hasToString(expected);
        assertThat(duck(file, "SELECT string_agg(coalesce(v::text, 'null'), '], [') FROM FILE"))
                .containsExactly(expected.substring(2, expected.length() - 2));
        List<BigInteger> present = values.stream().filter(Objects::nonNull).toList();
        assertThat(duck(file, "SELECT stats_min_value, stats_max_value, stats_null_count FROM parquet_metadata(FILE)"))
                .containsExactly(Collections.min(present) + "|" + Collections.max(present) + "|"
                        + (values.size() - present.size()));
    }
}
