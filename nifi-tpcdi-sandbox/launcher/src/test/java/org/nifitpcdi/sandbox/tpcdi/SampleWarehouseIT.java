package org.nifitpcdi.sandbox.tpcdi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.nifitpcdi.sample.tpcdi.TpcdiSample;
import org.nifitpcdi.sandbox.testing.TestDatabase;
import org.nifitpcdi.sandbox.tpcdi.damage.Damage;
import org.nifitpcdi.sandbox.tpcdi.model.ReferenceWarehouse;

/** One load of the sample data, compared with the reference model and damaged in transactions that never commit. */
class SampleWarehouseIT {
    private static TestDatabase database;
    private static ReferenceWarehouse model;

    private Connection connection;

    @BeforeAll
    static void load(@TempDir Path data) throws IOException, InterruptedException, SQLException {
        TpcdiSample.write(data, TpcdiSample.DEFAULT_SCALE, TpcdiSample.DEFAULT_SEED);
        database = TestDatabase.create();
        TpcdiLoad.run(data, database);
        model = new ReferenceWarehouse(data);
    }

    @BeforeEach
    void begin() throws SQLException {
        connection = database.connect();
        connection.setAutoCommit(false);
    }

    @AfterEach
    void rollBack() throws SQLException {
        connection.rollback();
        connection.close();
    }

    static Stream<String> tables() {
        return model.tables().keySet().stream().sorted();
    }

    @ParameterizedTest
    @MethodSource("tables")
    void tableHoldsTheRowsOfTheModel(String table) throws SQLException {
        assertThat(new ModelComparison(connection)
                        .differences("SELECT * FROM " + table, model.tables().get(table)))
                .isEmpty();
    }

    @Test
    void alertsAndProspectCountsAreThoseOfTheModel() throws SQLException {
        String messages = """
                SELECT BatchID, MessageType, MessageSource, MessageText, MessageData FROM DImessages
                WHERE MessageType = 'Alert' OR MessageType = 'Status' AND MessageSource = 'Prospect'""";

        assertThat(new ModelComparison(connection).differences(messages, model.messages()))
                .isEmpty();
    }

    @Test
    void comparisonNoticesOneCentThatTheAuditDoesNot() throws SQLException {
        execute("UPDATE FactCashBalances SET Cash = Cash + 0.01 WHERE ctid = (SELECT min(ctid) FROM FactCashBalances)");

        assertThat(new ModelComparison(connection)
                        .differences(
                                "SELECT * FROM FactCashBalances", model.tables().get("FactCashBalances")))
                .hasSize(2);
        assertThat(auditRows("result <> 'OK'")).isEmpty();
    }

    @Test
    void auditPasses() throws SQLException {
        TpcdiLoad.assertAuditPasses(database);
    }

    @ParameterizedTest
    @MethodSource("org.nifitpcdi.sandbox.tpcdi.damage.Damage#all")
    void damageFailsItsChecksAndNoOthers(Damage damage) throws SQLException {
        execute(damage.sql());

        assertThat(auditRows("result <> 'OK'")).isNotEmpty().containsExactlyInAnyOrderElementsOf(damage.red());
    }

    @Test
    void everyAuditRowHasADamageThatFailsIt() throws SQLException {
        assertThat(Damage.all().flatMap(damage -> damage.red().stream())).containsAll(auditRows("true"));
    }

    @Test
    void emptyWarehouseFailsEveryAuditRow() throws SQLException {
        execute("TRUNCATE Audit, DImessages, " + String.join(", ", tables().toList()));

        assertThat(auditRows("result <> 'OK'")).hasSize(258);
    }

    @Test
    void visibilityWaitsForAnExecutionThatHasNotCommitted() throws SQLException {
        execute("SELECT tpcdi_visibility(2)");

        assertThatThrownBy(() -> database.execute("SET lock_timeout = 100; SELECT tpcdi_visibility(1)"))
                .hasMessageContaining("lock timeout");
    }

    private void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private List<String> auditRows(String condition) throws SQLException {
        List<String> names = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("SELECT test, batch FROM tpcdi_audit() WHERE " + condition)) {
            while (rows.next()) {
                names.add(Damage.row(rows.getString("test"), rows.getObject("batch")));
            }
        }
        return names;
    }
}
