package org.nifitpcdi.bench.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.bench.Bench;
import org.nifitpcdi.bench.Benchmark;
import org.nifitpcdi.bench.database.Server;
import org.nifitpcdi.bench.dimension.DimensionBenchmark;
import org.nifitpcdi.bench.dimension.DimensionHeapBenchmark;
import org.nifitpcdi.bench.dimension.DimensionSizeBenchmark;
import org.nifitpcdi.bench.dimension.LookupBenchmark;
import org.nifitpcdi.bench.hash.HashBenchmark;
import org.nifitpcdi.bench.measure.Trial;
import org.nifitpcdi.bench.nifi.Nifi;
import org.nifitpcdi.bench.sheet.SheetBenchmarks;
import org.nifitpcdi.bench.tpcdi.TpcdiBenchmark;
import org.nifitpcdi.bench.tpch.JoinBenchmark;
import org.nifitpcdi.bench.tpch.StarBenchmark;
import org.nifitpcdi.bench.vault.VaultBenchmark;
import org.nifitpcdi.sandbox.Checkout;
import org.nifitpcdi.sandbox.Json;
import org.nifitpcdi.sandbox.SandboxException;
import org.nifitpcdi.sandbox.cli.Main;
import org.nifitpcdi.sandbox.cli.Sandbox;
import org.nifitpcdi.sandbox.cli.TpcdiCommand;
import org.nifitpcdi.sandbox.nifi.NifiServer;
import org.nifitpcdi.sandbox.workdir.WorkDir;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Starts the servers, runs the chosen benchmarks on each database and reports. */
@Command(
        name = "./run bench",
        sortOptions = false,
        sortSynopsis = false,
        description = "Runs benchmarks in a real NiFi, each beside its baseline.")
public final class BenchCommand implements Callable<Integer> {
    private static final List<Benchmark> BENCHMARKS = Stream.of(
                    List.<Benchmark>of(new TpcdiBenchmark()),
                    SheetBenchmarks.targeted(),
                    List.of(
                            new DimensionBenchmark(),
                            new DimensionSizeBenchmark(),
                            new HashBenchmark(),
                            new LookupBenchmark(),
                            new VaultBenchmark(),
                            new JoinBenchmark(),
                            new StarBenchmark()),
                    SheetBenchmarks.broad(),
                    List.<Benchmark>of(new DimensionHeapBenchmark()))
            .flatMap(List::stream)
            .toList();
    private static final List<String> NAMES =
            BENCHMARKS.stream().map(Benchmark::name).distinct().toList();
    private static final int MAX_SCALE = 10;
    private static final int MAX_RUNS = 1000;

    @Parameters(
            paramLabel = "NAME",
            completionCandidates = Names.class,
            description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
    List<String> names = new ArrayList<>();

    @Option(names = "--database", paramLabel = "KIND", description = "postgresql or mysql. Default: both.")
    @Nullable
    Engine engine;

    @Option(names = "--scale", paramLabel = "N", description = "Multiplies every number of rows. Default: 1.")
    double scale = 1;

    @Option(names = "--runs", paramLabel = "N", description = "How many runs follow the warm-up. Default: 5.")
    int runs = 5;

    @Option(names = "--seed", paramLabel = "N", description = "The seed of the generated input. Default: 1.")
    long seed = 1;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "The input of tpcdi, which holds Batch1 to Batch3. Default: sample data.")
    @Nullable
    Path data;

    @Option(
            names = "--json",
            paramLabel = "FILE",
            description = "Writes the results to this file too, and keeps those of other benchmarks in it.")
    @Nullable
    Path json;

    @Option(names = "--chart", paramLabel = "FILE", description = "Draws the results that have a target, as SVG.")
    @Nullable
    Path chart;

