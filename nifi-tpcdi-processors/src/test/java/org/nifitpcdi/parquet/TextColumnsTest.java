package org.nifitpcdi.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.nifitpcdi.parquet.Fixtures.duck;
import static org.nifitpcdi.parquet.Fixtures.field;
import static org.nifitpcdi.parquet.Fixtures.schema;
import static org.nifitpcdi.parquet.Fixtures.type;

import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.nifitpcdi.record.RowWriter;

/** Text columns over several pages, as DuckDB and our own reader see them. */
class TextColumnsTest {
    private static final List<String> PIECES = List.of("", "a", "b", "é", "\uFFFD", "\uFF5E", "🐀", "x".repeat(150));

    @Property(tries = 10, seed = "3")
    void valuesAndStatisticsSurviveAnyMixOfPages(@ForAll long seed) throws Exception {
        Random random = new Random(seed);
        List<String> values = new ArrayList<>(List.of("b"));
        for (int stretch = 0; stretch < 3; stretch++) {
            List<String> choices = new ArrayList<>();
            for (int i = List.of(0, 1, 300, 20_000).get(random.nextInt(4)); i > 0; i--) {
                choices.add(random.ints(random.nextInt(7), 0, PIECES.size())
                        .mapToObj(PIECES::get)
                        .collect(Collectors.joining()));
            }
            choices.add(null);
            random.ints(20_000 - random.nextInt(2), 0, choices.size()).forEach(i -> values.add(choices.get(i)));
        }
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (RowWriter writer =
                (RowWriter) Fixtures.writer("Dictionary Encoding", Boolean.toString(random.nextInt(4) > 0))
                        .createWriter(null, schema(field("v", type("STRING"))), out, Map.of())) {
            for (String value : values) {
                writer.writeRow(new Object[] {value});
            }
        }
        Path file = Files.write(Files.createTempFile("texts", ".parquet"), out.toByteArray());

        try {
            assertThat(Fixtures.rows(out.toByteArray()))
                    .hasToString(values.stream()
                            .map(value -> "[" + value + "]")
                            .toList()
                            .toString());
            assertThat(duck(file, "SELECT v FROM FILE"))
                    .isEqualTo(values.stream().map(String::valueOf).toList());
            assertThat(duck(
                            file,
                            "SELECT stats_min_value, stats_max_value, stats_null_count FROM parquet_metadata(FILE)"))
                    .isEqualTo(duck(file, "SELECT min(v || ''), max(v || ''), count(*) - count(v || '') FROM FILE"));
        } finally {
            Files.delete(file);
        }
    }
}
