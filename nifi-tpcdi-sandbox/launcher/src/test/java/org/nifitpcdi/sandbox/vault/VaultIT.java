package org.nifitpcdi.sandbox.vault;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.nifitpcdi.sandbox.vault.SmallStore.document;
import static org.nifitpcdi.sandbox.vault.SmallStore.goldenGate;
import static org.nifitpcdi.sandbox.vault.SmallStore.metadata;

import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.nifitpcdi.sample.vault.Story;
import org.nifitpcdi.sandbox.Checkout;
import org.nifitpcdi.sandbox.Json;
import org.nifitpcdi.sandbox.database.Database;
import org.nifitpcdi.sandbox.flow.Canvas;
import org.nifitpcdi.sandbox.flow.FlowDefinition;
import org.nifitpcdi.sandbox.flow.FlowGroup;
import org.nifitpcdi.sandbox.flow.SandboxParameter;
import org.nifitpcdi.sandbox.nifi.NifiClient;
import org.nifitpcdi.sandbox.testing.Gate;
import org.nifitpcdi.sandbox.testing.Run;
import org.nifitpcdi.sandbox.testing.TestDatabase;
import org.nifitpcdi.sandbox.watch.FlowFailure;
import org.nifitpcdi.sandbox.watch.FlowWatcher;
import org.nifitpcdi.sandbox.watch.Progress;
import org.nifitpcdi.sandbox.workdir.Access;
import org.nifitpcdi.sandbox.workdir.WorkDir;

/** One {@code ./run vault --keep}, whose NiFi and MySQL then load a small source in pages of about five rows. */
class VaultIT {
    private static final int DOCUMENTS = 600;
    private static final String COUNTS =
            "SELECT status, rows_extracted, rows_loaded, rows_unchanged, rows_seen, rows_rejected FROM etl_job_audit ORDER BY run_id";
    private static final String IDS = "SELECT document_natural_id FROM document_current ORDER BY 1";
    private static final String HISTORY =
            "SELECT document_natural_id, valid_from::time, is_deleted, document_title, mime_type, zaaknummer, afdeling FROM document_history ORDER BY 1, valid_from";
    private static final String REFUSE =
            "ALTER TABLE sat_document_details ADD CONSTRAINT refusal CHECK (document_title <> 'refused')";

    @TempDir
    static Path scratch;

    private static Run command;
    private static String output;
    private static TestDatabase sampleVault;
    private static TestDatabase vault;
    private static SmallStore source;
    private static FlowDefinition flow;
    private static FlowGroup group;
    private static VaultRuns runs;

    @BeforeAll
    static void runTheCommand() throws Exception {
        WorkDir workDir = new WorkDir(scratch.resolve("work"));
        sampleVault = TestDatabase.create();
        command = Run.startWith(
                Map.of("TZ", "Europe/Berlin"),
                "vault",
                "--keep",
                "--documents",
                DOCUMENTS,
                "--page-size",
                250,
                "--work-dir",
                workDir.path(),
                "--jdbc-url",
                sampleVault.jdbcUrl());
        output = command.awaitOutput("Ctrl-C");
        System.out.println(output);
        assertThat(output).doesNotContain("Error");

        Access access = Json.read(workDir.access(), Access.class);
        Access mysql = access.source();
        source = new SmallStore(
                VaultSample.createSource(new Database(mysql.url(), mysql.username(), mysql.password()), "small"));
        vault = TestDatabase.create();
        flow = FlowDefinition.read(Checkout.flows().resolve("vault.json"));
        group = new Canvas(new NifiClient(workDir, access)).findOrAdd(flow);
        runs = new VaultRuns(group, () -> new FlowWatcher(group, Progress.SILENT).run(), scratch.resolve("events"));
        useRecipe("canonical");
    }

    @AfterAll
    static void stopsWithoutHavingShownAPassword() throws Exception {
        try (Run run = command) {
            Run.Result result = run.stop();

            assertThat(result.exitCode()).isZero();
            assertThat(result.output() + Files.readString(scratch.resolve("work/logs/nifi.log")))
                    .doesNotContain(source.database().password(), TestDatabase.PASSWORD);
        }
    }

    @BeforeEach
    void emptySourceAndVault() throws Exception {
        source.change("DELETE FROM DOCVERSION;", "DELETE FROM CUSTOM_METADATA;");
        new Vault(warehouse()).drop();
    }

    @AfterEach
    void clearAFailure() throws Exception {
        group.empty("failed");
    }

