package org.nifitpcdi.bench.dimension;

import java.io.IOException;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.nifitpcdi.bench.Bench;
import org.nifitpcdi.bench.Benchmark;
import org.nifitpcdi.bench.InputFile;
import org.nifitpcdi.bench.measure.Outcome;
import org.nifitpcdi.bench.measure.Round;
import org.nifitpcdi.bench.measure.Trial;

/** One huge FlowFile, with several changes per key in random order, in a small heap. */
public final class DimensionHeapBenchmark implements Benchmark {
    private static final int KEYS = 2_000_000;
    private static final int CHANGES_PER_KEY = 5;

    @Override
    public String name() {
        return "dimension-heap";
    }

    @Override
    public int heapMegabytes() {
        return 512;
    }

    @Override
    public List<Trial> run(Bench bench) throws IOException, InterruptedException {
        Customers customers = new Customers(bench.seed(), KeyType.INTEGER);
        int keys = bench.scaled(KEYS);
        int count = keys * CHANGES_PER_KEY;
        IntFunction<Change> change = number -> number % CHANGES_PER_KEY == 0
                ? customers.first(number / CHANGES_PER_KEY)
                : customers.altering(number / CHANGES_PER_KEY, number % CHANGES_PER_KEY);
        InputFile input = CustomerTable.write(
                bench.folder("changes"), customers.shuffled(count).mapToObj(change));
        History expected = new History();
        for (int first = 0; first < count; first += CHANGES_PER_KEY) {
            expected.add(IntStream.range(first, first + CHANGES_PER_KEY)
                    .mapToObj(change)
                    .toList());
        }
        Trial trial = new Trial("one FlowFile", input.records(), CustomerTable.PROCESSOR, null);
        try (CustomerTable table = new CustomerTable(bench, "bench_processor", KeyType.INTEGER)) {
            trial.check(Round.ONLY, new Outcome(table.loadWithProcessor(input), table.rows()), expected.rows());
        }
        return List.of(trial);
    }
}
