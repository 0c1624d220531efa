package org.nifitpcdi.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.nifitpcdi.testing.ProcessorFixture.counts;
import static org.nifitpcdi.testing.ProcessorFixture.json;

import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.nifi.json.JsonTreeReader;
import org.apache.nifi.provenance.ProvenanceEventType;
import org.apache.nifi.util.MockFlowFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nifitpcdi.testing.ProcessorFixture;
import org.nifitpcdi.testing.TestSchema;
import org.nifitpcdi.testing.Vendor;

@ParameterizedClass
@EnumSource(Vendor.class)
class PutBulkDatabaseRecordTest {
    private static final String TABLE =
            "CREATE TABLE item (id int PRIMARY KEY, name varchar(10), CONSTRAINT item_name_check CHECK (name <> 'bad'))";
    private static final String HEADER = "id,name";

    private final Vendor vendor;
    private final TestSchema schema;
    private final ProcessorFixture loader;

    PutBulkDatabaseRecordTest(Vendor vendor) {
        this.vendor = vendor;
        schema = new TestSchema(vendor, TABLE);
        loader = new ProcessorFixture(new PutBulkDatabaseRecord(), schema).with("Table Name", "ITEM");
    }

    private List<String> items() {
        return schema.rows("SELECT * FROM item ORDER BY id");
    }

