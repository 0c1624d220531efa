package org.nifitpcdi.sandbox.tpch;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.nifitpcdi.sandbox.tpch.SmallSource.line;
import static org.nifitpcdi.sandbox.tpch.SmallSource.order;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.nifitpcdi.sandbox.Checkout;
import org.nifitpcdi.sandbox.Json;
import org.nifitpcdi.sandbox.Poll;
import org.nifitpcdi.sandbox.database.Database;
import org.nifitpcdi.sandbox.nifi.NifiClient;
import org.nifitpcdi.sandbox.testing.Gate;
import org.nifitpcdi.sandbox.testing.Run;
import org.nifitpcdi.sandbox.testing.TestDatabase;
import org.nifitpcdi.sandbox.tpch.TpchLoad.Approach;
import org.nifitpcdi.sandbox.tpch.TpchLoad.Schema;
import org.nifitpcdi.sandbox.tpch.TpchLoad.Star;
import org.nifitpcdi.sandbox.watch.FlowFailure;
import org.nifitpcdi.sandbox.watch.Progress;
import org.nifitpcdi.sandbox.watch.Report;
import org.nifitpcdi.sandbox.workdir.Access;
import org.nifitpcdi.sandbox.workdir.WorkDir;

/**
 * One {@code ./run tpch --keep}, whose NiFi and MySQL then serve further runs. With TPCH_SCALE set it has that scale
 * factor and the command's defaults; otherwise it is small, with narrow ranges and half the heap.
 */
class TpchIT {
    private static final String SCALE = System.getenv("TPCH_SCALE");
    private static final long WIDTH = SCALE == null ? 10_000 : Star.DEFAULT_RANGE_WIDTH;
    private static final String FACTS = "fact_lineorder";
    private static final String KEYS = "SELECT orderkey, linenumber FROM fact_lineorder ORDER BY 1, 2";
    private static final Star TINY_RANGES = new Star(Schema.MINIMAL, 3);

    /** A run of a few rows ends before the second compiler has paid for itself. */
    private static final String QUICK_START = "-XX:TieredStopAtLevel=1";

    @TempDir
    static Path scratch;

    private static Run command;
    private static Outputs first;
    private static NifiClient nifi;
    private static Database sample;

    private SmallSource source;
    private Outputs outputs;

    @BeforeAll
    static void runTheCommand() throws Exception {
        WorkDir workDir = new WorkDir(scratch.resolve("work"));
        first = Outputs.in(scratch.resolve("star $1"));
        command = Run.startWith(
                Map.of("TZ", "Europe/Berlin", "NIFI_JAVA_OPTS", SCALE == null ? "-Xms512m -Xmx512m" : ""),
                "tpch",
                "--keep",
                "--scale",
                Objects.requireNonNullElse(SCALE, "0.01"),
                "--range-width",
                WIDTH,
                "--work-dir",
                workDir.path(),
                "--out",
                first.folder(),
                "--jdbc-url",
                first.postgresql().jdbcUrl());
        String output = command.awaitOutput("Ctrl-C");
        System.out.println(output);
        assertThat(output).doesNotContain("Error").containsPattern("Total +[1-9]");
        Access access = Json.read(workDir.access(), Access.class);
        nifi = new NifiClient(workDir, access);
        sample = new Database(
                access.source().url(),
                access.source().username(),
                access.source().password());
    }

    @AfterAll
    static void stopsWithoutHavingShownAPassword() throws Exception {
        try (Run run = command) {
            Run.Result result = run.stop();

            assertThat(result.exitCode()).isZero();
            assertThat(result.output() + Files.readString(scratch.resolve("work/logs/nifi.log")))
                    .doesNotContain(sample.password(), TestDatabase.PASSWORD);
        }
    }

    @BeforeEach
    void createEmptySourceAndOutputs(@TempDir Path folder) throws Exception {
        source = SmallSource.beside(sample);
        outputs = Outputs.in(folder.resolve("star"));
    }

    @ParameterizedTest
    @EnumSource
    void everyApproachGivesTheRowsOfMysql(Approach approach) throws Exception {
        Outputs star = approach == Approach.JOIN ? first : outputs;
        if (approach != Approach.JOIN) {
            System.out.println(approach + ": " + run(sample, approach, new Star(Schema.FULL, WIDTH), false));
        }

        star.assertEqualTo(sample, Schema.FULL);
        assertThat(star.files(FACTS)).hasSizeGreaterThan(2).isEqualTo(first.files(FACTS));
        assertThat(String.join(" ", star.parquetTypes(FACTS)))
                .isEqualTo("BIGINT INTEGER BIGINT BIGINT BIGINT INTEGER" + " DECIMAL(15,2)".repeat(4));
        assertThat(star.parquetTypes("dim_date")).containsExactly("INTEGER", "DATE", "INTEGER", "INTEGER", "INTEGER");
    }

