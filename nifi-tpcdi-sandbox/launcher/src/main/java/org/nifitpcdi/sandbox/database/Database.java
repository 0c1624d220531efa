package org.nifitpcdi.sandbox.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.sandbox.SandboxException;

/** A database and how to log in to it. The URL holds no credentials, so it may be shown. */
public record Database(String url, String user, @Nullable String password) {
    private static final Logger DRIVER_LOG = Logger.getLogger("org.postgresql");

    static {
        // The driver logs a URL that it cannot parse.
        DRIVER_LOG.setLevel(Level.OFF);
    }

    /** Takes the credentials out of the URL of {@code --jdbc-url}. */
    public static Database parse(String jdbcUrl, Map<String, String> environment) {
        return parse(Vendor.POSTGRESQL, "--jdbc-url", jdbcUrl, environment);
    }

    /** Takes the credentials out of an option's URL. The vendor's variables stand in for those that it lacks. */
    public static Database parse(Vendor vendor, String option, String jdbcUrl, Map<String, String> environment) {
        try {
            return withoutCredentials(vendor, jdbcUrl, environment);
        } catch (SandboxException e) {
            throw new SandboxException("Invalid " + option + ": " + e.getMessage() + ". The form is " + vendor.prefix
                    + "//HOST:PORT/DATABASE?user=USER");
        }
    }

    /** The MySQL database of {@code --source-url}, once a login has worked. */
    public static Database reachableSource(String jdbcUrl, Map<String, String> environment) {
        Database source = parse(Vendor.MYSQL, "--source-url", jdbcUrl, environment);
        source.requireReachable();
        return source;
    }

    private static Database withoutCredentials(Vendor vendor, String jdbcUrl, Map<String, String> environment) {
        String[] parts = jdbcUrl.split("\\?", 2);
        String address = parts[0];
        if (!address.startsWith(vendor.prefix)) {
            throw new SandboxException("only " + vendor.label + " is supported");
        }
        if (jdbcUrl.matches("(?s)jdbc:\\w+://[^/]*@.*") || address.matches("(?s).*[@;&=].*")) {
            throw new SandboxException("the user, the password and other settings belong after a question mark");
        }
        String user = environment.getOrDefault(vendor.userVariable, System.getProperty("user.name"));
        String password = environment.get(vendor.passwordVariable);
        List<String> settings = new ArrayList<>();
        for (String setting : parts.length == 1 ? new String[0] : parts[1].split("&", -1)) {
            if (setting.startsWith("user=")) {
                user = value(setting);
            } else if (setting.startsWith("password=")) {
                password = value(setting);
            } else if (!setting.isEmpty()) {
                settings.add(setting);
            }
        }
        String url = settings.isEmpty() ? address : address + "?" + String.join("&", settings);
        if ((user + url).toLowerCase(Locale.ROOT).matches("(?s).*password\\d?=.*")) {
            throw new SandboxException(
                    "a password can be kept secret only as &password=PASSWORD or in " + vendor.passwordVariable);
        }
        if (!vendor.canRead(url)) {
            throw new SandboxException("the " + vendor.label + " driver cannot read it");
        }
        return new Database(url, user, password);
    }

    /** The jar of a JDBC driver, for NiFi's connection pool. */
    public static Path driverLocation(Class<?> driver) {
        try {
            return Path.of(
                    driver.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The URL without its settings. */
    public String address() {
        return url.replaceFirst("\\?.*", "");
    }

    /** Adds a setting such as {@code allowMultiQueries=true} to the URL. */
    public Database withSetting(String setting) {
        return new Database(url + (url.contains("?") ? "&" : "?") + setting, user, password);
    }

    /** Another database of this MySQL server, which is created if it is missing. The name must need no quotes. */
    public Database createSibling(String name) throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE DATABASE IF NOT EXISTS " + name);
        }
        return new Database(address().replaceFirst("[^/]*$", name), user, password);
    }

    public Connection connect() throws SQLException {
        Properties properties = new Properties();
        properties.setProperty("user", user);
        if (url.startsWith(Vendor.MYSQL.prefix)) {
            properties.setProperty("connectTimeout", "20000");
        } else {
            properties.setProperty("loginTimeout", "20");
        }
        if (password != null) {
            properties.setProperty("password", password);
        }
        return DriverManager.getConnection(url, properties);
    }

    /** Fails with the server's or the network's reason if logging in is not possible. */
    public void requireReachable() {
        try {
            connect().close();
        } catch (SQLException e) {
            String detail = e.getCause() == null ? "" : " (" + e.getCause() + ")";
            throw new SandboxException("Cannot connect to " + url + " as " + user + ": " + e.getMessage() + detail, e);
        }
    }

    @Override
    public String toString() {
        return url;
    }

    private static String value(String setting) {
        try {
            return URLDecoder.decode(setting.substring(setting.indexOf('=') + 1), UTF_8);
        } catch (IllegalArgumentException quotesThePassword) {
            throw new SandboxException("a % in the user or password must be written as %25");
        }
    }
}
