package org.nifitpcdi.bench.tpch;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.nifitpcdi.bench.Bench;
import org.nifitpcdi.bench.Benchmark;
import org.nifitpcdi.bench.database.MySql;
import org.nifitpcdi.bench.database.Server;
import org.nifitpcdi.bench.measure.Baseline;
import org.nifitpcdi.bench.measure.Outcome;
import org.nifitpcdi.bench.measure.Round;
import org.nifitpcdi.bench.measure.Rows;
import org.nifitpcdi.bench.measure.Trial;
import org.nifitpcdi.bench.nifi.Nifi;
import org.nifitpcdi.bench.nifi.Pipeline;
import org.nifitpcdi.sandbox.tpch.TpchLoad;
import org.nifitpcdi.sandbox.tpch.TpchSource;
import org.nifitpcdi.sandbox.watch.Report;

/** Takes the fact table from MySQL to finished files: the TPC-H flow beside stock processors, and plain JDBC. */
public final class StarBenchmark implements Benchmark {

    @Override
    public String name() {
        return "star";
    }

    @Override
    public boolean runsOn(Server server) {
        return server instanceof MySql;
    }

    @Override
    public List<Trial> run(Bench bench) throws IOException, InterruptedException {
        Facts facts = new Facts(bench);
        Floor floor = new Floor(facts);
        long records = floor.lineItems();
        Rows halves = floor.expected();
        Trial flow = new Trial("fact table", records, "TPC-H flow", Baseline.atLeastTimesAsFastAs(3, "Stock NiFi"));
        Trial jdbc = new Trial("floor: plain JDBC", records, "JDBC", null);
        for (Round round : bench.rounds()) {
            flow.compare(round, () -> ours(bench, facts), () -> stock(bench, facts));
            jdbc.check(round, floor.run(), halves);
        }
        bench.nifi().removeFlows();
        return List.of(flow, jdbc);
    }

    private static Outcome ours(Bench bench, Facts facts) throws IOException, InterruptedException {
        Path output = bench.folder("parquet");
        List<Report> reports = new TpchLoad(
                        TpchSource.given(facts.database()),
                        TpchLoad.Approach.JOIN,
                        new TpchLoad.Star(TpchLoad.Schema.FULL, Facts.PAGE),
                        output,
                        null,
                        false)
                .run(bench.nifi().client(), Nifi.UNWATCHED);
        bench.nifi().stopFlows();
        System.out.println("  The whole star took " + reports.getLast().seconds() + " s");
        return new Outcome(
                Duration.parse("PT" + reports.getFirst().seconds() + "S"),
                Format.PARQUET.rows(output.resolve(Facts.TABLE), facts.columns()));
    }

    private static Outcome stock(Bench bench, Facts facts) throws IOException, InterruptedException {
        Path output = bench.folder("avro");
        Pipeline flow = bench.nifi().pipeline("Stock NiFi");
        Facts.Halves halves = facts.extract(flow, Format.AVRO.executor());
        Pipeline.Step join = halves.lineItems()
                .to("original", flow.add(Joiner.STOCK.part(facts, Format.AVRO), Facts.TASKS, "original"));
        halves.orders().to(Pipeline.SUCCESS, join);
        Duration time = flow.run(join.to("joined", flow.write(output))).timeToFill(output);
        return new Outcome(time, Format.AVRO.rows(output, facts.columns()));
    }
}
