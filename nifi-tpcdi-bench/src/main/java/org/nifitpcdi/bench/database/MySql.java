package org.nifitpcdi.bench.database;

import com.mysql.cj.jdbc.JdbcStatement;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.nifitpcdi.sandbox.database.Database;

/** MySQL, in which a schema is a database. */
public final class MySql extends Server {
    /** Lets a baseline load a file. */
    public static final String SERVER_OPTION = "--local-infile=ON";

    /** Connects without TLS, as to the embedded PostgreSQL. */
    public MySql(Database database) {
        super(new Database(
                database.url() + "?sslMode=DISABLED&allowPublicKeyRetrieval=true",
                database.user(),
                database.password()));
    }

    @Override
    public String name() {
        return "mysql";
    }

    @Override
    public Class<?> driver() {
        return com.mysql.cj.jdbc.Driver.class;
    }

    @Override
    public String smallStatementSettings() {
        return "&useServerPrepStmts=true&cachePrepStmts=true&useLocalSessionState=true";
    }

    @Override
    public String batchSettings() {
        return "&rewriteBatchedStatements=true&useLocalSessionState=true";
    }

    @Override
    public String timestampType() {
        return "datetime";
    }

    @Override
    Connection connect() throws SQLException {
        return DriverManager.getConnection(
                database().url() + "&allowLoadLocalInfile=true",
                database().user(),
                database().password());
    }

    @Override
    String settingsQuery() {
        return """
                SHOW GLOBAL VARIABLES WHERE variable_name IN
                    ('version', 'innodb_flush_log_at_trx_commit', 'innodb_doublewrite', 'log_bin', 'innodb_buffer_pool_size')
                """;
    }

    @Override
    String dropSchema(String name) {
        return "DROP SCHEMA IF EXISTS " + name;
    }

    @Override
    void use(Connection connection, String schema) throws SQLException {
        connection.setCatalog(schema);
    }

    /** Readying tables for export is the one statement that writes their changed pages. */
    @Override
    List<String> settle(String tables) {
        return List.of("ANALYZE TABLE " + tables, "FLUSH TABLES " + tables + " FOR EXPORT", "UNLOCK TABLES");
    }

    @Override
    void execute(Statement statement, String sql, Path file) throws SQLException, IOException {
        if (sql.contains("LOCAL INFILE")) {
            try (InputStream in = Files.newInputStream(file)) {
                statement.unwrap(JdbcStatement.class).setLocalInfileInputStream(in);
                statement.execute(sql);
            }
        } else {
            statement.execute(sql);
        }
    }

    @Override
    int streamingFetchSize() {
        return Integer.MIN_VALUE;
    }
}