    @ParameterizedTest
    @EnumSource
    void everyApproachKeepsOddRowsAndCountsInvalidDates(Approach approach) throws Exception {
        source.execute(
                "SET sql_mode = 'ALLOW_INVALID_DATES';",
                order(Long.MIN_VALUE, 1),
                order(1, 1),
                order(5, 0),
                order(4_294_967_295L, 1),
                line(1, 2, "0000-00-00"),
                line(1, 3, "2024-00-15"),
                line(1, 4, "2023-02-29"),
                line(1, 5, "0000-00-00"),
                line(2, 1, "2024-02-29"),
                line(20, 1, "2024-02-29"));

        List<Report> reports = run(source.database(), approach, new Star(Schema.FULL, 3), false);

        assertThat(outputs.both(
                        FACTS, "SELECT orderkey, custkey, shipdatekey FROM fact_lineorder ORDER BY 1, linenumber"))
                .containsExactly(
                        "-9223372036854775808|-9223372036854775708|20240501",
                        "1|101|20240501",
                        "1|101|null",
                        "1|101|null",
                        "1|101|null",
                        "1|101|null",
                        "2|null|20240229",
                        "20|null|20240229",
                        "4294967295|4294967395|20240501");
        assertThat(outputs.both("dim_date", "SELECT * FROM dim_date ORDER BY 1"))
                .containsExactly("20240229|2024-02-29|2024|2|29", "20240501|2024-05-01|2024|5|1");
        assertThat(reports.getLast().checks()).startsWith("4 invalid ship dates");
    }

    @Test
    void aLaterRunExtractsOnlyRangesThatChangedAndFindsLateCommits() throws Exception {
        source.execute(order(1, 2), order(4, 1), order(11, 1));
        try (Connection late = source.connect()) {
            late.setAutoCommit(false);
            late.createStatement().execute(order(10, 2) + order(7, 1));
            assertThat(extractFacts()).isEqualTo("4 extracted");
            late.commit();
        }
        Path untouched = outputs.folder().resolve(FACTS).resolve("part-000000000001-000000000003.parquet");
        Object written = Files.getLastModifiedTime(untouched);
        source.execute(order(13, 1));

        assertThat(extractFacts()).as("orders 7, 10, 11 and 13").isEqualTo("5 extracted");
        outputs.assertEqualTo(source.database(), Schema.MINIMAL);

        source.execute("DELETE FROM lineitem WHERE l_orderkey = 4;", order(5, 1));
        outputs.postgresql().execute("DELETE FROM fact_lineorder WHERE orderkey = 7");
        Files.writeString(untouched.resolveSibling("part-000000000013-000000000015.parquet"), "damaged");

        assertThat(extractFacts()).as("orders 5, 7 and 13").isEqualTo("3 extracted");
        outputs.assertEqualTo(source.database(), Schema.MINIMAL);
        assertThat(Files.getLastModifiedTime(untouched)).isEqualTo(written);
    }

    @Test
    void aLaterRunFollowsDeletesAndChangesThatKeepTheCount() throws Exception {
        String day = "2024-05-01";
        source.execute(
                order(-4, 1) + order(1, 1) + order(4, 1) + line(5, 1, day) + order(13, 1) + order(16, 1) + order(19, 1),
                order(7, 0) + order(8, 0) + line(7, 2, day) + line(8, 1, day),
                "INSERT INTO supplier VALUES (1, 'a', '', 0, '', 0, ''), (9, 'b', '', 0, '', 0, '')");
        extractFacts();

        source.execute(
                "DELETE FROM orders WHERE o_orderkey IN (-4, 1, 13); DELETE FROM supplier WHERE s_suppkey = 9;",
                "DELETE FROM lineitem WHERE l_orderkey IN (-4, 1, 5);",
                "UPDATE lineitem SET l_linenumber = 3 - l_linenumber WHERE l_orderkey IN (7, 8);",
                "UPDATE orders SET o_custkey = 1 WHERE o_orderkey = 16");
        // Each of the two emptied ranges is then known to one output only.
        outputs.postgresql().execute("DELETE FROM fact_lineorder WHERE orderkey = -4");
        Files.delete(outputs.folder().resolve(FACTS).resolve("part-000000000001-000000000003.parquet"));

        assertThat(run(source.database(), Approach.LOOKUP, TINY_RANGES, false)
                        .getFirst()
                        .checks())
                .as("all but order 19")
                .isEqualTo("5 extracted");
        outputs.assertEqualTo(source.database(), Schema.MINIMAL);
    }