    private static String lines(int count, IntFunction<String> name) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(id -> id + "," + name.apply(id))
                .collect(Collectors.joining("\n"));
    }

    @Test
    void refusedRowFailsTheWholeFlowFileAndIsNamed() {
        assertThat(loader.failure(HEADER, lines(9_000, id -> id == 6_789 ? "bad" : "fine")))
                .startsWith("Line 6790: ")
                .contains("item_name_check");
        assertThat(items()).isEmpty();
    }

    @Test
    void refusalReadsTheSameInAnyLocale() {
        String here = loader.failure(HEADER, "1,a", "1,b");
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.GERMANY);
        try {
            assertThat(loader.failure(HEADER, "1,a", "1,b")).isEqualTo(here);
        } finally {
            Locale.setDefault(before);
        }
        assertThat(here)
                .isEqualTo(vendor.pick(
                        "Line 3: duplicate key value violates unique constraint \"item_pkey\". "
                                + "Key (id)=(1) already exists.",
                        "Line 3: Duplicate entry '1' for key 'item.PRIMARY'"));
    }

    @Test
    void onlyBadRecordsAreRejected() {
        MockFlowFile load = loader.rejecting().succeed(HEADER, "1,a", "2,bad", "x,c", "1,again", ",e", "6,f");

        assertThat(items()).containsExactly("1|a", "6|f");
        assertThat(counts(load)).isEqualTo("6 in: 2 loaded, 0 unchanged, 4 rejected");
        assertThat(loader.rejected())
                .satisfiesExactly(
                        one -> assertThat(one).contains("name:bad", "Line 3: ", "item_name_check"),
                        one -> assertThat(one).contains("name:c", "Line 4: field [id]: value [x]"),
                        one -> assertThat(one).contains("name:again", "Line 5: ", "uplicate"),
                        one -> assertThat(one)
                                .contains("name:e", "Line 6: ", vendor.pick("not-null", "cannot be null")));
        assertThat(loader.runner.getCounterValue("Records Loaded")).isEqualTo(2);
        assertThat(loader.runner.getCounterValue("Records Rejected")).isEqualTo(4);
    }

    @Test
    void thousandsOfRejectsAddUp() {
        MockFlowFile load = loader.rejecting()
                .succeed(HEADER, lines(12_000, id -> id == 11_999 ? "bad" : id % 2 == 0 ? "far too long" : "ok"));

        assertThat(counts(load)).isEqualTo("12000 in: 5999 loaded, 0 unchanged, 6001 rejected");
        assertThat(items()).hasSize(5_999);
        assertThat(loader.rejected()).hasSize(6_001).doesNotHaveDuplicates();
    }

    @Test
    void rowWithoutParentIsRejectedEvenIfTheCheckIsDeferred() {
        schema.execute("CREATE TABLE parent (name varchar(10) PRIMARY KEY); INSERT INTO parent VALUES ('a');"
                + "ALTER TABLE item ADD FOREIGN KEY (name) REFERENCES parent (name)"
                + vendor.pick(" DEFERRABLE INITIALLY DEFERRED", ""));

        loader.rejecting().succeed(HEADER, "1,a", "2,orphan", "3,a");

        assertThat(items()).containsExactly("1|a", "3|a");
        assertThat(loader.rejected()).singleElement().asString().contains("Line 3: ", "foreign key");
    }

    @Test
    void malformedContentLeavesNoRows() {
        assertThat(loader.rejecting().failure(HEADER, lines(9_000, id -> "fine"), "1,2,3"))
                .startsWith("Line 9002 ");
        assertThat(items()).isEmpty();
    }

    @Test
    void flowFileWithoutRecordsSucceeds() {
        assertThat(counts(loader.succeed(""))).isEqualTo("0 in: 0 loaded, 0 unchanged, 0 rejected");
    }

    @Test
    void replayGivesTheSameCountsAndRejectsAndNoRows() {
        schema.execute("ALTER TABLE item DROP " + vendor.pick("CONSTRAINT item_pkey", "PRIMARY KEY"));
        loader.rejecting().with("Load Id", "page 1");
        MockFlowFile first = loader.succeed(HEADER, "1,a", "2,bad", "x,c");
        List<String> rejected = loader.rejected();

        MockFlowFile second = loader.succeed(HEADER, "1,a", "2,bad", "x,c");

        first.assertAttributeEquals("load.replayed", "false");
        second.assertAttributeEquals("load.replayed", "true");
        assertThat(counts(second)).isEqualTo(counts(first));
        assertThat(loader.rejected()).hasSize(2).isEqualTo(rejected);
        assertThat(items()).containsExactly("1|a");

        loader.with("Load Id", "page 2").succeed(HEADER, "1,a");
        assertThat(items()).containsExactly("1|a", "1|a");
    }

    @Test
    void failedLoadDoesNotUseUpItsId() {
        loader.succeed(HEADER, "1,a");
        loader.with("Load Id", "page").failure(HEADER, "2,bad");

        loader.succeed(HEADER, "2,mended");

        assertThat(items()).containsExactly("1|a", "2|mended");
    }

    @ParameterizedTest
    @ValueSource(strings = {"TRUNCATE item", "DELETE FROM item", "DROP TABLE item; " + TABLE})
    void emptiedOrRecreatedTableForgetsItsIds(String reset) {
        loader.rejecting().with("Load Id", "page").succeed(HEADER, "1,a", "2,bad");
        schema.execute(reset);

        loader.succeed(HEADER, "1,a", "2,b").assertAttributeEquals("load.replayed", "false");

        assertThat(items()).containsExactly("1|a", "2|b");
        assertThat(schema.rows("SELECT target, load_id FROM nifi_loads_v1"))
                .containsExactly(vendor.pick("item", "334179709400802802") + "|page");
        assertThat(schema.rows("SELECT * FROM nifi_load_rejects_v1")).isEmpty();
    }

    @Test
    void expiredIdIsAnotherLoad() {
        loader.rejecting().with("Load Id", "page").succeed(HEADER, "1,a", "2,bad");
        schema.execute("UPDATE nifi_loads_v1 SET expires_at = expires_at - interval '31' day;"
                + "UPDATE nifi_load_rejects_v1 SET expires_at = expires_at - interval '31' day");

        loader.succeed(HEADER, "3,c");

        assertThat(items()).containsExactly("1|a", "3|c");
        assertThat(schema.rows("SELECT * FROM nifi_load_rejects_v1")).isEmpty();
    }

    @Test
    void awkwardNamesAndValuesStayText() {
        schema.execute("CREATE TABLE \"a\"\"; b`?%s'\" (\"Order\" int, \"x\"\") ?\" text, note text)");
        String note = "it's \"); --";

        loader.with("Table Name", "a\"; b`?%s'").with("note", note).with("Load Id", note);
        loader.succeed("order,\"x\"\") ?\"", "1,$1");

        assertThat(schema.rows("SELECT * FROM \"a\"\"; b`?%s'\"")).containsExactly("1|$1|" + note);
    }

    @Test
    void fieldWithoutColumnFailsUnlessIgnoredOrMapped() {
        assertThat(loader.failure("id,title,extra", "1,a,b")).contains("Field [title] has no column");

        loader.with("Field Mapping", "title=name")
                .with("Ignored Fields", "extra")
                .succeed("id,title,extra", "1,a,b");
        loader.with("Unmatched Fields", "ignore").succeed("id,other", "2,b");

        assertThat(items()).containsExactly("1|a", "2|null");
    }

    @Test
    void fieldOutsideTheReadersSchemaIsNotDroppedSilently() {
        String idOnly = json("{'type':'record','name':'r','fields':[{'name':'id','type':'int','aliases':['key']}]}");
        loader.service(
                "Record Reader",
                new JsonTreeReader(),
                Map.of("schema-access-strategy", "schema-text-property", "schema-text", idOnly));

        assertThat(loader.failure(json("{'key':1}", "{'key':2,'name':'b'}"))).startsWith("Record 2: field [name]");
    }

    @Test
    void rowsCanNoteWhereTheyCameFrom() {
        schema.execute("ALTER TABLE item ADD file text, ADD line int, ADD state varchar(9) DEFAULT 'new'");
        loader.with("Source Line Column", "line").with("file", "${filename}");

        loader.run(
                "id,name\n1,\"two\nlines\"\n2,b".getBytes(StandardCharsets.UTF_8),
                Map.of("filename", "a.csv"),
                "success");

        assertThat(items()).containsExactly("1|two\nlines|a.csv|2|new", "2|b|a.csv|4|new");
    }

    @Test
    void schemaNameChoosesTheTableAndHoldsTheBookkeeping() {
        TestSchema other = new TestSchema(vendor, TABLE);

        loader.with("Schema Name", other.name()).succeed(HEADER, "1,a");

        assertThat(items()).isEmpty();
        assertThat(other.rows("SELECT name, loaded FROM item, nifi_loads_v1")).containsExactly("a|1");
    }

    @Test
    void limitedUserLoadsAndSparesTheNotesOnTablesThatItCannotSee() {
        schema.execute("CREATE TABLE hidden (id int)");
        loader.with("Table Name", "hidden").succeed("id", "1");
        String user = schema.name() + "_loader";
        schema.execute(vendor.pick(
                        "CREATE ROLE %1$s LOGIN; GRANT USAGE ON SCHEMA %2$s TO %1$s",
                        "CREATE USER %1$s IDENTIFIED BY '%3$s'")
                .formatted(user, schema.name(), TestSchema.PASSWORD));
        for (String table : List.of("item", "nifi_targets_v1", "nifi_loads_v1", "nifi_load_rejects_v1")) {
            schema.execute("GRANT SELECT, INSERT, UPDATE, DELETE ON " + table + " TO " + user);
        }

        loader.with("Table Name", "item")
                .connectedTo(schema.urlOf(user))
                .rejecting()
                .succeed(HEADER, "1,a", "2,b", "3,bad");
        loader.with("Statement Type", "UPSERT").succeed(HEADER, "2,c");
        loader.with("Statement Type", "DELETE").succeed("id", "1");

        assertThat(items()).containsExactly("2|c");
        assertThat(schema.rows("SELECT count(DISTINCT target) FROM nifi_loads_v1"))
                .containsExactly("2");
    }

    @Test
    void notesOnADroppedTableGo() {
        schema.execute("CREATE TABLE gone (id int)");
        loader.with("Table Name", "gone").with("Load Id", "old").succeed("id", "1");
        schema.execute("DROP TABLE gone");

        loader.with("Table Name", "item").with("Load Id", "new").succeed("id", "1");

        assertThat(schema.rows("SELECT load_id FROM nifi_loads_v1")).containsExactly("new");
    }

    @Test
    void runningLoadDoesNotHoldUpAnotherOrTheExpiryOfIds() throws Exception {
        loader.with("Lock Timeout", "1 s").with("Load Id", "a").succeed("id", "1");
        schema.execute("UPDATE nifi_loads_v1 SET expires_at = expires_at - interval '31' day");
        try (Connection running = schema.connect()) {
            running.setAutoCommit(false);
            String target = vendor.pick(
                    "'item'", schema.rows("SELECT target FROM nifi_loads_v1").getFirst());
            running.createStatement()
                    .execute("INSERT INTO nifi_loads_v1 VALUES (" + target + ", 'other', 'b', '9000-01-01', 0, 0, 0)");

            loader.with("Load Id", "c").succeed("id", "2");
        }
        assertThat(schema.rows("SELECT load_id FROM nifi_loads_v1")).containsExactly("c");
    }

    @Test
    void lockTimeoutGoesToRetryAndTheRetryLoads() throws Exception {
        loader.with("Lock Timeout", "50 ms").with("Load Id", "page");
        try (Connection holder = schema.connect();
                Statement statement = holder.createStatement()) {
            holder.setAutoCommit(false);
            statement.execute("INSERT INTO item (id) VALUES (1)");

            MockFlowFile retry = loader.run("id\n1", "retry");

            assertThat(retry.getAttribute("error.message")).contains(vendor.pick("lock timeout", "Lock wait timeout"));
            assertThat(retry.isPenalized()).isTrue();
            holder.rollback();
        }
        loader.with("Lock Timeout", "1 min").succeed("id", "1");
        assertThat(items()).containsExactly("1|null");
    }

    @Test
    void connectionLostDuringTheLoadGoesToRetry() {
        schema.execute(
                vendor.pick(
                        """
                CREATE FUNCTION quit() RETURNS trigger LANGUAGE plpgsql AS
                    'BEGIN PERFORM pg_terminate_backend(pg_backend_pid()); RETURN NEW; END';
                CREATE TRIGGER quit BEFORE INSERT ON item FOR EACH ROW WHEN (NEW.id = 5) EXECUTE FUNCTION quit()""",
                        "CREATE TRIGGER quit BEFORE INSERT ON item FOR EACH ROW IF NEW.id = 5 THEN KILL CONNECTION_ID(); END IF"));

        loader.run(HEADER + "\n" + lines(20_000, id -> "fine"), "retry");

        assertThat(items()).isEmpty();
    }

    @Test
    void refusedConnectionGoesToRetry() throws Exception {
        try (Socket notListening = new Socket()) {
            notListening.bind(new InetSocketAddress("127.0.0.1", 0));
            loader.connectedTo("jdbc:" + vendor.pick("postgresql", "mysql") + "://127.0.0.1:"
                    + notListening.getLocalPort() + "/postgres");

            loader.run("id\n1", "retry").assertAttributeExists("error.message");
            assertThat(loader.verify()).singleElement().asString().startsWith("FAILED");
        }
    }

    @Test
    void verificationChecksTableAndColumns() {
        assertThat(loader.verify()).hasSize(2).allMatch(step -> step.startsWith("SUCCESSFUL"));
        assertThat(loader.verify()).noneMatch(step -> step.contains(TestSchema.PASSWORD));
        assertThat(loader.with("Field Mapping", "a=gone").verify().getLast()).contains("FAILED", "[gone]");
        assertThat(loader.with("Table Name", "lost").verify().getLast()).contains("FAILED", "[lost] does not exist");
    }

    @Test
    void provenanceNamesTheTableWithoutCredentials() {
        loader.succeed(HEADER, "1,a");

        assertThat(loader.runner.getProvenanceEvents()).singleElement().satisfies(event -> {
            assertThat(event.getEventType()).isEqualTo(ProvenanceEventType.SEND);
            assertThat(event.getTransitUri())
                    .matches("jdbc:\\w+://127.0.0.1:\\d+/" + vendor.pick("postgres", schema.name()) + "/"
                            + schema.name() + ".item");
        });
    }
}
