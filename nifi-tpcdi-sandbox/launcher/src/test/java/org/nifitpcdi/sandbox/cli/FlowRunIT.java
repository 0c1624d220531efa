package org.nifitpcdi.sandbox.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.nifitpcdi.sandbox.testing.Run;
import org.nifitpcdi.sandbox.testing.TestDatabase;

/**
 * Runs a small flow in place of the real one. It consumes one file, reports a phase, counts the rows of the table
 * {@code sample} and succeeds, so a test steers it through the table. Each start of NiFi is slow, so a test follows one
 * work directory through several runs.
 */
class FlowRunIT {
    private static final Path FLOWS = Path.of("src/test/resources/flows");

    @TempDir
    Path scratch;

    private Path data;
    private Path workDir;

    @BeforeEach
    void createData() throws IOException {
        data = Files.createDirectory(scratch.resolve("source files"));
        workDir = scratch.resolve("work");
        Files.writeString(data.resolve("first.txt"), "");
    }

    @Test
    void aFailureNamesItsProcessorAndTheNextRunStartsAfreshOnTheSameDatabase() throws Exception {
        try (Run run = tpcdi("--keep")) {
            assertThat(run.awaitOutput("Ctrl-C"))
                    .contains("Error: 'Read the table' in TPC-DI failed: ERROR: relation \"sample\" does not exist")
                    .doesNotContain("Seconds");
            Servers.embeddedDatabase(workDir).execute("CREATE TABLE sample AS SELECT generate_series(1, 3)");
            Servers servers = Servers.of(run, workDir);

            run.process().destroyForcibly();

            servers.awaitEnd();
        }
        Files.writeString(data.resolve("second.txt"), "");
        try (Run run = tpcdi("--keep")) {
            assertThat(run.awaitOutput("Ctrl-C"))
                    .containsPattern("Initialization +0.1\nRead +3 +0.1 +second.txt\n\nThis workload is derived from");
            Servers servers = Servers.of(run, workDir);

            assertThat(run.stop().exitCode()).isZero();
            assertThat(servers.running()).isEmpty();
        }
        Files.writeString(data.resolve("third.txt"), "");
        try (Run run = tpcdi()) {
            Run.Result again = run.awaitEnd();

            assertThat(again.output()).containsPattern("Read +3 +0.1 +second.txt");
            assertThat(again.exitCode()).isZero();
            assertThat(data.resolve("third.txt")).exists();
        }
    }

    @Test
    void aRunGoesOnAfterAnInterruptAndAfterNifisDeath() throws Exception {
        TestDatabase database = TestDatabase.create();
        database.execute("CREATE TABLE sample AS SELECT generate_series(1, 5)");
        try (Connection blocker = database.connect();
                Statement statement = blocker.createStatement()) {
            statement.execute("BEGIN; LOCK TABLE sample");
            try (Run run = tpcdi("--jdbc-url", database.jdbcUrl())) {
                run.awaitOutput("Finished: Initialization");
                Servers servers = Servers.of(run, workDir);

                assertThat(run.stop().exitCode()).isEqualTo(130);
                assertThat(servers.running()).isEmpty();
            }
            try (Run run = tpcdi("--jdbc-url", database.jdbcUrl())) {
                run.awaitOutput("Finished: Initialization");

                Servers.process(workDir.resolve("nifi.pid")).destroyForcibly();

                assertThat(run.awaitEnd().output()).contains("Resuming", "Error: NiFi stopped unexpectedly");
                assertThat(run.awaitEnd().exitCode()).isOne();
            }
        }
        try (Run run = tpcdi("--jdbc-url", database.jdbcUrl())) {
            Run.Result result = run.awaitEnd();

            assertThat(result.output())
                    .containsPattern("Read +5 +0.1 +first.txt")
                    .doesNotContain(TestDatabase.PASSWORD);
            assertThat(result.exitCode()).isZero();
            assertThat(workDir.resolve("logs/nifi.log")).content().doesNotContain(TestDatabase.PASSWORD);
        }
    }

    @Test
    void anInvalidProcessorEndsTheCommandBeforeAnyPartOfTheFlowRuns() throws Exception {
        String flow = Files.readString(FLOWS.resolve("tpcdi.json"));
        Files.writeString(
                scratch.resolve("tpcdi.json"),
                flow.replace("\"Max Wait Time\": \"0 seconds\"", "\"Max Wait Time\": \"soon\""));

        Run.Result result = Run.toEnd("tpcdi", "--flows", scratch, "--data", data);

        assertThat(result.output()).contains("Error: 'Read the table' in TPC-DI is invalid: ", "soon");
        assertThat(result.exitCode()).isOne();
        assertThat(data.resolve("first.txt")).exists();
        Path logs = Path.of(
                result.output().replaceFirst("(?s).*The logs are in ", "").strip());
        assertThat(logs.resolve("nifi.log")).exists();
        assertThat(logs.getParent().toFile().list()).containsExactly("logs");
    }

    @Test
    void aWrongPasswordFromTheEnvironmentIsOneMessage() throws Exception {
        String url = TestDatabase.create().jdbcUrl().replaceFirst("&password=.*", "");

        try (Run run = Run.startWith(Map.of("PGPASSWORD", "hidden"), "tpcdi", "--flows", FLOWS, "--jdbc-url", url)) {
            Run.Result result = run.awaitEnd();

            assertThat(result.output())
                    .hasLineCount(1)
                    .contains("password authentication failed")
                    .doesNotContain("hidden");
            assertThat(result.exitCode()).isOne();
        }
    }

    @Test
    void anUnreachableDatabaseIsOneMessage() throws Exception {
        String url;
        try (ServerSocket soonClosed = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            url = "jdbc:postgresql://127.0.0.1:" + soonClosed.getLocalPort() + "/warehouse";
        }

        Run.Result result = Run.toEnd("tpcdi", "--flows", FLOWS, "--jdbc-url", url + "?password=hidden");

        assertThat(result.output())
                .hasLineCount(1)
                .startsWith("Error: Cannot connect to " + url)
                .doesNotContain("hidden");
        assertThat(result.exitCode()).isOne();
    }

    private Run tpcdi(Object... more) throws IOException {
        Stream<Object> common = Stream.of("tpcdi", "--flows", FLOWS, "--data", data, "--work-dir", workDir);
        return Run.start(Stream.concat(common, Stream.of(more)).toArray());
    }
}
