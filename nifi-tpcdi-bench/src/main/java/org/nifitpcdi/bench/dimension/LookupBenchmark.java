package org.nifitpcdi.bench.dimension;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.bench.Bench;
import org.nifitpcdi.bench.Benchmark;
import org.nifitpcdi.bench.InputFile;
import org.nifitpcdi.bench.StockLookup;
import org.nifitpcdi.bench.measure.Baseline;
import org.nifitpcdi.bench.measure.Outcome;
import org.nifitpcdi.bench.measure.Round;
import org.nifitpcdi.bench.measure.Rows;
import org.nifitpcdi.bench.measure.Trial;
import org.nifitpcdi.bench.nifi.Part;

/** Adds two columns of the current customer version to facts, beside LookupRecord without and with a cache. */
public final class LookupBenchmark implements Benchmark {
    private static final int KEYS = 100_000;
    private static final int CHANGES = 20_000;
    private static final int FACTS = 500_000;
    private static final Baseline STOCK = Baseline.atLeastTimesAsFastAs(10, StockLookup.NAME);
    private static final List<String> FIELDS = List.of("order_id", "customer_id", "quantity", "product");
    private static final List<String> OUTPUTS = List.of("customer_sk", "segment");
    private static final String FACT_SCHEMA = """
            {"type": "record", "name": "fact", "fields": [
              {"name": "order_id", "type": "long"},
              {"name": "customer_id", "type": "long"},
              {"name": "quantity", "type": "int"},
              {"name": "product", "type": "string"}]}""";

    @Override
    public String name() {
        return "lookup";
    }

    @Override
    public List<Trial> run(Bench bench) throws IOException, InterruptedException {
        Customers customers = new Customers(bench.seed(), KeyType.INTEGER);
        int keys = bench.scaled(KEYS);
        InputFile facts = facts(bench, customers, keys);
        try (CustomerTable table = new CustomerTable(bench, "bench_lookup", KeyType.INTEGER)) {
            table.loadWithSql(CustomerTable.write(
                    bench.folder("fill"), customers.shuffled(keys).mapToObj(customers::first)));
            table.loadWithSql(CustomerTable.write(
                    bench.folder("fill"),
                    IntStream.of(customers.draw(bench.scaled(CHANGES), keys, 0))
                            .mapToObj(customer -> customers.altering(customer, 1))));
            // The stock service can match only one column.
            table.schema()
                    .execute("CREATE VIEW current_customer AS SELECT * FROM " + CustomerTable.NAME
                            + " WHERE is_current");
            String schema = table.schema().name();
            return List.of(
                    measure(bench, "baseline without a cache", facts, ours(bench, schema), stock(bench, schema, 0)),
                    measure(
                            bench,
                            "baseline caches every key",
                            facts,
                            ours(bench, schema),
                            stock(bench, schema, keys)));
        }
    }

    private static InputFile facts(Bench bench, Customers customers, int keys) throws IOException {
        SplittableRandom random = new SplittableRandom(bench.seed());
        return InputFile.write(
                bench.folder("facts"),
                FIELDS,
                IntStream.rangeClosed(1, bench.scaled(FACTS))
                        .mapToObj(order -> Arrays.<@Nullable Object>asList(
                                order,
                                customers.key(random.nextInt(keys)),
                                random.nextInt(1, 50),
                                "P" + random.nextInt(100_000))));
    }

    private static Trial measure(Bench bench, String name, InputFile facts, Part ours, Part stock)
            throws IOException, InterruptedException {
        Trial trial = new Trial(name, facts.records(), ours.type(), STOCK);
        for (Round round : bench.rounds()) {
            trial.compare(round, () -> enrich(bench, ours, facts), () -> enrich(bench, stock, facts));
        }
        return trial;
    }

    private static Outcome enrich(Bench bench, Part processor, InputFile facts)
            throws IOException, InterruptedException {
        Path output = bench.folder("output");
        Duration time = bench.nifi().time(processor, facts.folder(), output);
        return new Outcome(
                time,
                Rows.ofCsv(
                        output, Stream.concat(FIELDS.stream(), OUTPUTS.stream()).toList()));
    }

    private static Part ours(Bench bench, String schema) throws IOException, InterruptedException {
        return Part.of("LookupDimension")
                .with("Record Reader", reader(bench))
                .with("Record Writer", bench.csvWriter())
                .with("Database Connection Pooling Service", bench.pool())
                .with("Schema Name", schema)
                .with("customer.table", CustomerTable.NAME)
                .with("customer.keys", "customer_id")
                .with("customer.outputs", String.join(", ", OUTPUTS));
    }

    private static Part stock(Bench bench, String schema, int cacheSize) throws IOException, InterruptedException {
        return StockLookup.of(bench, schema + ".current_customer", "customer_id", String.join(", ", OUTPUTS), cacheSize)
                .with("record-reader", reader(bench))
                .with("record-writer", bench.csvWriter());
    }

    private static String reader(Bench bench) throws IOException, InterruptedException {
        return bench.nifi()
                .share(Part.of("DelimitedReader")
                        .with("Schema Access Strategy", "schema-text-property")
                        .with("Schema Text", FACT_SCHEMA)
                        .with("Treat First Line as Header", "true"));
    }
}
