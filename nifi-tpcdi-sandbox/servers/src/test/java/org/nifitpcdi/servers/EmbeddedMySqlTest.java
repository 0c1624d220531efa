package org.nifitpcdi.servers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedMySqlTest {
    private static final String PASSWORD = "it's a \\ secret";

    @TempDir
    Path directory;

    @Test
    void keepsItsRowsAcrossARestartAndWantsThePassword() throws Exception {
        Path log = directory.resolve("log");
        try (EmbeddedMySql server = EmbeddedMySql.start(directory, PASSWORD, log);
                Connection connection = DriverManager.getConnection(server.url(), EmbeddedMySql.USER, PASSWORD)) {
            connection.createStatement().execute("CREATE TABLE kept AS SELECT 7 AS n");
        }

        try (EmbeddedMySql server = EmbeddedMySql.start(directory, PASSWORD, log);
                Connection connection = DriverManager.getConnection(server.url(), EmbeddedMySql.USER, PASSWORD)) {
            ResultSet result = connection.createStatement().executeQuery("""
                    SELECT concat_ws('|', n, @@bind_address, @@socket, @@innodb_flush_log_at_trx_commit) FROM kept""");
            result.next();
            assertThat(result.getString(1).replace("||", "|")).isEqualTo("7|127.0.0.1|1");
            assertThatThrownBy(() -> DriverManager.getConnection(server.url(), EmbeddedMySql.USER, ""))
                    .hasMessageContaining("Access denied");
        }
        assertThat(ProcessHandle.current().children()).isEmpty();
        assertThat(log).content().doesNotContain("secret").doesNotContain("X Plugin");
    }

    @Test
    void passesOverMariaDbAndSaysHowToGetMySql() throws IOException {
        Path mariaDb = Files.writeString(
                directory.resolve("mysqld"), "#!/bin/sh\necho 'mysqld  Ver 10.11.6-MariaDB for debian-linux-gnu'\n");
        assertThat(mariaDb.toFile().setExecutable(true)).isTrue();
        Map<String, String> environment = Map.of("PATH", directory.toString(), "XDG_CACHE_HOME", directory.toString());

        assertThatThrownBy(() -> MySqlBinary.find(environment)).hasMessageContainingAll("not MariaDB", "micromamba");
    }
}
