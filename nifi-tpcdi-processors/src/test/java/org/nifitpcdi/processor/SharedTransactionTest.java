package org.nifitpcdi.processor;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.nifi.controller.AbstractControllerService;
import org.apache.nifi.dbcp.DBCPService;
import org.apache.nifi.processor.FlowFileFilter;
import org.apache.nifi.processor.exception.ProcessException;
import org.apache.nifi.provenance.ProvenanceEventType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.nifitpcdi.dimension.LookupDimension;
import org.nifitpcdi.dimension.PutSlowlyChangingDimension;
import org.nifitpcdi.load.PutBulkDatabaseRecord;
import org.nifitpcdi.testing.ProcessorFixture;
import org.nifitpcdi.testing.TestSchema;
import org.nifitpcdi.testing.Vendor;

/** Small FlowFiles that wait together share a transaction, and give what they would have given one by one. */
class SharedTransactionTest {
    private TestSchema schema;

    private ProcessorFixture loader(Vendor vendor) {
        schema = new TestSchema(vendor, "CREATE TABLE t (id int PRIMARY KEY, v int CHECK (v >= 0))");
        return new ProcessorFixture(new PutBulkDatabaseRecord(), schema)
                .with("Table Name", "t")
                .with("Load Id", "${name}");
    }

    private static void enqueue(ProcessorFixture fixture, Object name, String rows) {
        fixture.runner.enqueue("id,v\n" + rows, Map.of("name", name.toString()));
    }

    private static String rows(int from, int count) {
        return IntStream.range(from, from + count)
                .mapToObj(id -> id + "," + id % 7)
                .collect(Collectors.joining("\n"));
    }

    @Test
    void statementsGrowWithTransactionsAndNotWithFlowFiles() {
        ProcessorFixture loader = loader(Vendor.POSTGRESQL);
        schema.execute("CREATE TABLE statements (tx bigint DEFAULT txid_current())");
        schema.execute(
                "CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN INSERT INTO statements DEFAULT VALUES; RETURN NULL; END'");
        schema.execute("CREATE TRIGGER noted AFTER INSERT ON t EXECUTE FUNCTION note()");
        IntStream.range(0, 1_000).forEach(file -> enqueue(loader, file, rows(100 * file, 100)));

        loader.drain();

        assertThat(loader.attribute("success", "records.loaded")).hasSize(1_000).containsOnly("100");
        assertThat(loader.runner.getProvenanceEvents())
                .filteredOn(event -> event.getEventType() == ProvenanceEventType.SEND)
                .hasSize(1_000);
        assertThat(schema.rows("SELECT count(*), count(DISTINCT tx) FROM statements"))
                .containsExactly("1|1");
        assertThat(schema.rows("SELECT count(*), sum(loaded) FROM nifi_loads_v1"))
                .containsExactly("1000|100000");
        assertThat(schema.rows("SELECT count(*) FROM t WHERE v = id % 7")).containsExactly("100000");
    }

    @ParameterizedTest
    @EnumSource
    void badFlowFilesFailAloneAndLeaveNoRows(Vendor vendor) {
        ProcessorFixture loader = loader(vendor);
        Map<Integer, String> lastRows = Map.of(0, "\n-1,x", 17, "\n-2,-1", 18, "\n50,1", 39, "\n-3,1,1");
        IntStream.range(0, 40)
                .forEach(file -> enqueue(loader, file, rows(100 * file + 100, 100) + lastRows.getOrDefault(file, "")));
        schema.execute("INSERT INTO t VALUES (50, 0)");

        loader.drain();

        assertThat(loader.attribute("failure", "name")).containsExactly("0", "17", "18", "39");
        assertThat(loader.attribute("failure", "error.message")).allMatch(message -> message.startsWith("Line 102"));
        assertThat(loader.attribute("success", "name"))
                .hasSize(36)
                .isSortedAccordingTo(Comparator.comparing(Integer::valueOf));
        assertThat(schema.rows("SELECT count(*) FROM t")).containsExactly("3601");
    }