    @Test
    void rowsThatChangeBetweenPagesAreNeitherSkippedNorDoubled() throws Exception {
        assertThat(extractFacts()).isEqualTo("0 extracted");
        source.execute(order(1, 3), order(4, 2), order(5, 1));
        Path folder = outputs.folder().resolve(FACTS);
        Gate gate = Gate.before("Which approach?", nifi);
        FutureTask<String> run = new FutureTask<>(this::extractFacts);
        Thread.startVirtualThread(run);
        gate.awaitQueued(2);
        gate.letOneThrough();
        assertThat(Poll.until(Duration.ofMinutes(2), () -> Files.notExists(folder.resolve("_SUCCESS"))))
                .as("The table is unmarked once its first page is read")
                .isTrue();
        source.execute("DELETE FROM lineitem WHERE l_orderkey = 1 AND l_linenumber = 1;", order(6, 1), order(7, 1));
        gate.open();
        run.get();

        assertThat(outputs.both(FACTS, KEYS))
                .doesNotHaveDuplicates()
                .contains("1|2", "1|3", "4|1", "4|2", "5|1")
                .doesNotContain("7|1");

        extractFacts();

        assertThat(outputs.both(FACTS, KEYS)).containsExactly("1|2", "1|3", "4|1", "4|2", "5|1", "6|1", "7|1");
    }

    @Test
    void otherTablesAndFilesGoOnlyWithReplace() throws Exception {
        source.execute(order(1, 1), order(4, 1));
        outputs.postgresql().execute("CREATE TABLE dim_part AS SELECT 'mine' AS name");
        assertThatThrownBy(this::extractFacts)
                .isInstanceOf(FlowFailure.class)
                .hasMessageContainingAll("dim_part already exists", "--replace");
        assertThat(outputs.postgresql().query("TABLE dim_part")).containsExactly("mine");

        run(source.database(), Approach.JOIN, TINY_RANGES, true);
        Star wider = new Star(Schema.MINIMAL, 10);
        assertThatThrownBy(() -> run(source.database(), Approach.JOIN, wider, false))
                .hasMessageContainingAll("already holds the minimal TPC-H star", "ranges of 3 keys", "--replace");
        assertThat(outputs.files(FACTS)).hasSize(3);

        run(source.database(), Approach.JOIN, wider, true);
        assertThat(outputs.files(FACTS)).containsExactly("_SUCCESS", "part-000000000001-000000000010.parquet");
        outputs.assertEqualTo(source.database(), Schema.MINIMAL);
    }

    @Test
    void anOutputThatWasSwitchedOffCatchesUp() throws Exception {
        source.execute(order(1, 2));
        run(new TpchLoad(
                TpchSource.given(source.database()), Approach.JOIN, TINY_RANGES, null, outputs.warehouse(), false));

        assertThat(outputs.postgresql().query(KEYS)).containsExactly("1|1", "1|2");
        assertThat(outputs.folder()).doesNotExist();

        extractFacts();

        outputs.assertEqualTo(source.database(), Schema.MINIMAL);
    }

    @Test
    void extremeNumbersAndATimeInADaylightSavingGapStayExact(@TempDir Path sql) throws Exception {
        PathUtils.copyDirectory(Checkout.sql("tpch"), sql);
        PathUtils.copyDirectory(
                Path.of(getClass().getResource("/tpch").toURI()), sql.resolve("star"), REPLACE_EXISTING);
        Files.writeString(sql.resolve("extract.sql"), """
                , odd_values AS (SELECT a AS id, b AS unsigned_int, c AS signed_long, d AS wide, e AS whole,
                    CAST(f AS CHAR) AS seen FROM odd)""", APPEND);
        source.execute("""
                CREATE TABLE odd (a BIGINT UNSIGNED, b INT UNSIGNED, c BIGINT, d DECIMAL(22,4), e DECIMAL(5,0), f DATETIME(6));
                INSERT INTO odd VALUES
                    (7, 4294967295, -9223372036854775808, NULL, 7, '2024-03-31 02:30:00'),
                    (8, 0, 9223372036854775807, -0.01, -99999, '2024-10-27 02:30:00.000001'),
                    (18446744073709551615, 1, 0, 123456789012345678.9012, 0, '1000-01-01 00:00:00')""");

        run(source.database(), Approach.JOIN, new Star(sql, Schema.MINIMAL, 10), false);

        assertThat(outputs.both(
                        "odd_values",
                        "SELECT id, unsigned_int, signed_long, wide, whole, seen::text FROM odd_values ORDER BY 1"))
                .containsExactly(
                        "7|4294967295|-9223372036854775808|null|7|2024-03-31 02:30:00",
                        "8|0|9223372036854775807|-0.0100|-99999|2024-10-27 02:30:00.000001",
                        "18446744073709551615|1|0|123456789012345678.9012|0|1000-01-01 00:00:00");
        assertThat(outputs.parquetTypes("odd_values"))
                .containsExactly("DECIMAL(20,0)", "BIGINT", "BIGINT", "DECIMAL(22,4)", "DECIMAL(5,0)", "TIMESTAMP");
    }

