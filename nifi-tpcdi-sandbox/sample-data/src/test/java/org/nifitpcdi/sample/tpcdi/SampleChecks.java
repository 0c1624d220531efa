package org.nifitpcdi.sample.tpcdi;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the tests of a subclass on samples of several scales and seeds. */
@ParameterizedClass(name = "scale {0}, seed {1}")
@CsvSource({"0.01, -7", "0.1, 1", "0.25, 9223372036854775807"})
abstract class SampleChecks {
    static ParsedSample sample;

    @Parameter(0)
    double scale;

    @Parameter(1)
    long seed;

    @BeforeParameterizedClassInvocation
    static void generate(double scale, long seed, @TempDir Path directory) throws IOException {
        TpcdiSample.write(directory, scale, seed);
        sample = new ParsedSample(directory);
    }

    static List<String> column(List<List<String>> rows, int index) {
        return rows.stream().map(row -> row.get(index)).toList();
    }

    /** The values of the items that share a key, each group in the order of the items. */
    static <T, V> List<List<V>> grouped(List<T> items, Function<T, ?> key, Function<T, V> value) {
        return List.copyOf(items.stream()
                .collect(groupingBy(key, mapping(value, toList())))
                .values());
    }

    static <T> List<List<T>> grouped(List<T> items, Function<T, ?> key) {
        return grouped(items, key, item -> item);
    }
}
