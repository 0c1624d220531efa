package org.nifitpcdi.bench.tpch;

import org.nifitpcdi.bench.nifi.Part;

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

    /** The left join of both halves. */
    Part part(Facts facts, Format format) {
        return configure(Part.of(type), facts.qualifiedColumns())
                .with("Original Record Reader", format.reader())
                .with("Enrichment Record Reader", format.reader())
                .with("Record Writer", format.writer(facts.schema()));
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