    @Test
    void theSampleGivesTheModelsStateAtEveryTime() throws Exception {
        ExpectedVault model = new ExpectedVault();
        Story story = new Story(VaultSample.SEED, DOCUMENTS);
        for (int day = 0; day <= 3; day++) {
            model.play(story.nextDay());
        }
        String state = "SELECT document_natural_id, " + ExpectedVault.COLUMNS + " FROM ";

        assertThat(sampleVault.query("SELECT document_natural_id, to_char(valid_from, 'YYYY-MM-DD HH24:MI:SS.US'), "
                        + ExpectedVault.COLUMNS + " FROM document_history ORDER BY 1, 2"))
                .isEqualTo(model.history())
                .anyMatch(row -> row.endsWith("|null".repeat(7)));
        assertThat(sampleVault.query(state + "document_current ORDER BY 1")).isEqualTo(model.at(LocalDateTime.MAX));
        for (String time : List.of("2023-01-01T00:00", "2023-10-01T00:00", "2024-03-30T12:00", "2024-03-31T02:30")) {
            assertThat(sampleVault.query(state + "document_at('" + time + "') ORDER BY 1"))
                    .isEqualTo(model.at(LocalDateTime.parse(time)));
        }
        assertThat(sampleVault.query(
                        "SELECT source_row::json ->> 'document_title' FROM stg_filenet_docs_errors ORDER BY 1"))
                .isEqualTo(model.badRows);
    }

    @Test
    void theCommandPrintsAuditRowsThatAddUpAndAHistory() throws Exception {
        assertThat(output)
                .containsPattern("1 +poll +SUCCEEDED +602 +600 +0 +0 +2 ")
                .containsPattern("events +SUCCEEDED +[1-9]")
                .containsPattern("(?s)Document +From.*(DOC-\\d+ ).*\\1");
        assertThat(sampleVault.query("""
                SELECT DISTINCT status, duration > '0', rows_extracted = rows_loaded + rows_unchanged + rows_seen + rows_rejected,
                    rows_loaded + rows_unchanged = (SELECT count(*) FROM stg_filenet_docs WHERE run_id = a.run_id),
                    rows_rejected = (SELECT count(*) FROM stg_filenet_docs_errors WHERE run_id = a.run_id)
                FROM etl_job_audit a""")).containsExactly("SUCCEEDED|t|t|t|t");
    }

    @Test
    void badRowsAreSetAsideOnceAndARunWithNothingNewAddsOnlyItsAuditRow() throws Exception {
        runs.poll();
        source.change(
                "SET sql_mode = 'ALLOW_INVALID_DATES';",
                document("A", "It''s \"5\" | ü\\n😀", "2024-03-31 02:30:00.000001"),
                document("B", "in a case", "2024-03-31 02:00:00"),
                metadata("B", "Z1", "2024-03-31 02:10:00"),
                document("no id", "no id", "2024-03-31 02:00:00").replaceFirst("'no id'", "NULL"),
                document("C", "zero", "0000-00-00 00:00:00"),
                document("D", "no such day", "2024-04-31 00:00:00"),
                document("E", "future", "2999-01-01 00:00:00"),
                document("F", "NUL \\0", "2024-03-31 02:00:00"));

        runs.poll();
        List<String> before = everyRow();
        runs.poll();

        assertThat(vault.query(COUNTS))
                .containsExactly("SUCCEEDED|0|0|0|0|0", "SUCCEEDED|7|2|0|0|5", "SUCCEEDED|7|0|0|7|0");
        assertThat(everyRow()).isEqualTo(before);
        assertThat(vault.query("SELECT watermark FROM etl_job_audit ORDER BY run_id"))
                .containsExactly("null", "2024-03-31 02:30:00.000001", "2024-03-31 02:30:00.000001");
        assertThat(
                        vault.query(
                                "SELECT document_title, valid_from, date_created, zaaknummer FROM document_current ORDER BY document_natural_id"))
                .containsExactly(
                        "It's \"5\" | ü\n😀|2024-03-31 02:30:00.000001|2024-03-31 02:30:00.000001|null",
                        "in a case|2024-03-31 02:10:00|2024-03-31 02:00:00|Z1");
        assertThat(
                        vault.query(
                                "SELECT zaaknummer, hub_zaak.record_source FROM hub_zaak FULL JOIN link_document_zaak USING (zaak_hash_key)"))
                .containsExactly("Z1|FILENET");
        assertThat(
                        vault.query(
                                "SELECT substring(source_row FROM '\"document_title\": \"([^\"]*)'), reason FROM stg_filenet_docs_errors"))
                .containsExactlyInAnyOrder(
                        "no id|DOCUMENT_NATURAL_ID is missing",
                        "zero|LAST_MODIFIED [0000-00-00 00:00:00.000000] is not a valid time",
                        "no such day|LAST_MODIFIED [2024-04-31 00:00:00.000000] is not a valid time",
                        "future|LAST_MODIFIED [2999-01-01 00:00:00] is more than a day in the future",
                        "NUL \\u0000|The line cannot be read: unsupported Unicode escape sequence");
    }

