package org.nifitpcdi.sandbox.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.condition.OS.LINUX;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.io.TempDir;
import org.nifitpcdi.sandbox.Checkout;
import org.nifitpcdi.sandbox.flow.FlowDefinition;
import org.nifitpcdi.sandbox.nifi.Keystore;
import org.nifitpcdi.sandbox.nifi.NifiClient;
import org.nifitpcdi.sandbox.testing.Run;
import org.nifitpcdi.sandbox.testing.TestDatabase;
import org.nifitpcdi.sandbox.workdir.Access;
import org.nifitpcdi.sandbox.workdir.WorkDir;

/** One {@code ./run up} with a copy of the project's flows, looked at from every side. */
class UpIT {
    @TempDir
    static Path scratch;

    private static Path workDir;
    private static Path flows;
    private static Run up;
    private static Access access;
    private static NifiClient nifi;

    @BeforeAll
    static void start() throws Exception {
        workDir = scratch.resolve("work dir");
        flows = scratch.resolve("flows");
        PathUtils.copyDirectory(Checkout.flows(), flows);
        up = Run.start("up", "--work-dir", workDir, "--flows", flows);
        up.awaitOutput("Ctrl-C");
        access = Servers.access(workDir);
        nifi = new NifiClient(new WorkDir(workDir), access);
    }

    @AfterAll
    static void stopsEverythingOnSigterm() throws Exception {
        try (Run run = up) {
            Servers servers = Servers.of(run, workDir);
            Run.Result result = run.stop();

            assertThat(servers.running()).isEmpty();
            assertThat(result.exitCode()).isZero();
            assertThat(result.output())
                    .doesNotContain(access.password(), access.database().password());
            assertThat(workDir.resolve("access.json")).doesNotExist();
        }
    }

    @Test
    void exportGivesBackTheImportedFiles() throws Exception {
        Run.Result export = Run.toEnd("export", "--work-dir", workDir, "--flows", flows);

        assertThat(export.exitCode()).as(export.output()).isZero();
        assertThat(FlowDefinition.readAll(Checkout.flows())).isNotEmpty().allSatisfy(flow -> {
            Path exported = flows.resolve(flow.file().getFileName());
            assertThat(export.output()).contains(exported.toString());
            assertThat(exported).hasSameTextualContentAs(flow.file());
        });
    }

    @Test
    void aGroupDrawnOnTheCanvasGetsAFile() throws Exception {
        nifi.post(
                "/process-groups/root/process-groups",
                Map.of("revision", Map.of("version", 0), "component", Map.of("name", "My Flow")));

        Run.toEnd("export", "--work-dir", workDir, "--flows", flows);

        assertThat(FlowDefinition.read(flows.resolve("my-flow.json")).groupName())
                .isEqualTo("My Flow");
    }

    @Test
    void flowsAreStoppedAndPointAtTheEmbeddedDatabaseAndSampleData() throws Exception {
        JsonNode contexts = nifi.get("/flow/parameter-contexts");

        assertThat(nifi.get("/process-groups/root").path("runningCount").asInt(-1))
                .isZero();
        assertThat(contexts.findValuesAsText("value"))
                .contains(
                        access.database().url(),
                        workDir.resolve("sample-data/tpcdi").toString());
        assertThat(workDir.resolve("sample-data/tpcdi/Batch3")).isNotEmptyDirectory();
    }

    @Test
    @EnabledOnOs(LINUX)
    void listensOnLoopbackOnly() throws IOException {
        assertThat(Servers.of(up, workDir).listeningAddresses())
                .as("NiFi's web and management ports, and PostgreSQL")
                .hasSize(3)
                .allMatch(address -> address.startsWith("127.0.0.1:"));
    }

    @Test
    void nifiNeedsTheLogin() throws Exception {
        WorkDir directory = new WorkDir(workDir);
        try (HttpClient anonymous =
                HttpClient.newBuilder().sslContext(Keystore.trust(directory)).build()) {
            HttpRequest request = HttpRequest.newBuilder(URI.create(access.url() + "/nifi-api/process-groups/root"))
                    .build();
            assertThat(anonymous.send(request, BodyHandlers.discarding()).statusCode())
                    .isEqualTo(401);
        }
        assertThatThrownBy(() -> new NifiClient(directory, new Access(access.url(), access.username(), "wrong")))
                .hasMessageContaining("with 400");
    }

    @Test
    void databaseNeedsItsPassword() throws Exception {
        assertThatThrownBy(new TestDatabase(access.database().url() + "?user=postgres&password=wrong")::connect)
                .hasMessageContaining("password authentication failed");
        assertThat(Servers.embeddedDatabase(workDir).query("SELECT DISTINCT auth_method FROM pg_hba_file_rules"))
                .containsExactly("scram-sha-256");
    }

    @Test
    void databaseIsDurableAndUnicode() throws Exception {
        assertThat(Servers.embeddedDatabase(workDir).query("""
                SELECT current_setting('fsync'), current_setting('synchronous_commit'), current_setting('server_encoding')
                """)).containsExactly("on|on|UTF8");
    }

    @Test
    void passwordsStayInOwnerOnlyFiles() throws IOException {
        List<String> passwords = List.of(access.password(), access.database().password());

        assertThat(Files.getPosixFilePermissions(workDir)).isEqualTo(PosixFilePermissions.fromString("rwx------"));
        assertThat(Files.getPosixFilePermissions(workDir.resolve("access.json")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        assertThat(workDir.resolve("logs/nifi.log")).content().doesNotContain(passwords);
        assertThat(workDir.resolve("logs/postgresql.log")).content().doesNotContain(passwords);
        assertThat(Servers.of(up, workDir).running())
                .allSatisfy(process ->
                        assertThat(process.info().commandLine().orElseThrow()).doesNotContain(passwords));
    }

    @Test
    void aSecondCommandCannotTakeTheWorkDirectory() throws Exception {
        Run.Result second = Run.toEnd("up", "--work-dir", workDir);

        assertThat(second.output()).contains("Another command is using the work directory");
        assertThat(second.exitCode()).isOne();
        assertThat(Servers.access(workDir)).isEqualTo(access);
    }
}
