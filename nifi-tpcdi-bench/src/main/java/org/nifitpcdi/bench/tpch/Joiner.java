package org.nifitpcdi.bench.tpch;

import java.io.IOException;
import org.nifitpcdi.bench.nifi.Part;
import org.nifitpcdi.bench.nifi.Pipeline;

/** The two processors that can give a page of line items the customers of their orders. */
enum Joiner {
    OURS("JoinRecordBatches"),
    STOCK("JoinEnrichment");

    private final String type;

    Joiner(String type) {
        this.type = type;
    }

    String type() {
        return type;
    }

    /** Adds the left join of both halves. */
    Pipeline.Step add(Pipeline flow, Facts facts, Facts.Halves halves, Format format, int tasks)
            throws IOException, InterruptedException {
        Part part = configure(Part.of(type), facts.qualifiedColumns())
                .with("Original Record Reader", format.reader())
                .with("Enrichment Record Reader", format.reader())
                .with("Record Writer", format.writer(facts.schema()));
        Pipeline.Step join = flow.add(part, tasks, "original");
        halves.lineItems().to("original", join);
        return halves.orders().to(Pipeline.SUCCESS, join);
    }

    private Part configure(Part part, String columns) {
        return switch (this) {
            case OURS ->
                part.with("Join Keys", "orderkey")
                        .with("Output Fields", columns)
                        .with("Require Unique Enrichment Keys", "true");
            // Its SQL strategy gives every decimal one type, whatever the writer's schema says, and rounds to it.
            case STOCK ->
                part.with("Join Strategy", "SQL")
                        .with("dbf-default-precision", "15")
                        .with("dbf-default-scale", "2")
                        .with(
                                "SQL",
                                "SELECT " + columns + " FROM original LEFT JOIN enrichment"
                                        + " ON original.orderkey = enrichment.orderkey");
        };
    }
}