    @Test
    void aValueThatDoesNotFitFailsTheRunAndLeavesTheTableUnmarked() throws Exception {
        source.execute(
                order(1, 1), "ALTER TABLE lineitem MODIFY l_tax DECIMAL(15,3); UPDATE lineitem SET l_tax = 0.125");

        assertThatThrownBy(this::extractFacts).hasMessageContainingAll("Read the line items", "tax", "0.125");
        assertThat(outputs.folder().resolve(FACTS).resolve("_SUCCESS")).doesNotExist();
    }

    @Test
    void aPageLargerThanTheHeapStreamsThroughAPlainUrl() throws Exception {
        source.execute("""
                CREATE TABLE n (n INT PRIMARY KEY)
                    WITH RECURSIVE s (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM s WHERE n < 999) SELECT n FROM s;
                DROP TABLE supplier;
                CREATE VIEW supplier AS SELECT a.n * 1000 + b.n + 1 s_suppkey, REPEAT('x', 1024) s_name, '' s_address,
                    0 s_nationkey, '' s_phone, 0 s_acctbal FROM n a, n b""");
        Star onePage = new Star(Schema.MINIMAL, 1_000_000);

        run(new TpchLoad(TpchSource.given(source.database()), Approach.SQL, onePage, outputs.folder(), null, false));

        assertThat(outputs.files("dim_supplier")).hasSize(2);
        assertThat(outputs.parquet(
                        "dim_supplier", "SELECT count(DISTINCT suppkey), min(length(name)) FROM dim_supplier"))
                .containsExactly("1000000|1024");
    }

    @Test
    void theCommandReadsAGivenMysqlAndRunsAgainInTheSameWorkDirectory(@TempDir Path workDir) throws Exception {
        String url = source.database().url() + "?user=" + sample.user();
        for (int key : new int[] {1, 200_001}) {
            source.execute(order(key, 2));
            try (Run run = Run.startWith(
                    Map.of("MYSQL_PWD", sample.password(), "NIFI_JAVA_OPTS", QUICK_START),
                    "tpch",
                    "--source-url",
                    url,
                    "--schema",
                    "minimal",
                    "--no-postgresql",
                    "--work-dir",
                    workDir)) {
                Run.Result result = run.awaitEnd();

                assertThat(result.exitCode()).as(result.output()).isZero();
                assertThat(result.output())
                        .containsPattern(FACTS + ".* 2 extracted")
                        .doesNotContain(sample.password());
            }
        }
        assertThat(new Outputs(workDir.resolve("parquet"), null).parquet(FACTS, KEYS))
                .containsExactly("1|1", "1|2", "200001|1", "200001|2");
        assertThat(workDir.resolve("postgresql")).doesNotExist();
    }

    @Test
    void aFillAddsOnlyTheChunksThatAreMissing() throws Exception {
        SmallSource tiny =
                new SmallSource(TpchSource.sample(sample, 0.001, percent -> {}).database());
        tiny.execute(
                "TRUNCATE lineitem; DELETE FROM sample_chunk WHERE name LIKE 'lineitem%';",
                "DELETE FROM orders WHERE o_orderkey = 1");

        TpchSource.sample(sample, 0.001, percent -> {});

        assertThat(Stream.of("region", "nation", "supplier", "customer", "part", "partsupp", "orders", "lineitem")
                        .map(tiny::count))
                .containsExactly(5L, 25L, 10L, 150L, 200L, 800L, 1499L, 6005L);
    }

    private String extractFacts() throws IOException, InterruptedException {
        return run(source.database(), Approach.JOIN, TINY_RANGES, false)
                .getFirst()
                .checks();
    }

    private List<Report> run(Database from, Approach approach, Star star, boolean replace)
            throws IOException, InterruptedException {
        return run(
                new TpchLoad(TpchSource.given(from), approach, star, outputs.folder(), outputs.warehouse(), replace));
    }

    private static List<Report> run(TpchLoad load) throws IOException, InterruptedException {
        return load.run(nifi, Progress.SILENT);
    }
}
