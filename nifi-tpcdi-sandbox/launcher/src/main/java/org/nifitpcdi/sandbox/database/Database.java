package org.nifitpcdi.sandbox.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.sandbox.SandboxException;
import org.postgresql.Driver;

/** A database and how to log in to it. The URL holds no credentials, so it may be shown. */
public record Database(String url, String user, @Nullable String password) {
    private static final String FORM = "jdbc:postgresql://HOST:PORT/DATABASE?user=USER";
    private static final Logger DRIVER_LOG = Logger.getLogger("org.postgresql");

    static {
        // The driver logs a URL that it cannot parse.
        DRIVER_LOG.setLevel(Level.OFF);
    }

    /** Takes the credentials out of a PostgreSQL URL. PGUSER and PGPASSWORD stand in for those that it lacks. */
    public static Database parse(String jdbcUrl, Map<String, String> environment) {
        String[] parts = jdbcUrl.split("\\?", 2);
        String address = parts[0];
        if (!address.startsWith("jdbc:postgresql:")) {
            throw invalid("only PostgreSQL is supported");
        }
        if (jdbcUrl.matches("(?s)jdbc:postgresql://[^/]*@.*") || address.matches("(?s).*[@;&=].*")) {
            throw invalid("the user, the password and other settings belong after a question mark");
        }
        String user = environment.getOrDefault("PGUSER", System.getProperty("user.name"));
        String password = environment.get("PGPASSWORD");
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
        if ((user + url).toLowerCase(Locale.ROOT).contains("password=")) {
            throw invalid("a password can be kept secret only as &password=PASSWORD or in PGPASSWORD");
        }
        if (Driver.parseURL(url, null) == null) {
            throw invalid("the PostgreSQL driver cannot read it");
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

    /** Fails with the server's or the network's reason if logging in is not possible. */
    public void requireReachable() {
        Properties properties = new Properties();
        properties.setProperty("user", user);
        properties.setProperty("loginTimeout", "20");
        if (password != null) {
            properties.setProperty("password", password);
        }
        try {
            DriverManager.getConnection(url, properties).close();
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
            throw invalid("a % in the user or password must be written as %25");
        }
    }

    private static SandboxException invalid(String reason) {
        return new SandboxException("Invalid --jdbc-url: " + reason + ". The form is " + FORM);
    }
}
