package org.nifitpcdi.bench.database;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.nifitpcdi.sandbox.database.Database;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;

/** PostgreSQL. */
public final class Postgresql extends Server {
    public Postgresql(Database database) {
        super(database);
    }

    @Override
    public String name() {
        return "postgresql";
    }

    @Override
    public Class<?> driver() {
        return org.postgresql.Driver.class;
    }

    /** The driver already keeps prepared statements. */
    @Override
    public String smallStatementSettings() {
        return "";
    }

    @Override
    public String batchSettings() {
        return "&reWriteBatchedInserts=true";
    }

    @Override
    public String timestampType() {
        return "timestamp";
    }

    @Override
    Connection connect() throws SQLException {
        return DriverManager.getConnection(
                database().url(), database().user(), database().password());
    }

    @Override
    String settingsQuery() {
        return """
                SELECT name, current_setting(name) FROM pg_settings
                WHERE name IN ('server_version', 'fsync', 'synchronous_commit', 'full_page_writes', 'shared_buffers', 'work_mem')
                """;
    }

    @Override
    String dropSchema(String name) {
        return "DROP SCHEMA IF EXISTS " + name + " CASCADE";
    }

    @Override
    void use(Connection connection, String schema) throws SQLException {
        connection.setSchema(schema);
    }

    @Override
    List<String> settle(String tables) {
        return List.of("VACUUM ANALYZE " + tables, "CHECKPOINT");
    }

    @Override
    void execute(Statement statement, String sql, Path file) throws SQLException, IOException {
        CopyManager copy = statement.getConnection().unwrap(PGConnection.class).getCopyAPI();
        if (sql.contains("FROM STDIN")) {
            try (InputStream in = Files.newInputStream(file)) {
                copy.copyIn(sql, in);
            }
        } else if (sql.contains("TO STDOUT")) {
            try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
                copy.copyOut(sql, out);
            }
        } else {
            statement.execute(sql);
        }
    }

    @Override
    int streamingFetchSize() {
        return 10_000;
    }
}
