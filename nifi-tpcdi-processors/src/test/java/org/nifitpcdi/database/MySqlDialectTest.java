package org.nifitpcdi.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.nifitpcdi.testing.TestSchema;
import org.nifitpcdi.testing.Vendor;

/** What only MySQL has. */
class MySqlDialectTest {
    private final TestSchema schema = new TestSchema(
            Vendor.MYSQL, "CREATE TABLE t (id bigint unsigned AUTO_INCREMENT PRIMARY KEY, body longtext)");

    @ParameterizedTest
    @ValueSource(strings = {"5.5.5-10.11.6-MariaDB", "11.4.2-MariaDB-log", "5.7.44", "8.0.18"})
    void otherServersAreRefusedByName(String version) {
        assertThatThrownBy(() -> MySqlSession.requireSupported(version))
                .hasMessageContaining("[" + version + "] is not supported");
    }

    @Test
    void engineWithoutTransactionsIsRefusedByName() throws SQLException {
        schema.execute("ALTER TABLE t ENGINE = MyISAM");
        try (Dialect database = Dialects.open(schema.url())) {
            assertThatThrownBy(() -> database.describe(null, "t")).hasMessageContaining("[MyISAM]");
        }
    }

    @Test
    void connectionThatCannotDoTheWorkIsRefused() {
        assertThatThrownBy(() -> Dialects.open(schema.url() + "&characterEncoding=ISO-8859-1"))
                .hasMessageContaining("remove characterEncoding");
        assertThatThrownBy(() -> Dialects.open(schema.url().replace(schema.name(), "")))
                .hasMessageContaining("no default database");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "root:$2@127.0.0.1:$1",
                "(host=127.0.0.1,port=$1,user=root,password=$2)",
                "address=(host=127.0.0.1)(port=$1)(user=root)(password=$2)"
            })
    void locationHasNoCredentials(String address) throws SQLException {
        String url = schema.url().replaceFirst("127.0.0.1:(\\d+).*password=(.*)", address + "/" + schema.name());
        try (Dialect database = Dialects.open(url)) {
            assertThat(database.location()).matches("jdbc:mysql://[\\w.-]+:\\d+/" + schema.name());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "&useServerPrepStmts=true"})
    void statementsFitASmallPacket(String options) throws SQLException {
        schema.execute("SET GLOBAL max_allowed_packet = 65536");
        try (Dialect database = Dialects.open(schema.url() + options)) {
            Table table = database.describe(null, "t");
            List<Column> body = List.of(table.column("body"));
            BulkInsert insert = database.insert(table, body);
            List<Object[]> updates = new ArrayList<>();
            for (int i = 1; i <= 300; i++) {
                insert.add(new Object[] {"漢".repeat(10 * i)});
                updates.add(new Object[] {BigDecimal.valueOf(i), "\"".repeat(10 * i)});
            }
            assertThat(Dialects.select(database, table, "id", "body", BigDecimal.valueOf(300)))
                    .containsExactly("漢".repeat(3_000));
            assertThat(database.update(table, table.primaryKey(), body, List.of(), updates))
                    .isEqualTo(300);

            insert.add(new Object[] {"x".repeat(70_000)});
            assertThatThrownBy(database::checkConstraints)
                    .isInstanceOfSatisfying(
                            SQLException.class,
                            e -> assertThat(SqlFailures.isRefusedRow(e)).isTrue());
            database.commit();
        } finally {
            schema.execute("SET GLOBAL max_allowed_packet = DEFAULT");
        }
        assertThat(schema.rows("SELECT count(*), sum(length(body)) FROM t")).containsExactly("300|451500");
    }

    @Test
    void tableIdIsTheDocumentedHash() throws SQLException {
        try (Dialect database = Dialects.open(schema.url())) {
            assertThat(schema.rows("SELECT CONV(LEFT(SHA2('t', 256), 15), 16, 10)"))
                    .containsExactly(Long.toString(database.describe(null, "t").id()));
        }
    }
}
