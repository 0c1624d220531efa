package org.nifitpcdi.bench.vault;

import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import org.apache.commons.io.IOUtils;
import org.nifitpcdi.bench.Bench;
import org.nifitpcdi.bench.InputFile;
import org.nifitpcdi.bench.database.Schema;
import org.nifitpcdi.bench.dimension.Customers;
import org.nifitpcdi.bench.measure.Outcome;
import org.nifitpcdi.bench.measure.Rows;
import org.nifitpcdi.bench.nifi.Part;

/** A vault of customers and their branches in a schema of its own, and the two ways to load it. */
final class CustomerVault implements AutoCloseable {
    static final String PROCESSOR = "PutDataVaultRecord";

    private static final String PAYLOAD = String.join(", ", Customers.COLUMNS);

    /** All but the load dates. */
    private static final List<String> CONTENTS = List.of(
            "customer_hk, customer_id FROM hub_customer",
            "branch_hk, branch_id FROM hub_branch",
            "link_hk, customer_hk, branch_hk FROM link_customer_branch",
            "customer_hk, hashdiff, effective_from, " + PAYLOAD + " FROM sat_customer",
            "customer_hk, link_hk, effective_from, is_active FROM sat_customer_branch");

    private final Bench bench;
    private final Schema schema;

    CustomerVault(Bench bench, String schemaName) throws IOException {
        this.bench = bench;
        schema = bench.server().createSchema(schemaName);
        schema.execute(script("create.sql"));
    }

    Outcome loadWithProcessor(InputFile changes) throws IOException, InterruptedException {
        Part processor = Part.of(PROCESSOR)
                .with("Record Reader", bench.nifi().share(Part.of("DelimitedReader")))
                .with("Database Connection Pooling Service", bench.pool())
                .with("Schema Name", schema.name())
                .with("Record Source", "bench")
                .with("Effective Time Field", "changed_at")
                .with("hub.hub_customer", "key: customer_hk; business key: customer_id")
                .with("hub.hub_branch", "key: branch_hk; business key: branch_id")
                .with("link.link_customer_branch", "key: link_hk; hubs: customer_hk, branch_hk")
                .with("satellite.sat_customer", "key: customer_hk; hashdiff: hashdiff; payload: " + PAYLOAD)
                .with("effectivity.sat_customer_branch", "key: link_hk; driving key: customer_hk");
        return outcome(bench.nifi().time(processor, changes.folder()));
    }

    /** Takes at most one change per customer, later than the customer's last. */
    Outcome loadWithSql(InputFile changes) throws IOException {
        return outcome(schema.time(script("load.sql"), changes.path()));
    }

    @Override
    public void close() {
        schema.close();
    }

    private Outcome outcome(Duration time) {
        schema.settle();
        return new Outcome(
                time,
                CONTENTS.stream()
                        .map(contents -> schema.rows("SELECT record_source, " + contents))
                        .reduce(new Rows(0, 0), Rows::plus));
    }

    /** The script, with the server's own words in its blanks. */
    private String script(String name) throws IOException {
        Properties words = new Properties();
        words.load(new StringReader(resource(bench.server().name() + ".properties")));
        String script = resource(name);
        for (String blank : words.stringPropertyNames()) {
            script = script.replace("@" + blank + "@", words.getProperty(blank));
        }
        return script;
    }

    private static String resource(String name) throws IOException {
        return IOUtils.resourceToString("/org/nifitpcdi/bench/vault/" + name, StandardCharsets.UTF_8);
    }
}
