package org.nifitpcdi.bench.dimension;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.nifitpcdi.bench.Bench;
import org.nifitpcdi.bench.Benchmark;
import org.nifitpcdi.bench.InputFile;
import org.nifitpcdi.bench.measure.Baseline;
import org.nifitpcdi.bench.measure.Outcome;
import org.nifitpcdi.bench.measure.Round;
import org.nifitpcdi.bench.measure.Trial;

/**
 * The same few changes on a large dimension and on a small one. The small one holds every hundredth customer of the
 * large one, so that the changes are spread over all of both.
 */
public final class DimensionSizeBenchmark implements Benchmark {
    private static final int SMALL_KEYS = 50_000;
    private static final int STRIDE = 100;
    private static final int CHANGES = 1_000;
    /** Every customer starts with a version on day 0 and one on this day. Late changes fall between the two. */
    private static final int SECOND_DAY = 2_000;

    @Override
    public String name() {
        return "dimension-size";
    }

    @Override
    public List<Trial> run(Bench bench) throws IOException, InterruptedException {
        try (CustomerTable large = new CustomerTable(bench, "bench_large", KeyType.INTEGER);
                CustomerTable small = new CustomerTable(bench, "bench_small", KeyType.INTEGER)) {
            Pair pair = new Pair(bench, large, small);
            pair.fill(small, STRIDE);
            pair.fill(large, 1);
            String size = 2 * pair.smallKeys + " rows";
            Baseline target = Baseline.atMostTimesAsLongAs(1.5, size);
            return List.of(
                    pair.measure("changes in order", SECOND_DAY + 1, CustomerTable::loadWithProcessor, target),
                    pair.measure("late changes", 1, CustomerTable::loadWithProcessor, target),
                    // Shows what the size costs the database itself.
                    pair.measure(
                            "changes in order, by SQL",
                            2 * SECOND_DAY,
                            CustomerTable::loadWithSql,
                            Baseline.withoutTarget(size)));
        }
    }

    @FunctionalInterface
    private interface Loader {
        Duration load(CustomerTable table, InputFile changes) throws IOException, InterruptedException;
    }

    /** The two tables, and the changes that both have had since they were filled. */
    private static final class Pair {
        private final Bench bench;
        private final CustomerTable large;
        private final CustomerTable small;
        private final Customers customers;
        private final int smallKeys;
        private final Map<Integer, List<Change>> histories = new HashMap<>();

        Pair(Bench bench, CustomerTable large, CustomerTable small) {
            this.bench = bench;
            this.large = large;
            this.small = small;
            customers = new Customers(bench.seed(), KeyType.INTEGER);
            smallKeys = bench.scaled(SMALL_KEYS);
        }

        void fill(CustomerTable table, int stride) throws IOException, InterruptedException {
            int rows = 2 * smallKeys * STRIDE / stride;
            System.out.println("  Filling a dimension with " + rows + " rows");
            table.loadWithProcessor(CustomerTable.write(
                    bench.folder("fill"),
                    customers
                            .shuffled(rows)
                            .mapToObj(row -> initial(row / 2 * stride).get(row % 2))));
        }

        Trial measure(String name, int firstDay, Loader loader, Baseline baseline)
                throws IOException, InterruptedException {
            int count = bench.scaled(CHANGES);
            Trial trial = new Trial(name, count, 2L * smallKeys * STRIDE + " rows", baseline);
            for (Round round : bench.rounds()) {
                int day = firstDay + round.number();
                List<Change> changes = new ArrayList<>();
                History expected = new History();
                for (int number : customers.draw(count, smallKeys, day)) {
                    List<Change> history =
                            histories.computeIfAbsent(number * STRIDE, customer -> new ArrayList<>(initial(customer)));
                    history.add(customers.altering(number * STRIDE, day));
                    changes.add(history.getLast());
                    expected.add(history);
                }
                InputFile input = CustomerTable.write(bench.folder("changes"), changes.stream());
                trial.compare(
                                round,
                                () -> load(loader, large, input, changes),
                                () -> load(loader, small, input, changes))
                        .requireSame(
                                expected.rows(),
                                "In " + name + ", " + round + ", the results of both tables and the model");
            }
            return trial;
        }

        private List<Change> initial(int customer) {
            return List.of(customers.first(customer), customers.altering(customer, SECOND_DAY));
        }

        private static Outcome load(Loader loader, CustomerTable table, InputFile input, List<Change> changes)
                throws IOException, InterruptedException {
            return new Outcome(
                    loader.load(table, input), table.rows(changes.stream().map(Change::key)));
        }
    }
}
