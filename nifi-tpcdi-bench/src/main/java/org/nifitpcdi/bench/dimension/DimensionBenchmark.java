package org.nifitpcdi.bench.dimension;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.nifitpcdi.bench.Bench;
import org.nifitpcdi.bench.Benchmark;
import org.nifitpcdi.bench.InputFile;
import org.nifitpcdi.bench.measure.Baseline;
import org.nifitpcdi.bench.measure.Outcome;
import org.nifitpcdi.bench.measure.Round;
import org.nifitpcdi.bench.measure.Trial;

/** New keys into an empty dimension, then partial changes on top, beside set-based SQL. */
public final class DimensionBenchmark implements Benchmark {
    private static final int KEYS = 1_000_000;
    private static final int CHANGES = 200_000;
    private static final Baseline SQL = Baseline.atMostTimesAsLongAs(1.5, "SQL");

    @Override
    public String name() {
        return "dimension";
    }

    @Override
    public List<Trial> run(Bench bench) throws IOException, InterruptedException {
        List<Trial> trials = new ArrayList<>();
        for (KeyType keyType : KeyType.values()) {
            trials.addAll(run(bench, keyType));
        }
        return trials;
    }

    private static List<Trial> run(Bench bench, KeyType keyType) throws IOException, InterruptedException {
        Customers customers = new Customers(bench.seed(), keyType);
        int keys = bench.scaled(KEYS);
        InputFile members = CustomerTable.write(
                bench.folder("members"), customers.shuffled(keys).mapToObj(customers::first));
        InputFile changes = CustomerTable.write(
                bench.folder("changes"),
                IntStream.of(customers.draw(bench.scaled(CHANGES), keys, 0))
                        .mapToObj(customer -> customers.partial(customer, 1)));
        Trial first = new Trial("new members, " + keyType, members.records(), CustomerTable.PROCESSOR, SQL);
        Trial second = new Trial("partial changes, " + keyType, changes.records(), CustomerTable.PROCESSOR, SQL);
        for (Round round : bench.rounds()) {
            try (CustomerTable ours = new CustomerTable(bench, "bench_processor", keyType);
                    CustomerTable theirs = new CustomerTable(bench, "bench_sql", keyType)) {
                compare(first, round, members, ours, theirs);
                compare(second, round, changes, ours, theirs);
            }
        }
        return List.of(first, second);
    }

    private static void compare(Trial trial, Round round, InputFile input, CustomerTable ours, CustomerTable theirs)
            throws IOException, InterruptedException {
        trial.compare(
                round,
                () -> new Outcome(ours.loadWithProcessor(input), ours.rows()),
                () -> new Outcome(theirs.loadWithSql(input), theirs.rows()));
    }
}
