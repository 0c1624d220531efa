package org.nifitpcdi.sandbox.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;
import org.nifitpcdi.sandbox.database.EmbeddedDatabase;
import org.nifitpcdi.sandbox.workdir.WorkDir;

/**
 * A fresh database on a PostgreSQL server that the tests share, and that ends with their JVM.
 *
 * @param jdbcUrl includes the user and the password, ready for {@code --jdbc-url}
 */
public record TestDatabase(String jdbcUrl) {
    public static final String PASSWORD = UUID.randomUUID().toString();

    private static final String SERVER = startServer();

    public static TestDatabase create() throws SQLException {
        String name = "test_" + UUID.randomUUID().toString().replace("-", "");
        named("postgres").execute("CREATE DATABASE " + name);
        return named(name);
    }

    public Connection connect() throws SQLException {
        return DriverManager.getConnection(jdbcUrl);
    }

    public void execute(String sql) throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** Each row as text, its values joined by {@code |}. */
    public List<String> query(String sql) throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                StringJoiner row = new StringJoiner("|");
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(result.getString(column));
                }
                rows.add(row.toString());
            }
            return rows;
        }
    }

    private static TestDatabase named(String name) {
        return new TestDatabase(SERVER + name + "?user=postgres&password=" + PASSWORD);
    }

    private static String startServer() {
        try {
            Path directory = Files.createTempDirectory("postgresql");
            EmbeddedDatabase server = EmbeddedDatabase.start(directory, PASSWORD, directory.resolve("log"));
            Runtime.getRuntime().addShutdownHook(new Thread(() -> discard(server, directory)));
            return server.database().url().replaceFirst("[^/]*$", "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void discard(EmbeddedDatabase server, Path directory) {
        try {
            server.close();
            WorkDir.delete(directory);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
