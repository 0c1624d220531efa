package org.nifitpcdi.bench.tpch;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.nifitpcdi.bench.Bench;
import org.nifitpcdi.bench.database.MySql;
import org.nifitpcdi.bench.nifi.Part;
import org.nifitpcdi.bench.nifi.Pipeline;
import org.nifitpcdi.sample.tpch.TpchSample;
import org.nifitpcdi.sandbox.Checkout;
import org.nifitpcdi.sandbox.Json;
import org.nifitpcdi.sandbox.database.Database;
import org.nifitpcdi.sandbox.tpch.TpchLoad;
import org.nifitpcdi.sandbox.tpch.TpchSource;

/** TPC-H in MySQL, and the steps that read the two halves of its fact table with the TPC-H flow's own queries. */
final class Facts {
    static final String TABLE = "fact_lineorder";
    static final long PAGE = TpchLoad.Star.DEFAULT_RANGE_WIDTH;

    /** As the TPC-H flow has for each query and for the join. */
    static final int TASKS = 2;

    /** The settings of the TPC-H flow's pool. */
    static final String STREAMING =
            "&defaultFetchSize=" + Integer.MIN_VALUE + "&useServerPrepStmts=true&maintainTimeStats=false";

    private static final String ADDED = "custkey";

    private final Database database;
    private final String pool;
    private final String definitions;
    private final JsonNode schema;

    /** The steps whose {@code original} and {@code success} give each page and its orders, under one group id. */
    record Halves(Pipeline.Step lineItems, Pipeline.Step orders) {}

    /** Fills MySQL, unless an earlier command in this work directory has. */
    Facts(Bench bench) throws IOException, InterruptedException {
        Database server = bench.server().database();
        MySql source = new MySql(TpchSource.sample(
                        new Database(server.url().replaceFirst("\\?.*", ""), server.user(), server.password()),
                        Math.max(TpchSample.MIN_SCALE, bench.scale()),
                        percent -> {})
                .database());
        database = source.database();
        pool = bench.pool(database, STREAMING);
        Path sql = Checkout.sql(TpchLoad.WORKLOAD);
        definitions = Files.readString(sql.resolve("extract.sql"));
        schema = Json.read(sql.resolve("star/full.json"), JsonNode.class).path(0);
    }

    Database database() {
        return database;
    }

    /** The fact table as an Avro schema. */
    String schema() {
        return schema.toString();
    }

    List<String> columns() {
        return schema.findValuesAsText("name").stream()
                .filter(name -> !name.equals(TABLE))
                .toList();
    }

    /** The columns, each after the name of its half and a dot. */
    String qualifiedColumns() {
        return columns().stream()
                .map(name -> (name.equals(ADDED) ? "enrichment." : "original.") + name)
                .collect(joining(", "));
    }

    String lineItems() {
        return select(columns().stream().filter(name -> !name.equals(ADDED)).collect(joining(", ")), "line_items");
    }

    String orders() {
        return select("orderkey, " + ADDED, "order_customers");
    }

    /** Adds GenerateTableFetch, a query for the page, ForkEnrichment and a query for the page's orders. */
    Halves extract(Pipeline flow, Part executor) throws IOException, InterruptedException {
        Part pages = Part.of("GenerateTableFetch")
                .with("Database Connection Pooling Service", pool)
                .with("Table Name", "lineitem")
                .with("gen-table-column-for-val-partitioning", "l_orderkey")
                .with("gen-table-fetch-partition-size", Long.toString(PAGE));
        Pipeline.Step fork = flow.source(pages)
                .to(Pipeline.SUCCESS, flow.add(query(executor, lineItems()), TASKS))
                .to(Pipeline.SUCCESS, flow.add(Part.of("ForkEnrichment"), 1));
        return new Halves(fork, fork.to("enrichment", flow.add(query(executor, orders()), TASKS)));
    }

    private Part query(Part executor, String select) {
        return executor.with("Database Connection Pooling Service", pool)
                .with("dbf-user-logical-types", "true")
                .with(
                        "SQL Query",
                        select + " WHERE orderkey >= ${generatetablefetch.offset}"
                                + " AND orderkey < ${generatetablefetch.offset} + " + PAGE);
    }

    private String select(String columns, String from) {
        return definitions + "SELECT " + columns + " FROM " + from;
    }
}
