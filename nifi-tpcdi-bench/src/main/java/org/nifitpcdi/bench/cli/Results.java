package org.nifitpcdi.bench.cli;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.nifitpcdi.bench.measure.Times;
import org.nifitpcdi.bench.measure.Trial;
import org.nifitpcdi.sandbox.TextTable;

/** What has been measured on one machine, in the shape of its JSON file. */
record Results(
        double scale, long seed, Machine machine, Map<String, Map<String, String>> databases, List<Entry> results) {
    Results(double scale, long seed) {
        this(scale, seed, Machine.here(), new LinkedHashMap<>(), new ArrayList<>());
    }

    record Machine(String os, int cores, long memoryGigabytes, String java) {
        static Machine here() {
            return new Machine(
                    System.getProperty("os.name") + " " + System.getProperty("os.arch"),
                    Runtime.getRuntime().availableProcessors(),
                    Math.ceilDiv(
                            ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class)
                                    .getTotalMemorySize(),
                            1L << 30),
                    Runtime.version().toString());
        }
    }

    record Entry(String benchmark, String database, long maxHeapBytes, Trial.Summary trial) {}

    /** These results, with the newer ones in place of those of the same benchmark and database, in order of name. */
    Results updatedBy(Results newer, List<String> names) {
        Map<String, Map<String, String>> servers = new LinkedHashMap<>(databases);
        servers.putAll(newer.databases);
        Stream<Entry> kept = results.stream()
                .filter(old -> newer.results.stream()
                        .noneMatch(
                                entry -> entry.benchmark.equals(old.benchmark) && entry.database.equals(old.database)));
        return new Results(
                scale,
                seed,
                machine,
                servers,
                Stream.concat(kept, newer.results.stream())
                        .sorted(Comparator.comparingInt((Entry entry) -> names.indexOf(entry.benchmark))
                                .thenComparing(Entry::database, Comparator.reverseOrder()))
                        .toList());
    }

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
                + (Boolean.TRUE.equals(comparison.met()) ? " met" : " missed")
                + (comparison.sizeRatio() == null
                        ? ""
                        : String.format(Locale.ROOT, ", size %.3f", comparison.sizeRatio()));
    }

    private static String seconds(Times times) {
        return String.format(Locale.ROOT, "%.3f (%.3f-%.3f)", times.median(), times.min(), times.max());
    }
}
