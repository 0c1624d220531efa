package org.nifitpcdi.spark;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.nifitpcdi.sandbox.Checkout;
import org.nifitpcdi.sandbox.cli.Sandbox;
import org.nifitpcdi.sandbox.database.Database;
import org.nifitpcdi.sandbox.testing.Run;
import org.nifitpcdi.sandbox.testing.Run.Result;
import org.nifitpcdi.sandbox.tpch.TpchSource;
import org.nifitpcdi.sandbox.workdir.WorkDir;

/** The command on a real MySQL, and on the star that the flow built from sample data and a few awkward rows. */
class AnalyseIT {
    private static final double SCALE = 0.001;

    @TempDir
    static Path work;

    @TempDir
    Path folder;

    @BeforeAll
    static void buildTheStar() throws Exception {
        Sandbox.run(work, sandbox -> {
            execute(source(sandbox), Files.readString(Path.of("src/test/resources/awkward-rows.sql")));
            return 0;
        });
        Result tpch = Run.toEnd("tpch", "--work-dir", work, "--scale", SCALE, "--no-postgresql");
        assertThat(tpch.exitCode()).as(tpch.output()).isZero();
    }

    @Test
    void followsOnTpchAndGivesExactSumsAndAverages() throws IOException {
        Path csv = folder.resolve("answer.csv");

        Result result = Analyse.with("--work-dir", work, "--runs", 1, "--csv", csv);

        assertThat(result.exitCode()).as(result.output()).isZero();
        assertThat(result.output())
                .contains("full TPC-H star", "The answers are equal in every run: 243 rows")
                .containsPattern("Cold( +\\d+\\.\\d\\d){3}\nWarm, median of 1( +\\d+\\.\\d\\d){3}\n")
                .doesNotContain(new WorkDir(work).secrets().databasePassword());
        assertThat(Files.readAllLines(csv))
                .filteredOn(line -> line.startsWith("ATLANTIS"))
                .containsExactly(
                        // 0.01 / 32 is 0.0003125, which rounding to even would make 0.000312.
                        "ATLANTIS,ACME,0.01,-0.01,-0.0099,-0.009900,0.000313,-0.000313,0.000313,32",
                        "ATLANTIS,Acme,2.00,19999999999999.98,18599999999999.9814,20087999999999.979912,1.000000,"
                                + "9999999999999.990000,0.070000,2",
                        "ATLANTIS,Äcme,3.00,10.00,10.0000,10.000000,3.000000,10.000000,0.000000,1");
        assertThat(work.resolve("spark")).doesNotExist();
        assertThat(ProcessHandle.current().descendants()).isEmpty();
    }

    @Test
    void theMinimalStarAgreesWithAGivenSourceUntilOneCentChangesThere() throws Exception {
        Path star = minimalStar(folder.resolve("a star [1] {%20}"));
        Files.writeString(star.resolve("fact_lineorder/half-written.parquet"), "not Parquet");
        Sandbox.run(work, sandbox -> {
            Database source = source(sandbox);
            String url = source.url() + "?user=" + source.user() + "&password=" + source.password();
            String change = "UPDATE lineitem SET l_extendedprice = %s WHERE l_suppkey = 9003";

            Result same = Analyse.with("--source-url", url, "--out", star, "--runs", 1);
            execute(source, change.formatted("10.01"));
            Result changed = Analyse.with("--source-url", url, "--out", star, "--work-dir", folder.resolve("work"));
            execute(source, change.formatted("10.00"));

            assertThat(same.exitCode()).as(same.output()).isZero();
            assertThat(same.output()).contains("The answers are equal in every run: 243 rows");
            assertThat(changed.exitCode()).isEqualTo(1);
            assertThat(changed.output())
                    .contains("Error: The answers differ")
                    .containsPattern("only MySQL has: 1\n.*\nATLANTIS +\\S+cme +3.00 +10.01 ")
                    .containsPattern("only Spark has: 1\n.*\nATLANTIS +\\S+cme +3.00 +10.00 ");
            assertThat(same.output() + changed.output()).doesNotContain(source.password());
            return 0;
        });
    }

    @Test
    void runHandsOverToTheCommand() throws Exception {
        Result result = Run.toEnd("analyse", "--out", folder);

        assertThat(result.output()).contains("Error: Cannot find a star in " + folder);
        assertThat(result.exitCode()).isEqualTo(1);
    }

    /** Cuts the full star down to the columns of minimal.json, which saves a second run of NiFi. */
    private Path minimalStar(Path target) throws Exception {
        Path full = new WorkDir(work).parquet();
        Path star = Files.createDirectory(folder.resolve("minimal"));
        Files.writeString(star.resolve("_star.txt"), "the minimal TPC-H star of a test");
        try (Spark spark = Spark.start("local", Map.of(), new WorkDir(folder))) {
            for (JsonNode table : new ObjectMapper()
                    .readTree(Checkout.sql("tpch").resolve("star/minimal.json").toFile())) {
                String name = table.get("name").asText();
                spark.session()
                        .read()
                        .parquet(full.resolve(name).toString())
                        .withColumnRenamed("nationname", "nation_name")
                        .selectExpr(table.get("fields").findValuesAsText("name").toArray(String[]::new))
                        .write()
                        .parquet(star.resolve(name).toString());
            }
        }
        return Files.move(star, target);
    }

    private static Database source(Sandbox sandbox) throws IOException, InterruptedException {
        return TpchSource.sample(sandbox.startMysql(TpchSource.SERVER_OPTION), SCALE, percent -> {})
                .database();
    }

    private static void execute(Database source, String sql) {
        try (Connection connection =
                new Database(source.url() + "?allowMultiQueries=true", source.user(), source.password()).connect()) {
            connection.createStatement().execute(sql);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
