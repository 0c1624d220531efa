package org.nifitpcdi.bench.cli;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.nifitpcdi.bench.measure.Times;
import org.nifitpcdi.bench.measure.Trial;
import org.nifitpcdi.sandbox.TextTable;

/** All that one command has measured, in the shape of its JSON file. */
record Results(
        double scale,
        long seed,
        int runs,
        Machine machine,
        Map<String, Map<String, String>> databases,
        List<Entry> results) {
    Results(double scale, long seed, int runs) {
        this(scale, seed, runs, Machine.here(), new LinkedHashMap<>(), new ArrayList<>());
    }

    record Machine(String os, int cores, long memoryBytes, String java) {
        static Machine here() {
            return new Machine(
                    System.getProperty("os.name") + " " + System.getProperty("os.arch"),
                    Runtime.getRuntime().availableProcessors(),
                    ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class)
                            .getTotalMemorySize(),
                    Runtime.version().toString());
        }
    }

    record Entry(String benchmark, String database, long maxHeapBytes, Trial.Summary trial) {}

    String table() {
        return new TextTable<Entry>()
                .left("Benchmark", Entry::benchmark)
                .left("Database", Entry::database)
                .left("Trial", entry -> entry.trial().name())
                .right("Records", entry -> Long.toString(entry.trial().records()))
                .right("Seconds", entry -> seconds(entry.trial().subject()))
                .left("Baseline", compared(comparison -> comparison.baseline().name()))
                .right("Seconds", compared(comparison -> seconds(comparison.baseline())))
                .right("Ratio", compared(comparison -> String.format(Locale.ROOT, "%.3f", comparison.ratio())))
                .left("Target", compared(Results::target))
                .format(results);
    }

    private static Function<Entry, String> compared(Function<Trial.Comparison, String> cell) {
        return entry -> {
            Trial.Comparison comparison = entry.trial().comparison();
            return comparison == null ? "" : cell.apply(comparison);
        };
    }

    private static String target(Trial.Comparison comparison) {
        Double limit = comparison.maxRatio();
        if (limit == null) {
            return "none";
        }
        return new BigDecimal(limit)
                        .round(new MathContext(3))
                        .stripTrailingZeros()
                        .toPlainString()
                + (Boolean.TRUE.equals(comparison.met()) ? " met" : " missed");
    }

    private static String seconds(Times times) {
        return String.format(Locale.ROOT, "%.3f (%.3f-%.3f)", times.median(), times.min(), times.max());
    }
}