    @Test
    void aRowThatCommitsLateBelowTheWatermarkArrives() throws Exception {
        try (Connection slow = source.database().connect()) {
            slow.setAutoCommit(false);
            slow.createStatement().execute(document("10", "late", "2024-05-01 11:00:00"));
            source.change(document("11", "early", "2024-05-01 12:00:00"), document("9", "old", "2024-04-01 00:00:00"));
            runs.poll();
            assertThat(vault.query(IDS)).containsExactly("11", "9");
            slow.commit();
        }

        runs.poll();

        assertThat(vault.query(IDS)).containsExactly("10", "11", "9");
        assertThat(vault.query(COUNTS)).endsWith("SUCCEEDED|2|1|0|1|0");
    }

    @Test
    void changesBetweenPagesNeitherSkipNorDoubleARow() throws Exception {
        List<String> ids = new ArrayList<>();
        for (int number = 10; number < 30; number++) {
            ids.add("D" + number);
            source.change(document("D" + number, "first", "2024-05-01 12:00:" + number));
        }
        Gate gate = Gate.before("Read a page", group.nifi());
        FutureTask<Void> poll = pollInBackground();
        gate.awaitQueued(4);
        gate.letOneThrough();
        gate.awaitQueued(3);

        source.change(
                "DELETE FROM DOCVERSION WHERE DOCUMENT_ID IN ('D10', 'D11');",
                "UPDATE DOCVERSION SET TITLE = 'second', LAST_MODIFIED = '2024-05-09' WHERE DOCUMENT_ID IN ('D12', 'D13');");
        gate.open();
        poll.get();

        assertThat(vault.query("SELECT document_natural_id FROM stg_filenet_docs"))
                .doesNotHaveDuplicates()
                .containsAll(ids.subList(2, 20));
        assertThat(vault.query("SELECT rows_seen, watermark FROM etl_job_audit"))
                .containsExactly("0|2024-05-01 12:00:29");
    }

    @Test
    void theNextRunMendsOnesThatFailedBetweenStagingAndTheVault() throws Exception {
        source.change(document("A", "first", "2024-05-01 12:00:00"));
        runs.poll();
        vault.execute(REFUSE);
        source.change(document("B", "refused", "2024-05-02 12:00:00"));

        assertThatThrownBy(runs::poll)
                .isInstanceOf(FlowFailure.class)
                .hasMessageContainingAll("Load the vault", "refusal");
        group.empty("failed");
        assertThat(vault.query("SELECT document_natural_id FROM stg_filenet_docs WHERE NOT in_vault"))
                .containsExactly("B");
        assertThatThrownBy(() -> runs.send(List.of(goldenGate(
                        "U", "DOCVERSION", "13:00:00", "'after': {'DOCUMENT_ID': 'A', 'TITLE': 'refused'}"))))
                .isInstanceOf(FlowFailure.class);
        group.empty("failed");
        vault.execute("ALTER TABLE sat_document_details DROP CONSTRAINT refusal");
        runs.poll();

        assertThat(
                        vault.query(
                                "SELECT status, error_text LIKE '%refusal%', watermark::date, rows_loaded FROM etl_job_audit ORDER BY run_id"))
                .containsExactly(
                        "SUCCEEDED|null|2024-05-01|1",
                        "FAILED|t|2024-05-01|0",
                        "FAILED|t|2024-05-01|0",
                        "SUCCEEDED|null|2024-05-02|2");
        assertThat(vault.query("SELECT document_title FROM document_current")).containsExactly("refused", "refused");
        assertThat(vault.query("SELECT count(*), bool_and(in_vault) FROM stg_filenet_docs"))
                .containsExactly("3|t");
    }

