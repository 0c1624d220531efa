package org.nifitpcdi.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.nifitpcdi.sandbox.Json;
import org.nifitpcdi.sandbox.testing.Run;

class BenchIT {
    private static final List<String> DATABASES = List.of("postgresql", "mysql");
    private static final long MEGABYTE = 1 << 20;

    private static Run.Result result;
    private static JsonNode json;
    private static Path directory;

    @BeforeAll
    static void runEveryBenchmarkSmall(@TempDir Path temporary) throws Exception {
        directory = temporary;
        Path file = directory.resolve("results.json");
        // Without the second compiler, NiFi starts sooner.
        Map<String, String> environment =
                Map.of("NIFI_JAVA_OPTS", " -XX:TieredStopAtLevel=1  -Xlog:gc:file=" + directory.resolve("gc.log"));
        try (Run run =
                Run.startWith(environment, "bench", "--scale", 0.002, "--runs", 1, "--seed", 7, "--json", file)) {
            result = run.awaitEnd();
        }
        assertThat(result.exitCode()).as(result.output()).isZero();
        json = Json.read(file, JsonNode.class);
    }

    @Test
    void reportsEveryTrialOnBothDatabases() {
        for (String database : DATABASES) {
            assertThat(entries()
                            .filter(entry -> entry.path("database").asText().equals(database)
                                    && entry.path("benchmark").asText().matches("dimension.*|lookup|vault")))
                    .extracting(entry -> entry.path("benchmark").asText() + ": "
                            + entry.at("/trial/name").asText() + ": " + entry.at("/trial/records"))
                    .containsExactly(
                            "dimension: new members, integer keys: 2000",
                            "dimension: partial changes, integer keys: 400",
                            "dimension: new members, text keys: 2000",
                            "dimension: partial changes, text keys: 400",
                            "dimension-size: changes in order: 2",
                            "dimension-size: late changes: 2",
                            "dimension-size: changes in order, by SQL: 2",
                            "lookup: baseline without a cache: 1000",
                            "lookup: baseline caches every key: 1000",
                            "vault: empty vault: 1000",
                            "vault: small changes: 20",
                            "dimension-heap: one FlowFile: 20000");
            assertThat(result.output())
                    .containsPattern("(?m)^lookup +" + database
                            + " +baseline without a cache +1000 .* LookupRecord .* 0.1 (met|missed)$");
        }
    }

    @Test
    void runsTheTpchBenchmarksOnMysqlOnly() {
        assertThat(entries().filter(BenchIT::isTpch))
                .extracting(entry -> entry.path("database").asText() + ": "
                        + entry.at("/trial/name").asText() + ": " + entry.at("/trial/records"))
                .containsExactly(
                        "mysql: our Parquet services: 11957",
                        "mysql: stock Avro services: 11957",
                        "mysql: fact table: 11957",
                        "mysql: floor: plain JDBC: 11957");
        assertThat(result.output()).containsPattern("(?m)^join .* stock Avro services .* none$");
    }

    @Test
    void takesEveryComponentThroughEveryShape() {
        for (String name : List.of("tiny", "varied", "huge")) {
            assertThat(entries()
                            .filter(entry -> entry.path("benchmark").asText().equals(name))
                            .map(entry -> entry.at("/trial/subject/name").asText())
                            .distinct())
                    .containsExactlyInAnyOrder(
                            "PutBulkDatabaseRecord",
                            "LookupDimension",
                            "PutSlowlyChangingDimension",
                            "PutDataVaultRecord",
                            "HashDataVaultRecord",
                            "JoinRecordBatches",
                            "DirectParquetWriter",
                            "DirectParquetReader",
                            "FixedWidthReader",
                            "XmlChangeReader");
        }
    }

    @Test
    void putsEachTargetBesideItsBaseline() {
        assertThat(entries().filter(entry -> entry.path("benchmark").asText().matches("tpcdi|bulk|parquet|readers")))
                .extracting(entry -> entry.path("database").asText() + ": "
                        + entry.at("/trial/comparison/baseline/name").asText())
                .containsExactly(
                        "postgresql: COPY",
                        "postgresql: PutDatabaseRecord",
                        "postgresql: COPY",
                        "postgresql: PutDatabaseRecord",
                        "mysql: PutDatabaseRecord",
                        "mysql: ",
                        "none: parquet-avro",
                        "none: parquet-avro",
                        "none: DelimitedReader",
                        "none: XMLReader");
        assertThat(result.output()).contains("not comparable to published TPC-DI results");
    }

    @Test
    void runsWhatNeedsNoDatabaseOnce() {
        assertThat(entries().filter(entry -> entry.path("benchmark").asText().equals("hash")))
                .extracting(entry -> entry.path("database").asText() + ": "
                        + entry.at("/trial/name").asText())
                .containsExactly("none: a key and a hashdiff");
    }

    @Test
    void checksAtLeastOneRowPerRecord() {
        assertThat(entries()
                        .filter(entry -> !entry.at("/trial/name").asText().matches("sample data|upsert, skewed keys")))
                .allSatisfy(entry -> assertThat(entry.at("/trial/rowsChecked").asLong())
                        .isGreaterThanOrEqualTo(entry.at("/trial/records").asLong()));
    }

    @Test
    void keepsOneTimePerRunForEachSide() {
        assertThat(entries())
                .allSatisfy(entry -> assertThat(entry.findValues("seconds"))
                        .hasSize(entry.at("/trial/comparison").isObject() ? 2 : 1)
                        .allMatch(seconds -> seconds.size() == 1));
    }

    @Test
    void givesOnlyTheHeapBenchmarkASmallHeap() {
        assertThat(entries())
                .allSatisfy(entry -> assertThat(entry.path("maxHeapBytes").asLong() / MEGABYTE)
                        .isBetween(isHeap(entry) ? 400L : 800L, isHeap(entry) ? 512L : 1024L));
    }

    @Test
    void runsOnDurableServers() {
        assertThat(json.at("/databases/postgresql/fsync").asText()).isEqualTo("on");
        assertThat(json.at("/databases/postgresql/synchronous_commit").asText()).isEqualTo("on");
        assertThat(json.at("/databases/mysql/innodb_flush_log_at_trx_commit").asText())
                .isEqualTo("1");
    }

    @Test
    void passesOptionsToNifisJvm() {
        assertThat(directory.resolve("gc.log")).content().contains("Using Parallel");
    }

    private static Stream<JsonNode> entries() {
        return json.path("results").valueStream();
    }

    private static boolean isTpch(JsonNode entry) {
        return List.of("join", "star").contains(entry.path("benchmark").asText());
    }

    private static boolean isHeap(JsonNode entry) {
        return entry.path("benchmark").asText().equals("dimension-heap");
    }
}
