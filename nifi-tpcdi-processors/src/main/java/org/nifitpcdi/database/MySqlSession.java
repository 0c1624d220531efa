package org.nifitpcdi.database;

import java.math.BigInteger;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Properties;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The settings of a MySQL session. They outlast a transaction, so the earlier ones are noted and put back. */
final class MySqlSession {
    private static final Pattern VERSION = Pattern.compile("(\\d+)\\.(\\d+)\\.(\\d+).*");
    private static final int[] OLDEST = {8, 0, 19};
    private static final String LITERAL_BACKSLASH = "NO_BACKSLASH_ESCAPES";
    private static final String STRICT =
            "STRICT_ALL_TABLES,ERROR_FOR_DIVISION_BY_ZERO,NO_AUTO_VALUE_ON_ZERO,NO_ENGINE_SUBSTITUTION";

    /** A URL that has no place for credentials before its options. */
    private static final Pattern PLAIN_URL = Pattern.compile(
            "(jdbc:[a-z:+]+//(?:(?:[\\w.-]+|\\[[\\p{XDigit}:]+])(?::\\d+)?,?)++(?:/[\\w$-]*)?)(?:\\?[^@]*)?");

    private static final long MOST_STATEMENT_CHARS = 1 << 20;

    /** A character takes up to three bytes, and the driver may send those in hexadecimal. */
    private static final int PACKET_BYTES_PER_CHAR = 8;

    private final Connection connection;
    private final Map<String, @Nullable Object> earlier = new LinkedHashMap<>();
    private final String location;
    private final long statementChars;
    private final boolean textAsHex;
    private final boolean countsChangedRows;

    MySqlSession(Connection connection, Dialect.Limits limits) throws SQLException {
        this.connection = connection;
        requireSupported(connection.getMetaData().getDatabaseProductVersion());
        Class<?> api = Drivers.type(connection, "com.mysql.cj.MysqlConnection");
        Properties options = (Properties) Drivers.call(api, connection.unwrap(api), "getProperties");
        countsChangedRows = options.getProperty("useAffectedRows", "").matches("(?i)\\s*(true|yes)\\s*");
        Map<String, @Nullable Object> wanted = settings(limits);
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery("SELECT @@character_set_client AS client, DATABASE() AS db,"
                        + " CONCAT(@@hostname, ':', @@port) AS address, @@max_allowed_packet AS packet, @@"
                        + String.join(", @@", wanted.keySet()) + " LIMIT 1")) {
            result.next();
            requireUsable(result.getString("client"), result.getString("db"));
            Matcher url = PLAIN_URL.matcher(connection.getMetaData().getURL());
            location = url.matches()
                    ? url.group(1)
                    : "jdbc:mysql://" + result.getString("address") + "/" + result.getString("db");
            statementChars = Math.min(result.getLong("packet") / PACKET_BYTES_PER_CHAR, MOST_STATEMENT_CHARS);
            for (String name : wanted.keySet()) {
                earlier.put(name, result.getObject("@@" + name));
            }
        }
        // The driver escapes text for the mode that it met on connecting, so that one flag must stay.
        textAsHex = String.valueOf(earlier.get("sql_mode")).contains(LITERAL_BACKSLASH);
        wanted.put("sql_mode", textAsHex ? STRICT + "," + LITERAL_BACKSLASH : STRICT);
        set(wanted);
        // An open transaction would keep its isolation level.
        connection.rollback();
    }

    static void requireSupported(String version) {
        Matcher parts = VERSION.matcher(version);
        if (version.contains("MariaDB") || !parts.matches()) {
            throw new SetupException("Database [" + version + "] is not supported: use MySQL or PostgreSQL");
        }
        int[] numbers = IntStream.rangeClosed(1, OLDEST.length)
                .map(part -> Integer.parseInt(parts.group(part)))
                .toArray();
        if (Arrays.compare(numbers, OLDEST) < 0) {
            throw new SetupException("MySQL [" + version + "] is not supported: use 8.0.19 or later");
        }
    }

    /** MySQL's limits are whole seconds. */
    static int seconds(Duration limit) {
        return Math.toIntExact(Math.ceilDiv(limit.toMillis(), 1_000));
    }

    String location() {
        return location;
    }

    /** How many characters of values one statement should carry. */
    long statementChars() {
        return statementChars;
    }

    /** Whether the driver may send text as a binary literal, which says nothing of its character set. */
    boolean sendsTextAsHex() {
        return textAsHex;
    }

    /** Whether an update's count leaves out the rows that it matched but did not change. */
    boolean countsChangedRows() {
        return countsChangedRows;
    }

    void restore() throws SQLException {
        set(earlier);
    }

    private static void requireUsable(String charset, @Nullable String database) {
        if (!charset.equals("utf8mb4")) {
            throw new SetupException("The connection's character set [" + charset
                    + "] cannot carry all text: remove characterEncoding and connectionCollation from its URL");
        }
        if (database == null) {
            // MySQL refuses to join JSON_TABLE in an update without one.
            throw new SetupException("The connection has no default database: name any one in its URL");
        }
    }

    private static Map<String, @Nullable Object> settings(Dialect.Limits limits) {
        Map<String, @Nullable Object> settings = new LinkedHashMap<>();
        settings.put("sql_mode", STRICT);
        settings.put("time_zone", "+00:00");
        settings.put("transaction_isolation", "READ-COMMITTED");
        settings.put("character_set_results", "utf8mb4");
        settings.put("completion_type", "NO_CHAIN");
        settings.put("max_execution_time", limits.statement().toMillis());
        settings.put("net_write_timeout", seconds(limits.statement()));
        settings.put("innodb_lock_wait_timeout", seconds(limits.lock()));
        settings.put("lock_wait_timeout", seconds(limits.lock()));
        // Otherwise a null for a TIMESTAMP column may become the current time.
        settings.put("explicit_defaults_for_timestamp", 1);
        settings.put("sql_safe_updates", 0);
        settings.put("sql_select_limit", new BigInteger("18446744073709551615"));
        return settings;
    }

    /** The values are numbers and the server's own words. A prepared statement on the server would lose their types. */
    private void set(Map<String, @Nullable Object> settings) throws SQLException {
        StringJoiner sql = new StringJoiner(", ", "SET SESSION ", "");
        settings.forEach((name, value) ->
                sql.add(name + " = " + (value instanceof String text ? "'" + text.replace("'", "''") + "'" : value)));
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql.toString());
        }
    }
}
