package org.nifitpcdi.bench.measure;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RowsTest {
    @Property(seed = "1", tries = 200)
    void ignoresTheOrderOfRows(@ForAll("tables") List<List<String>> table, @ForAll Random random) {
        List<List<String>> shuffled = new ArrayList<>(table);
        Collections.shuffle(shuffled, random);

        assertThat(of(shuffled)).isEqualTo(of(table));
    }

    @Property(seed = "1")
    void tellsAnyTwoDifferentTablesApart(
            @ForAll("tables") List<List<String>> one, @ForAll("tables") List<List<String>> other) {
        assertThat(of(one).equals(of(other))).isEqualTo(counts(one).equals(counts(other)));
    }

    @Test
    void seesAValueThatMovedToAnotherRowOrColumn() {
        assertThat(List.of(
                        of(List.of(List.of("a", "b"), List.of("c", "d"))),
                        of(List.of(List.of("a", "d"), List.of("c", "b"))),
                        of(List.of(List.of("ab", ""), List.of("c", "d"))),
                        of(List.of(Arrays.asList("ab", null), List.of("c", "d")))))
                .doesNotHaveDuplicates();
    }

    @Test
    void readsCsvColumnsByName(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("one"), "a,b\n1,\"x,y\"\n");
        Files.writeString(folder.resolve("two"), "b,a\r\nz,2\r\n");

        assertThat(Rows.ofCsv(folder, List.of("a", "b")))
                .isEqualTo(of(List.of(List.of("1", "x,y"), List.of("2", "z"))));
    }

    @Provide
    Arbitrary<List<List<String>>> tables() {
        return Arbitraries.of("", "-", "0:", "null")
                .injectNull(0.2)
                .list()
                .ofSize(2)
                .list()
                .ofMaxSize(3);
    }

    private static Map<List<String>, Integer> counts(List<List<String>> table) {
        Map<List<String>, Integer> counts = new HashMap<>();
        table.forEach(row -> counts.merge(row, 1, Integer::sum));
        return counts;
    }

    private static Rows of(List<List<String>> table) {
        Rows.Builder rows = new Rows.Builder();
        table.forEach(rows::add);
        return rows.build();
    }
}
