package org.nifitpcdi.sandbox.database;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URLEncoder;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nifitpcdi.sandbox.SandboxException;

class DatabaseTest {
    private static final String URL = "jdbc:postgresql://127.0.0.1:5433/warehouse";
    private static final Map<String, String> ENVIRONMENT = Map.of("PGUSER", "loader", "PGPASSWORD", "hidden");

    @Property(seed = "1", tries = 300)
    void anyPasswordMovesOutOfTheUrlIntact(@ForAll String password) {
        String url = URL + "?ssl=true&password=" + URLEncoder.encode(password, UTF_8) + "&user=a%40b&currentSchema=x";

        assertThat(Database.parse(url, ENVIRONMENT))
                .isEqualTo(new Database(URL + "?ssl=true&currentSchema=x", "a@b", password));
    }

    @Test
    void environmentSuppliesWhatTheUrlLacks() {
        assertThat(Database.parse(URL, ENVIRONMENT)).isEqualTo(new Database(URL, "loader", "hidden"));
    }

    @Property(seed = "2", tries = 300)
    void anyMysqlPasswordMovesOutOfTheUrlIntact(@ForAll String password) {
        String url = "jdbc:mysql://[::1]:3307/tpch?sslMode=REQUIRED";

        assertThat(Database.parse(
                        Vendor.MYSQL,
                        "--source-url",
                        url + "&password=" + URLEncoder.encode(password, UTF_8),
                        Map.of("MYSQL_USER", "reader", "MYSQL_PWD", "other")))
                .isEqualTo(new Database(url, "reader", password));
    }

    @ParameterizedTest
    @CsvSource({
        "jdbc:mysql://me:hidden@localhost/db, after a question mark",
        "jdbc:mysql://(host=localhost)(password=hidden)/db, after a question mark",
        "jdbc:mysql://localhost/db?password2=hidden, MYSQL_PWD",
        "jdbc:mysql://localhost/db?trustCertificateKeyStorePassword=hidden, MYSQL_PWD",
        "jdbc:mysql://localhost?password=hidden, cannot read it"
    })
    void refusesABadMysqlUrlWithoutQuotingIt(String url, String reason) {
        assertThatThrownBy(() -> Database.parse(Vendor.MYSQL, "--source-url", url, Map.of()))
                .hasMessageContainingAll("--source-url", reason)
                .hasMessageNotContaining("hidden");
    }

    @Test
    void userDefaultsToThatOfTheSystem() {
        assertThat(Database.parse(URL, Map.of())).isEqualTo(new Database(URL, System.getProperty("user.name"), null));
    }

    @Test
    void printsWithoutItsPassword() {
        assertThat(Database.parse(URL, ENVIRONMENT)).hasToString(URL);
    }

    @ParameterizedTest
    @CsvSource({
        "jdbc:mysql://localhost/db?password=hidden, only PostgreSQL",
        "postgresql://me:hidden@localhost/db, only PostgreSQL",
        "jdbc:postgresql://me:hidden@localhost/db, after a question mark",
        "jdbc:postgresql://me:hidden?x@localhost/db, after a question mark",
        "jdbc:postgresql://localhost/db;password=hidden, after a question mark",
        "jdbc:postgresql://localhost/db?user=me;password=hidden, kept secret only",
        "jdbc:postgresql://localhost/db?PASSWORD=hidden, kept secret only",
        "jdbc:postgresql://localhost/db?sslpassword=hidden, kept secret only",
        "jdbc:postgresql://localhost/db?password=hidden%zz, %25",
        "jdbc:postgresql://localhost:port/db?password=hidden, cannot read it"
    })
    void refusesABadUrlWithoutQuotingIt(String url, String reason) {
        assertThatThrownBy(() -> Database.parse(url, Map.of()))
                .isInstanceOf(SandboxException.class)
                .hasMessageContaining(reason)
                .hasMessageNotContaining("hidden")
                .hasNoCause();
    }
}
