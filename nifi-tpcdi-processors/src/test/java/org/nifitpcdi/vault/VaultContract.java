package org.nifitpcdi.vault;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.nifi.util.MockFlowFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.nifitpcdi.testing.ProcessorFixture;
import org.nifitpcdi.testing.TestSchema;
import org.nifitpcdi.testing.Vendor;

/** A loader of documents, their details and their cases, on each database. It creates its tables. */
@ParameterizedClass
@EnumSource(Vendor.class)
abstract class VaultContract {
    static final String HEADER = "hk,id,at,diff,title,case_hk,case_id,link_hk,op";

    @Parameter
    Vendor vendor;

    TestSchema schema;
    ProcessorFixture loader;

    @BeforeEach
    void describeVault() {
        schema = new TestSchema(vendor, "SELECT 1");
        loader = bare().with("Effective Time Field", "at")
                .with("Operation Field", "op")
                .with("hub.hub_doc", "key: hk; business key: id")
                .with("hub.hub_case", "key: case_hk; business key: case_id; optional")
                .with("link.doc_case", "key: link_hk; hubs: hk, case_hk")
                .with("satellite.sat", "key: hk; hashdiff: diff; payload: title")
                .with("effectivity.eff", "key: link_hk; driving key: hk")
                .with("status.sts", "key: hk");
    }

    /** A loader that has no tables yet. */
    ProcessorFixture bare() {
        return new ProcessorFixture(new PutDataVaultRecord(), schema)
                .with("Record Source", "test")
                .with("Create Tables", "true");
    }

    /** Loads changes of the form {@code id,day of March 2025,title[,case[,operation]]} as one FlowFile. */
    MockFlowFile load(String... changes) {
        return loader.succeed(csv(changes));
    }

    /** Each hash is its input in angle brackets. */
    static String csv(String... changes) {
        return HEADER
                + Stream.of(changes)
                        .map(change -> {
                            String[] part = (change + ",,").split(",", -1);
                            return "\n<%1$s>,%1$s,2025-03-0%2$s,<%3$s>,%3$s,<%4$s>,%4$s,<%1$s+%4$s>,%5$s"
                                    .formatted(part[0], part[1], part[2], part[3], part[4].isEmpty() ? "U" : part[4]);
                        })
                        .collect(Collectors.joining());
    }

    /** A satellite's rows in the order in which they take effect, with only the day of the effective time. */
    List<String> history(String table, String columns) {
        return schema
                .rows("SELECT effective_from, " + columns + " FROM " + table
                        + " ORDER BY hk, effective_from, load_date, " + columns)
                .stream()
                .map(row -> row.replaceFirst("2025-03-0(\\d) 00:00:00", "$1"))
                .toList();
    }

    List<String> titles() {
        return history("sat", "title");
    }

    List<String> cases() {
        return history("eff", "link_hk, is_active");
    }

    /** The number of rows in each table, hubs first. */
    String sizes() {
        return Stream.of("hub_doc", "hub_case", "doc_case", "sat", "eff", "sts")
                .map(table -> schema.rows("SELECT count(*) FROM " + table).getFirst())
                .collect(Collectors.joining(" "));
    }

    MockFlowFile loadAs(String loadId, String content) {
        loader.with("Load Id", loadId);
        return loader.succeed(content);
    }
}