    @ParameterizedTest
    @EnumSource
    void eachFlowFileHasItsOwnCountsAndRejects(Vendor vendor) {
        ProcessorFixture loader = loader(vendor).rejecting();
        enqueue(loader, "a", "1,1\n2,x");
        enqueue(loader, "b", "3,1");
        enqueue(loader, "c", "4,y\n5,z\n6,1");

        loader.drain();

        assertThat(loader.attribute("success", "records.rejected")).containsExactly("1", "0", "2");
        assertThat(loader.attribute("rejected", "name")).containsExactly("a", "c");
        assertThat(loader.attribute("rejected", "record.count")).containsExactly("1", "2");
        assertThat(schema.rows("SELECT id FROM t ORDER BY id")).containsExactly("1", "3", "6");
    }

    @ParameterizedTest
    @EnumSource
    void replaysAmongNewFlowFilesChangeNothing(Vendor vendor) {
        ProcessorFixture loader = loader(vendor).with("Statement Type", "UPSERT");
        enqueue(loader, "a", "1,1\n2,1");
        enqueue(loader, "b", "1,2");
        loader.drain();
        enqueue(loader, "c", "3,3");
        enqueue(loader, "a", "1,1\n2,1");
        enqueue(loader, "d", "3,4");
        enqueue(loader, "c", "3,3");

        loader.drain();

        assertThat(loader.attribute("success", "load.replayed")).containsExactly("false", "true", "false", "true");
        assertThat(loader.attribute("success", "records.loaded")).containsExactly("1", "2", "1", "1");
        assertThat(schema.rows("SELECT id, v FROM t ORDER BY id")).containsExactly("1|2", "2|1", "3|4");
    }

    @ParameterizedTest
    @EnumSource
    void flowFilesForSeveralTablesKeepTheirOrder(Vendor vendor) {
        ProcessorFixture loader = loader(vendor).with("Table Name", "${name:substringBefore(' ')}");
        schema.execute("CREATE TABLE child (id int PRIMARY KEY, v int, FOREIGN KEY (v) REFERENCES t (id))");
        enqueue(loader, "t 1", "1,0");
        enqueue(loader, "child 1", "10,1");
        enqueue(loader, "T 2", "2,0");
        enqueue(loader, "child 2", "20,2");

        loader.drain();

        loader.runner.assertAllFlowFilesTransferred("success", 4);
        assertThat(schema.rows("SELECT id, v FROM child ORDER BY id")).containsExactly("10|1", "20|2");
    }

    @Test
    void poolThatChoosesByAttributeGetsEachFlowFileItsDatabase() {
        ProcessorFixture loader = loader(Vendor.POSTGRESQL);
        TestSchema other = new TestSchema(Vendor.MYSQL, "CREATE TABLE t (id int, v int)");
        loader.service(
                "Database Connection Pooling Service", new ChoosingPool(Map.of("p", schema, "m", other)), Map.of());
        List.of("p1", "p2", "m3", "p4", "m5").forEach(name -> enqueue(loader, name, name.substring(1) + ",0"));

        loader.drain();

        assertThat(schema.rows("SELECT id FROM t ORDER BY id")).containsExactly("1", "2", "4");
        assertThat(other.rows("SELECT id FROM t ORDER BY id")).containsExactly("3", "5");
    }

