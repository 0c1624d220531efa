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
import org.nifitpcdi.bench.measure.Trial;
import org.nifitpcdi.bench.nifi.Pipeline;

/** Joins pages of line items that are already extracted to their orders, beside JoinEnrichment. */
public final class JoinBenchmark implements Benchmark {

    /** Two folders, with a file of the same name for each page. */
    private record Pages(Format format, Path lineItems, Path orders) {}

    @Override
    public String name() {
        return "join";
    }

    @Override
    public boolean runsOn(Server server) {
        return server instanceof MySql;
    }

    @Override
    public List<Trial> run(Bench bench) throws IOException, InterruptedException {
        Facts facts = new Facts(bench);
        Pages avro = extract(bench, facts, Format.AVRO);
        Pages parquet = extract(bench, facts, Format.PARQUET);
        long records = new Floor(facts).lineItems();
        String ours = Joiner.OURS.type();
        String stock = Joiner.STOCK.type();
        Trial direct = new Trial("our Parquet services", records, ours, Baseline.atLeastTimesAsFastAs(8, stock));
        Trial alike = new Trial("stock Avro services", records, ours, Baseline.withoutTarget(stock));
        for (Round round : bench.rounds()) {
            Trial.Side baseline = Trial.once(() -> join(bench, facts, Joiner.STOCK, avro));
            direct.compare(round, () -> join(bench, facts, Joiner.OURS, parquet), baseline);
            alike.compare(round, () -> join(bench, facts, Joiner.OURS, avro), baseline);
        }
        return List.of(direct, alike);
    }

    private static Pages extract(Bench bench, Facts facts, Format format) throws IOException, InterruptedException {
        Pages pages = new Pages(format, bench.folder(format + " line items"), bench.folder(format + " orders"));
        Pipeline flow = bench.nifi().pipeline("Extraction");
        Facts.Halves halves = facts.extract(flow, format.executor());
        halves.lineItems().to("original", flow.write(pages.lineItems()));
        flow.run(halves.orders().to(Pipeline.SUCCESS, flow.write(pages.orders())));
        return pages;
    }

    private static Outcome join(Bench bench, Facts facts, Joiner joiner, Pages pages)
            throws IOException, InterruptedException {
        Path output = bench.folder("output");
        Duration time =
                bench.nifi().timeJoin(joiner.part(facts, pages.format()), pages.lineItems(), pages.orders(), output);
        return new Outcome(time, pages.format().rows(output, facts.columns()));
    }
}