    @Test
    void aRunThatAnotherHasOvertakenBooksNothing() throws Exception {
        source.change(document("A", "first", "2024-05-01 12:00:00"));
        Gate gate = Gate.before("Write errors and counts", group.nifi());
        FutureTask<Void> poll = pollInBackground();
        gate.awaitQueued(1);

        vault.execute(
                "CALL vault_begin_run(gen_random_uuid(), 'poll', '1 hour', '1', 'UTC', 'small', '', 'canonical', '', '')");
        gate.letOneThrough();

        assertThatThrownBy(poll::get).hasMessageContaining("Had not finished when run 2 began");
        group.empty("failed");
        runs.poll();
        assertThat(vault.query(COUNTS)).containsExactly("FAILED|0|0|0|0|0", "FAILED|0|0|0|0|0", "SUCCEEDED|1|0|1|0|0");
        assertThat(vault.query("SELECT window_start FROM etl_job_audit")).containsOnly("null");
        assertThat(vault.query(HISTORY)).hasSize(1);
    }

    @Test
    void eventsOfBothFormatsMakeOneHistoryAndPartialImagesBlankNothing() throws Exception {
        source.change(document("A", "polled", "2024-05-01 09:00:00"), metadata("A", "Z1", "2024-05-01 09:00:00"));
        runs.poll();
        List<String> events = Files.readAllLines(Checkout.flows().resolve("vault/events.jsonl"));
        List<String> more = List.of(
                goldenGate("U", "DOCVERSION", "11:00:00", "'after': {'DOCUMENT_ID': 'A', 'MIME_TYPE': null}"),
                goldenGate(
                        "U",
                        "CUSTOM_METADATA",
                        "10:00:00",
                        "'before': {'DOCUMENT_ID': 'A'}, 'after': {'ZAAKNUMMER': 'Z2'}"),
                goldenGate("D", "DOCVERSION", "11:30:00", "'before': {'DOCUMENT_ID': 'A', 'VERSION_NUMBER': 0}"),
                goldenGate("D", "DOCVERSION", "12:00:00", "'before': {'DOCUMENT_ID': 'A', 'VERSION_NUMBER': 1}"),
                goldenGate("D", "CUSTOM_METADATA", "12:00:01", "'before': {'DOCUMENT_ID': 'A'}"),
                goldenGate(
                        "I",
                        "DOCVERSION",
                        "13:00:00",
                        "'after': {'DOCUMENT_ID': 'A', 'TITLE': 'back', 'MIME_TYPE': 'a/b'}"),
                "null");

        runs.send(events);
        runs.send(more);
        List<String> before = everyRow();
        runs.send(events.stream()
                .map(line -> line.replace("\"op\":", "\"ts_ms\": 1, \"op\":"))
                .toList());

        assertThat(vault.query(HISTORY))
                .containsExactly(
                        "A|09:00:00|f|polled|application/pdf|Z1|Archief",
                        "A|10:00:00|f|polled|application/pdf|Z2|Archief",
                        "A|11:00:00|f|polled|null|Z2|Archief",
                        "A|12:00:00|t|null|null|null|null",
                        "A|13:00:00|f|back|a/b|null|null",
                        "DOC-X|09:00:00.000001|f|Aanvraag|application/pdf|null|null",
                        "DOC-X|09:05:00|f|Aanvraag|application/pdf|Z-1|Vergunningen",
                        "DOC-X|10:00:00|f|Besluit|application/pdf|Z-1|Vergunningen",
                        "DOC-X|11:00:00|f|Besluit|application/pdf|Z-2|Vergunningen",
                        "DOC-X|12:00:00|t|null|null|null|null");
        assertThat(vault.query(COUNTS)).endsWith("SUCCEEDED|5|5|0|0|0", "SUCCEEDED|7|4|3|0|0", "SUCCEEDED|5|0|0|5|0");
        assertThat(everyRow()).isEqualTo(before);
    }

    @Test
    void theWatermarkNeverPassesTheStartOfItsRun() throws Exception {
        runs.poll();
        vault.execute("UPDATE etl_job_audit SET status = 'RUNNING', pages_done = '{}'");
        vault.query("SELECT vault_finish_page(run_key, 0, 1, 0, 0, source_clock + '3 hours') FROM etl_job_audit");
        assertThat(vault.query("SELECT watermark = source_clock FROM etl_job_audit"))
                .containsExactly("t");
    }

    @Test
    void lateChangesAreCarriedIntoTheEventsThatFollowThem() throws Exception {
        LateChanges.play(source, runs);

        assertThat(vault.query(HISTORY)).containsExactlyElementsOf(LateChanges.HISTORY);
    }