    @Test
    void passingFaultSendsAllToRetry() throws SQLException {
        ProcessorFixture loader = loader(Vendor.POSTGRESQL).with("Lock Timeout", "100 ms");
        IntStream.range(0, 3).forEach(file -> enqueue(loader, file, rows(file, 1)));
        try (Connection holder = schema.connect();
                Statement statement = holder.createStatement()) {
            holder.setAutoCommit(false);
            statement.execute("LOCK TABLE t IN SHARE MODE");
            loader.drain();
        }

        loader.runner.assertAllFlowFilesTransferred("retry", 3);
        assertThat(schema.rows("SELECT id FROM t")).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void lookupThatFailsInfersNoMember(Vendor vendor) {
        schema = new TestSchema(
                vendor, "CREATE TABLE d (sk {identity} PRIMARY KEY, id int, valid_from date, valid_to date)");
        ProcessorFixture lookup = new ProcessorFixture(new LookupDimension(), schema)
                .with("d.table", "d")
                .with("d.keys", "id")
                .with("d.outputs", "found=id")
                .with("Miss Strategy", "infer");
        enqueue(lookup, "a", "1,0");
        enqueue(lookup, "b", "2,0\nx,0");
        lookup.runner.enqueue("v,id\n0,3\n0,1", Map.of("name", "c"));

        lookup.drain();

        assertThat(lookup.attribute("failure", "name")).containsExactly("b");
        assertThat(lookup.runner.getFlowFilesForRelationship("success"))
                .flatMap(ProcessorFixture::records)
                .containsExactly("{id:1,v:0,found:1}", "{v:0,id:3,found:3}", "{v:0,id:1,found:1}");
        assertThat(schema.rows("SELECT id FROM d ORDER BY id")).containsExactly("1", "3");
    }

    @Test
    void lockedTableHoldsUpOnlyItsOwnFlowFiles() throws SQLException {
        ProcessorFixture loader =
                loader(Vendor.POSTGRESQL).with("Lock Timeout", "100 ms").with("Table Name", "${name:substring(0, 1)}");
        schema.execute("CREATE TABLE u (id int, v int)");
        List.of("t1", "u2", "t3", "u4").forEach(name -> enqueue(loader, name, name.substring(1) + ",0"));
        try (Connection holder = schema.connect();
                Statement statement = holder.createStatement()) {
            holder.setAutoCommit(false);
            statement.execute("LOCK TABLE t IN SHARE MODE");
            loader.drain();
        }

        assertThat(loader.attribute("retry", "name")).containsExactly("t1", "t3");
        assertThat(schema.rows("SELECT id FROM u ORDER BY id")).containsExactly("2", "4");
    }

    @Test
    void lookupSeesTheMembersThatAnotherInferredForAnEarlierFlowFile() {
        schema = new TestSchema("CREATE TABLE d (id int, valid_from date, valid_to date)");
        ProcessorFixture lookup = new ProcessorFixture(new LookupDimension(), schema)
                .with("buyer.table", "d")
                .with("buyer.keys", "id")
                .with("buyer.outputs", "buyer=id")
                .with("buyer.miss", "infer")
                .with("seller.table", "d")
                .with("seller.keys", "v=id")
                .with("seller.outputs", "seller=id")
                .with("seller.miss", "null");
        List.of("1,7", "7,1", "1,7").forEach(row -> enqueue(lookup, row, row));

        lookup.drain();

        assertThat(lookup.runner.getFlowFilesForRelationship("success"))
                .flatMap(ProcessorFixture::records)
                .containsExactly(
                        "{id:1,v:7,buyer:1,seller:null}", "{id:7,v:1,buyer:7,seller:1}", "{id:1,v:7,buyer:1,seller:7}");
    }

    @Test
    void verificationNeedsNoLoadId() {
        schema = new TestSchema("CREATE TABLE d (id int, valid_from date, valid_to date)");
        ProcessorFixture loader = new ProcessorFixture(new PutSlowlyChangingDimension(), schema)
                .with("Table Name", "d")
                .with("Natural Key Columns", "id")
                .with("Change Log Retention", "30 days");

        assertThat(loader.verify()).hasSize(2).allMatch(step -> step.startsWith("SUCCESSFUL"));
    }

    /** Chooses by the first letter of the name. */
    private static final class ChoosingPool extends AbstractControllerService implements DBCPService {
        private final Map<String, TestSchema> databases;

        ChoosingPool(Map<String, TestSchema> databases) {
            this.databases = databases;
        }

        @Override
        public Connection getConnection() {
            throw new UnsupportedOperationException();
        }

        @Override
        public Connection getConnection(Map<String, String> attributes) {
            try {
                return databases.get(attributes.get("name").substring(0, 1)).connect();
            } catch (SQLException e) {
                throw new ProcessException(e);
            }
        }

        @Override
        public FlowFileFilter getFlowFileFilter() {
            Set<Character> seen = new HashSet<>();
            return file -> {
                seen.add(file.getAttribute("name").charAt(0));
                return seen.size() == 1
                        ? FlowFileFilter.FlowFileFilterResult.ACCEPT_AND_CONTINUE
                        : FlowFileFilter.FlowFileFilterResult.REJECT_AND_CONTINUE;
            };
        }
    }
}
