package org.nifitpcdi.bench.tpcdi;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.nifitpcdi.bench.Bench;
import org.nifitpcdi.bench.Benchmark;
import org.nifitpcdi.bench.database.Postgresql;
import org.nifitpcdi.bench.database.Schema;
import org.nifitpcdi.bench.database.Server;
import org.nifitpcdi.bench.measure.Baseline;
import org.nifitpcdi.bench.measure.Outcome;
import org.nifitpcdi.bench.measure.Round;
import org.nifitpcdi.bench.measure.Rows;
import org.nifitpcdi.bench.measure.Trial;
import org.nifitpcdi.bench.nifi.Nifi;
import org.nifitpcdi.sample.tpcdi.TpcdiSample;
import org.nifitpcdi.sandbox.Checkout;
import org.nifitpcdi.sandbox.cli.TpcdiCommand;
import org.nifitpcdi.sandbox.database.Database;
import org.nifitpcdi.sandbox.flow.SandboxParameter;
import org.nifitpcdi.sandbox.watch.FlowWatcher;
import org.nifitpcdi.sandbox.watch.Report;

/** The three batches of the TPC-DI flow, beside a bare COPY of the tables that they give. */
public final class TpcdiBenchmark implements Benchmark {
    public static final String NAME = TpcdiCommand.NAME;

    private static final double SCALE_FACTOR = 3;
    private static final List<String> TABLES = List.of(
            "DimAccount",
            "DimBroker",
            "DimCompany",
            "DimCustomer",
            "DimDate",
            "DimSecurity",
            "DimTime",
            "DimTrade",
            "FactCashBalances",
            "FactHoldings",
            "FactMarketHistory",
            "FactWatches",
            "Financial",
            "Industry",
            "Prospect",
            "StatusType",
            "TaxRate",
            "TradeType");

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public boolean runsOn(Server server) {
        return server instanceof Postgresql;
    }

    @Override
    public List<Trial> run(Bench bench) throws IOException, InterruptedException {
        Path data = bench.tpcdiData();
        if (data == null) {
            data = bench.folder("sample");
            TpcdiSample.write(data, Math.max(TpcdiSample.MIN_SCALE, SCALE_FACTOR * bench.scale()), bench.seed());
        }
        Trial trial = null;
        for (Round round : bench.rounds()) {
            try (Schema warehouse = bench.server().createSchema("bench_tpcdi");
                    Schema copies = bench.server().createSchema("bench_copy")) {
                List<Report> reports = load(bench, data, warehouse);
                if (trial == null) {
                    trial = new Trial(
                            bench.tpcdiData() == null ? "sample data" : "given data",
                            sourceRows(reports),
                            "TPC-DI flow",
                            Baseline.atMostTimesAsLongAs(5, "COPY"));
                }
                // The baseline needs the flow's tables, and so cannot go first.
                trial.compare(
                        round,
                        () -> new Outcome(elapsed(warehouse), rows(warehouse)),
                        () -> copy(bench, warehouse, copies));
            }
        }
        bench.nifi().removeFlows();
        return List.of(requireNonNull(trial));
    }

    /** Fails unless the flow's audit passes. */
    private static List<Report> load(Bench bench, Path data, Schema warehouse)
            throws IOException, InterruptedException {
        Database server = bench.server().database();
        Map<SandboxParameter, String> parameters = new EnumMap<>(SandboxParameter.ofDrivers());
        parameters.putAll(SandboxParameter.ofDatabase(
                new Database(server.url() + "?currentSchema=" + warehouse.name(), server.user(), server.password())));
        parameters.put(SandboxParameter.DATA_DIRECTORY, data.toAbsolutePath().toString());
        parameters.put(SandboxParameter.SQL_DIRECTORY, Checkout.sql(NAME).toString());
        List<Report> reports = FlowWatcher.runAnew(bench.nifi().client(), NAME, parameters, Nifi.UNWATCHED);
        bench.nifi().stopFlows();
        System.out.println(reports.stream()
                .map(report -> report.phase() + " " + report.seconds() + " s")
                .collect(joining(", ", "  ", "")));
        warehouse.settle();
        return reports;
    }

    private static long sourceRows(List<Report> reports) {
        return reports.stream()
                .filter(report -> report.phase().startsWith("Batch"))
                .mapToLong(report -> Long.parseLong(report.rows()))
                .sum();
    }

    private static Duration elapsed(Schema warehouse) {
        return Duration.ofMillis(warehouse
                .numbers("SELECT extract(epoch FROM tpcdi_phase_end(3) - tpcdi_phase_end(0)) * 1000")
                .getFirst());
    }

    private static Outcome copy(Bench bench, Schema warehouse, Schema copies) throws IOException {
        Path file = bench.folder("copy").resolve("table");
        Duration time = Duration.ZERO;
        for (String table : TABLES) {
            warehouse.time("COPY " + table + " TO STDOUT (FORMAT binary)", file);
            copies.execute("CREATE TABLE " + table + " (LIKE " + warehouse.name() + "." + table + ")");
            time = time.plus(copies.time("COPY " + table + " FROM STDIN (FORMAT binary)", file));
        }
        return new Outcome(time, rows(copies));
    }

    /** The server hashes the rows, since fetching them would take longer than loading them. */
    private static Rows rows(Schema schema) {
        return TABLES.stream()
                .map(table -> schema.numbers(
                        "SELECT count(*), coalesce(sum(hash_record_extended(t, 0)), 0) FROM " + table + " t"))
                .map(totals -> new Rows(totals.getFirst(), totals.getLast()))
                .reduce(new Rows(0, 0), Rows::plus);
    }
}
