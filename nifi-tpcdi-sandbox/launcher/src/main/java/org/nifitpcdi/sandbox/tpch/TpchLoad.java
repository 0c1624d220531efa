package org.nifitpcdi.sandbox.tpch;

import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.sandbox.Checkout;
import org.nifitpcdi.sandbox.database.Database;
import org.nifitpcdi.sandbox.flow.SandboxParameter;
import org.nifitpcdi.sandbox.nifi.NifiClient;
import org.nifitpcdi.sandbox.watch.FlowWatcher;
import org.nifitpcdi.sandbox.watch.Progress;
import org.nifitpcdi.sandbox.watch.Report;

/**
 * The settings of one run of the TPC-H flow.
 *
 * @param parquet holds a folder per table; null switches that output off
 * @param warehouse a PostgreSQL database; null switches that output off
 */
public record TpchLoad(
        TpchSource source,
        Approach approach,
        Star star,
        @Nullable Path parquet,
        @Nullable Database warehouse,
        boolean replace) {
    /** The name of the flow's file, and of its folder under {@code sql/}. */
    public static final String WORKLOAD = "tpch";

    /** How line items get the customer of their order. */
    public enum Approach {
        JOIN,
        LOOKUP,
        SQL
    }

    /** Which tables and columns the star has. */
    public enum Schema {
        FULL,
        MINIMAL
    }

    /**
     * The shape of the output.
     *
     * @param sqlDirectory {@code sql/tpch}, or a changed copy
     * @param rangeWidth how many key values make a page and a file
     */
    public record Star(Path sqlDirectory, Schema schema, long rangeWidth) {
        public static final long DEFAULT_RANGE_WIDTH = 100_000;

        public Star(Schema schema, long rangeWidth) {
            this(Checkout.sql(WORKLOAD), schema, rangeWidth);
        }
    }

    public Map<SandboxParameter, String> parameters() {
        Map<SandboxParameter, String> values = new EnumMap<>(SandboxParameter.class);
        values.putAll(SandboxParameter.ofSource(source.database()));
        values.put(SandboxParameter.SOURCE_NAME, source.name());
        values.put(SandboxParameter.APPROACH, approach.name().toLowerCase(Locale.ROOT));
        values.put(SandboxParameter.SQL_DIRECTORY, star.sqlDirectory().toString());
        values.put(SandboxParameter.SCHEMA, star.schema().name().toLowerCase(Locale.ROOT));
        values.put(SandboxParameter.RANGE_WIDTH, Long.toString(star.rangeWidth()));
        values.put(SandboxParameter.REPLACE_TABLES, Boolean.toString(replace));
        values.put(SandboxParameter.WRITE_PARQUET, Boolean.toString(parquet != null));
        values.put(SandboxParameter.WRITE_POSTGRESQL, Boolean.toString(warehouse != null));
        values.putAll(SandboxParameter.ofDrivers());
        if (parquet != null) {
            values.put(
                    SandboxParameter.PARQUET_DIRECTORY, parquet.toAbsolutePath().toString());
        }
        if (warehouse != null) {
            values.putAll(SandboxParameter.ofDatabase(warehouse));
        }
        return values;
    }

    /**
     * Makes a new run on a NiFi that is up, and discards what an earlier one left in its queues.
     *
     * @return a report per table, and then the total
     * @throws org.nifitpcdi.sandbox.watch.FlowFailure if the flow fails
     */
    public List<Report> run(NifiClient nifi, Progress progress) throws IOException, InterruptedException {
        return FlowWatcher.runAnew(nifi, WORKLOAD, parameters(), progress);
    }
}
