package org.nifitpcdi.sandbox.tpch;

import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;
import org.nifitpcdi.sandbox.Checkout;
import org.nifitpcdi.sandbox.database.Database;

/** The TPC-H tables in a MySQL database of their own, empty until a test adds rows. */
record SmallSource(Database database) {
    static SmallSource beside(Database other) throws IOException, SQLException {
        String name = "test_" + UUID.randomUUID().toString().replace("-", "");
        new SmallSource(other).execute("CREATE DATABASE " + name);
        SmallSource source =
                new SmallSource(new Database(other.url().replaceFirst("[^/]*$", name), other.user(), other.password()));
        source.execute(Files.readString(Checkout.sql("tpch").resolve("source.sql")));
        return source;
    }

    /** An order of customer 100 + key. */
    static String order(long key, int lines) {
        StringBuilder sql = new StringBuilder(
                "INSERT INTO orders VALUES (" + key + ", " + (100 + key) + ", 'O', 1, '2024-01-01', '', '', 0, '');");
        for (int line = 1; line <= lines; line++) {
            sql.append(line(key, line, "2024-05-01"));
        }
        return sql.toString();
    }

    static String line(long order, int line, String shipped) {
        return "INSERT INTO lineitem VALUES (" + order + ", 7, 8, " + line
                + ", 2, 9999999999999.99, 0.05, -0.01, 'N', 'O', '" + shipped
                + "', '2024-01-01', '2024-01-01', '', '', '');";
    }

    /** Takes several statements at once. */
    Connection connect() throws SQLException {
        return new Database(database.url() + "?allowMultiQueries=true", database.user(), database.password()).connect();
    }

    long count(String table) {
        try (Connection connection = connect();
                ResultSet result = connection.createStatement().executeQuery("SELECT COUNT(*) FROM " + table)) {
            result.next();
            return result.getLong(1);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    void execute(String... statements) throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            statement.execute(String.join("\n", statements));
        }
    }
}