    @Test
    void anEventThatCannotBeAppliedIsKeptWithItsReason() throws Exception {
        source.change(document("A", "polled", "2024-05-01 09:00:00"));
        runs.poll();
        runs.send(List.of(goldenGate("U", "DOCVERSION", "12:00:00", "'after': {'DOCUMENT_ID': 'A', 'TITLE': 'new'}")));
        Map<String, String> reasons = Map.of(
                goldenGate("U", "DOCVERSION", "13:00:00", "'after': {'DOCUMENT_ID': 'B', 'TITLE': 'new'}"),
                "The image is partial, and no earlier state of the document is known",
                goldenGate(
                        "U", "DOCVERSION", "13:00:00", "'before': {'DOCUMENT_ID': 'A'}, 'after': {'DOCUMENT_ID': 'B'}"),
                "The event changes DOCUMENT_ID: send a delete and an insert",
                goldenGate("U", "DOCVERSION", "13:00:00", "'after': {'DOCUMENT_ID': 'A', 'VERSION_NUMBER': 1.5}"),
                "VERSION_NUMBER [1.5] is not a whole number of up to nine digits",
                goldenGate("D", "USERS", "13:00:00", "'before': {'DOCUMENT_ID': 'A'}"),
                "The table [USERS] is not part of the source",
                goldenGate("T", "DOCVERSION", "13:00:00", "'pos': '1'"),
                "op or op_type [T] is not an insert, update or delete",
                "{\"op\": \"d\", \"before\": {\"DOCUMENT_ID\": \"A\"}}",
                "LAST_MODIFIED is missing, and so is the commit time",
                " {\"op\": \"c\", ",
                "The line cannot be read: invalid input syntax for type json");

        runs.send(List.copyOf(reasons.keySet()));

        assertThat(vault.query("SELECT source_row, reason FROM stg_filenet_docs_errors"))
                .containsExactlyInAnyOrderElementsOf(reasons.entrySet().stream()
                        .map(error -> error.getKey() + "|" + error.getValue())
                        .toList());
        assertThat(vault.query(HISTORY)).hasSize(2);
    }

    @Test
    void theOracleRecipeGivesTheOriginalHashesAndNoOtherRecipeMayFollow() throws Exception {
        source.change(
                document("doc-1", "Brief ë", "2024-05-01 09:00:00"),
                metadata("doc-1", "z1", "2024-05-01 09:00:00"),
                document("doc-2", "no case", "2024-05-01 09:00:00"));
        useRecipe("oracle-standard-hash");
        try {
            runs.poll();
        } finally {
            useRecipe("canonical");
        }

        String link =
                sha1(HexFormat.of().withUpperCase().formatHex(HexFormat.of().parseHex(sha1("doc-1") + sha1("z1"))));
        assertThat(vault.query("""
                SELECT document_hash_key, zaak_hash_key, link_hash_key, hashdiff FROM sat_document_details
                LEFT JOIN link_document_zaak USING (document_hash_key) ORDER BY document_title"""))
                .containsExactly(
                        String.join("|", sha1("doc-1"), sha1("z1"), link, sha1("Brief ë|application/pdf")),
                        String.join("|", sha1("doc-2"), null, null, sha1("no case|application/pdf")));
        assertThatThrownBy(runs::poll)
                .hasMessageContaining("holds small (oracle-standard-hash), not small (canonical)");
        assertThat(vault.query("SELECT status FROM etl_job_audit ORDER BY run_id"))
                .containsExactly("SUCCEEDED", "FAILED");
    }

    private static void useRecipe(String recipe) throws Exception {
        Map<SandboxParameter, String> values = VaultRuns.parameters(source.database(), "small", runs.dataDirectory());
        values.putAll(SandboxParameter.ofDatabase(warehouse()));
        values.put(SandboxParameter.PAGE_SIZE, "5");
        values.put(SandboxParameter.RECIPE, recipe);
        group.reset();
        new Canvas(group.nifi()).setParameters(flow, values);
    }

    private static Database warehouse() {
        return Database.parse(vault.jdbcUrl(), Map.of());
    }

    private static FutureTask<Void> pollInBackground() {
        FutureTask<Void> poll = new FutureTask<>(() -> {
            runs.poll();
            return null;
        });
        Thread.ofVirtual().start(poll);
        return poll;
    }

    /** All of the flow's tables but the audit. */
    private static List<String> everyRow() throws SQLException {
        List<String> rows = new ArrayList<>();
        for (String table :
                vault.query("SELECT tablename FROM pg_tables WHERE tablename ~ '^(stg|hub|link|sat)_' ORDER BY 1")) {
            rows.addAll(vault.query("SELECT t::text FROM " + table + " t ORDER BY 1"));
        }
        return rows;
    }

    private static String sha1(String text) throws Exception {
        return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-1").digest(text.getBytes(UTF_8)));
    }
}
