package org.nifitpcdi.testing;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A fresh schema on a shared server. Statements may use the placeholders of {@link Vendor#spell}, and run in UTC. On
 * MySQL too, double quotes enclose names, {@code ||} joins texts and a backslash is an ordinary character.
 */
public final class TestSchema {
    public static final String PASSWORD = "not-for-provenance";

    private static final AtomicInteger COUNT = new AtomicInteger();

    private final String name = "test_" + COUNT.incrementAndGet();
    private final Vendor vendor;
    private final boolean portable;

    /** A schema on PostgreSQL, whose {@link #rows} are in that server's own spelling. */
    public TestSchema(String... statements) {
        this(Vendor.POSTGRESQL, false, statements);
    }

    /** Creates the schema, and runs the statements in it. */
    public TestSchema(Vendor vendor, String... statements) {
        this(vendor, true, statements);
    }

    private TestSchema(Vendor vendor, boolean portable, String... statements) {
        this.vendor = vendor;
        this.portable = portable;
        execute("CREATE SCHEMA " + name + vendor.pick("", "; USE " + name) + "; " + String.join("; ", statements), "");
    }

    public Vendor vendor() {
        return vendor;
    }

    public String name() {
        return name;
    }

    /** Has this schema as its default, and the credentials, but no other option. */
    public String url() {
        return urlOf(vendor.pick("postgres", "root"));
    }

    public String urlOf(String user) {
        return url(user, name);
    }

    public Connection connect() throws SQLException {
        return DriverManager.getConnection(url());
    }

    /** Runs statements, which semicolons separate. */
    public void execute(String sql) {
        execute(sql, name);
    }

    /**
     * Each row as text, its values joined by {@code |}, and alike on both servers: {@code null}, {@code true}, {@code
     * \x00ff}, {@code 2025-03-01 14:30:00.5}. Instants are in UTC and have no offset. Only a boolean column gives true
     * or false on MySQL: a condition gives 1 or 0.
     */
    public List<String> rows(String sql) {
        try (Connection connection = session(name);
                ResultSet result = connection.createStatement().executeQuery(vendor.spell(sql))) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                StringJoiner row = new StringJoiner("|");
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(
                            portable && result.getBytes(column) != null
                                    ? text(result, column)
                                    : result.getString(column));
                }
                rows.add(row.toString());
            }
            return rows;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String text(ResultSet result, int column) throws SQLException {
        return switch (result.getMetaData().getColumnType(column)) {
            case Types.BIT, Types.BOOLEAN -> String.valueOf(result.getBoolean(column));
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY ->
                "\\x" + HexFormat.of().formatHex(result.getBytes(column));
            case Types.TIME, Types.TIMESTAMP ->
                result.getString(column).replaceFirst("\\+00$", "").replaceFirst("\\.0*$|(\\.\\d*[1-9])0+$", "$1");
            default -> result.getString(column);
        };
    }

    private void execute(String sql, String schema) {
        try (Connection connection = session(schema);
                Statement statement = connection.createStatement()) {
            statement.execute(vendor.spell(sql).strip());
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private Connection session(String schema) throws SQLException {
        Connection connection = DriverManager.getConnection(vendor.pick(
                url("postgres", name),
                url("root", schema) + "&allowMultiQueries=true&sslMode=DISABLED&allowPublicKeyRetrieval=true"));
        connection.createStatement().execute(vendor.pick("SET TIME ZONE 'UTC'", """
                SET time_zone = '+00:00', cte_max_recursion_depth = 10000000,
                    sql_mode = 'STRICT_ALL_TABLES,ANSI_QUOTES,PIPES_AS_CONCAT,NO_BACKSLASH_ESCAPES'"""));
        return connection;
    }

    private String url(String user, String schema) {
        String login = "?user=" + user + "&password=" + PASSWORD;
        return vendor.server() + vendor.pick("postgres" + login + "&currentSchema=" + schema, schema + login);
    }
}
