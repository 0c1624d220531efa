package org.nifitpcdi.sandbox.tpcdi;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.nifitpcdi.sample.tpcdi.TpcdiSample;
import org.nifitpcdi.sandbox.testing.Run;
import org.nifitpcdi.sandbox.testing.TestDatabase;

/** The command as a user meets it: with no arguments, and with what can be wrong with a delivery or a database. */
class TpcdiCommandIT {
    private static final String TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = 'public' ORDER BY 1";
    private static final String COMPLETE_BATCHES =
            "SELECT BatchID FROM DImessages WHERE MessageType = 'PCR' ORDER BY 1";

    @TempDir
    private Path data;

    private TestDatabase database;

    @BeforeEach
    void prepare() throws IOException, SQLException {
        TpcdiSample.write(data, TpcdiSample.MIN_SCALE, 7);
        database = TestDatabase.create();
    }

    @Test
    void withNoArgumentsItLoadsAndAuditsSampleData() throws Exception {
        Run.Result result = Run.toEnd("tpcdi");

        assertThat(result.output()).contains("sample data in TPC-DI's format", "258 of 258 OK");
        assertThat(result.exitCode()).isZero();
    }

    @Test
    void existingTablesStopTheRunAndStay() throws Exception {
        database.execute("CREATE TABLE DimTrade AS SELECT 'mine' AS owner");

        assertThat(failure()).contains("Tables already exist", "dimtrade", "--replace");
        assertThat(database.query(TABLES)).containsExactly("dimtrade");
        assertThat(database.query("SELECT owner FROM DimTrade")).containsExactly("mine");
    }

    @Test
    void missingFileStopsTheRunBeforeAnythingIsReplaced() throws Exception {
        database.execute("CREATE TABLE DimTrade AS SELECT 'mine' AS owner");
        Files.delete(data.resolve("Batch3/WatchHistory.txt"));

        assertThat(failure("--replace")).contains("Batch3/WatchHistory.txt: the file is missing");
        assertThat(database.query(TABLES)).containsExactly("dimtrade");
        assertThat(database.query("SELECT owner FROM DimTrade")).containsExactly("mine");
    }

    @Test
    void fileCutOffAtTheEndOfALineFailsItsBatch() throws Exception {
        Path file = data.resolve("Batch1/DailyMarket.txt");
        Files.write(file, Files.readAllLines(file).subList(0, 100));

        assertThat(failure()).contains("Batch1/DailyMarket.txt: the file is truncated: it ends after line 100");
        assertThat(database.query(COMPLETE_BATCHES)).containsExactly("0");
        assertThat(database.query("SELECT count(*) FROM FactMarketHistory")).containsExactly("0");
    }

    @Test
    void malformedLineFailsItsBatchAndTheMendedDeliveryReplacesTheWarehouse() throws Exception {
        Path file = data.resolve("Batch2/CashTransaction.txt");
        List<String> lines = Files.readAllLines(file);
        List<String> damaged = new ArrayList<>(lines);
        damaged.set(1, lines.get(1).replaceFirst("\\d{4}-\\d\\d-\\d\\d", "2017-13-08"));
        Files.write(file, damaged);

        assertThat(failure())
                .contains("Batch2/CashTransaction.txt: Line 2: field [ct_dts]: value [2017-13-08", "not a valid date");
        assertThat(database.query(COMPLETE_BATCHES)).containsExactly("0", "1");
        assertThat(database.query("SELECT BatchID FROM DImessages WHERE MessageType = 'Failure'"))
                .containsExactly("2");

        Files.write(file, lines);
        database.execute("CREATE TABLE tpcdi_notes AS SELECT 'mine' AS owner");
        Run.Result mended = load("--replace");

        assertThat(mended.output()).contains("258 of 258 OK");
        assertThat(database.query(COMPLETE_BATCHES)).containsExactly("0", "1", "2", "3");
        assertThat(database.query("SELECT owner FROM tpcdi_notes")).containsExactly("mine");
    }

    /** Runs a load that must fail, and gives its one message. */
    private String failure(String... options) throws IOException, InterruptedException {
        Run.Result result = load(options);
        List<String> errors = result.output()
                .lines()
                .filter(line -> line.startsWith("Error: "))
                .toList();
        assertThat(errors).as(result.output()).hasSize(1);
        assertThat(result.exitCode()).isEqualTo(1);
        return errors.getFirst();
    }

    private Run.Result load(String... options) throws IOException, InterruptedException {
        List<Object> arguments = new ArrayList<>(List.of("tpcdi", "--data", data, "--jdbc-url", database.jdbcUrl()));
        arguments.addAll(List.of(options));
        return Run.toEnd(arguments.toArray());
    }
}