    @Option(
            names = "--work-dir",
            paramLabel = "DIR",
            description = "Holds the files of NiFi and the databases. Default: a temporary directory.")
    @Nullable
    Path workDir;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    /** The benchmarks' names, for the help. */
    static final class Names implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return NAMES.iterator();
        }
    }

    public static void main(String[] args) {
        Main.runAndExit(new BenchCommand(), args);
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        List<Benchmark> chosen = chosen();
        if (!(scale > 0 && scale <= MAX_SCALE)) {
            throw new SandboxException("Invalid --scale " + scale + ": it must be above 0 and at most " + MAX_SCALE);
        }
        if (runs < 1 || runs > MAX_RUNS) {
            throw new SandboxException("Invalid --runs " + runs + ": it must be from 1 to " + MAX_RUNS);
        }
        requireWritable("--json", json);
        requireWritable("--chart", chart);
        if (data != null && !Files.isDirectory(data)) {
            throw new SandboxException("Invalid --data " + data + ": it is not a directory");
        }
        Results results = new Results(scale, seed);
        Results saved = json != null && Files.exists(json) ? Json.read(json, Results.class) : new Results(scale, seed);
        if (saved.scale() != scale || saved.seed() != seed || !results.machine().equals(saved.machine())) {
            throw new SandboxException("Invalid --json " + json
                    + ": its results are of another scale, seed or machine. Delete it, or name another file");
        }
        return Sandbox.run(workDir, sandbox -> run(sandbox, chosen, results, saved));
    }

    private static void requireWritable(String option, @Nullable Path file) {
        if (file != null && (Files.isDirectory(file) || !Files.isDirectory(file.resolveSibling(".")))) {
            throw new SandboxException(
                    "Invalid " + option + " " + file + ": it must be a file in a directory that exists");
        }
    }

    private List<Benchmark> chosen() {

        for (String name : names) {
            if (!NAMES.contains(name)) {
                throw new SandboxException("Unknown benchmark " + name + ". There are: " + String.join(", ", NAMES));
            }
        }
        return BENCHMARKS.stream()
                .filter(benchmark -> names.isEmpty() || names.contains(benchmark.name()))
                .toList();
    }

    private int run(Sandbox sandbox, List<Benchmark> chosen, Results results, Results saved)
            throws IOException, InterruptedException {
        System.out.println("Starting the servers in " + sandbox.workDir().path());

        int heap = chosen.getFirst().heapMegabytes();
        launch(sandbox, heap);
        List<Server> servers = new ArrayList<>();
        for (Engine kind : engine == null ? List.of(Engine.values()) : List.of(engine)) {
            Server server = kind.start(sandbox);
            servers.add(server);
            results.databases().put(server.name(), server.settings());
        }
        Nifi nifi = new Nifi(sandbox.connect());
        for (Benchmark benchmark : chosen) {
            if (benchmark.heapMegabytes() != heap) {
                heap = benchmark.heapMegabytes();
                System.out.println("Restarting NiFi with a heap of " + heap + " MB");
                launch(sandbox, heap);
                nifi = new Nifi(sandbox.connect());
            }
            for (Server server : benchmark.usesDatabase() ? servers : servers.subList(0, 1)) {
                measure(
                        benchmark,
                        new Bench(nifi, server, sandbox.workDir().sampleData("bench"), scale, seed, runs, data),
                        results);
                save(saved.updatedBy(results, NAMES));
            }
        }
        System.out.println("\n" + results.table()
                + "\n\nSeconds are the median, with the least and the most. The ratio is of the medians, and the target is its"
                + " upper limit.\nEvery run gave the same rows as its baseline or model.");
        if (chosen.stream().anyMatch(benchmark -> benchmark.name().equals(TpcdiBenchmark.NAME))) {
            System.out.println("tpcdi: " + TpcdiCommand.FAIR_USE);
        }
        return ExitCode.OK;
    }

    private static void launch(Sandbox sandbox, int heapMegabytes) throws IOException, InterruptedException {
        Path baselines = Checkout.root().resolve("nifi-tpcdi-sandbox/baseline-nar/target");
        sandbox.launchNifi("bench", NifiServer.Start.EMPTY, new NifiServer.Setup(heapMegabytes, baselines));
    }

    /** Saves the results so far, so that a later failure does not lose them. */
    private void save(Results all) throws IOException {
        if (json != null) {
            Files.writeString(json, Json.format(all));
        }
        if (chart != null) {
            Files.writeString(
                    chart,
                    Chart.of(
                            all,
                            SheetBenchmarks.broad().stream()
                                    .map(Benchmark::name)
                                    .toList()));
        }
    }

    private static void measure(Benchmark benchmark, Bench bench, Results results)
            throws IOException, InterruptedException {
        String database = benchmark.usesDatabase() ? bench.server().name() : "none";
        if (!benchmark.runsOn(bench.server())) {
            System.out.println("Skipping " + benchmark.name() + ", which does not run on " + database);
            return;
        }
        System.out.println("Running " + benchmark.name() + (benchmark.usesDatabase() ? " on " + database : ""));
        for (Trial trial : benchmark.run(bench)) {
            results.results()
                    .add(new Results.Entry(
                            benchmark.name(), database, bench.nifi().maxHeapBytes(), trial.summary()));
        }
        WorkDir.delete(bench.directory());
    }
}
