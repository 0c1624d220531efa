package org.nifitpcdi.sandbox.database;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.nifitpcdi.sandbox.Checkout;
import org.nifitpcdi.sandbox.SandboxException;
import org.nifitpcdi.sandbox.workdir.WorkDir;
import org.nifitpcdi.servers.Tether;

/** A durable PostgreSQL that takes only connections with a password, on a free loopback port. */
public final class EmbeddedDatabase implements AutoCloseable {
    /** Covers the replay of a full write-ahead log after a crash. */
    private static final Duration START_LIMIT = Duration.ofMinutes(2);

    private static final Map<String, String> SETTINGS = Map.ofEntries(
            Map.entry("listen_addresses", "127.0.0.1"),
            Map.entry("unix_socket_directories", "''"),
            // The library is made for tests, and turns these two off.
            Map.entry("fsync", "on"),
            Map.entry("synchronous_commit", "on"),
            Map.entry("max_connections", "100"),
            Map.entry("shared_buffers", "512MB"),
            Map.entry("work_mem", "64MB"),
            Map.entry("maintenance_work_mem", "256MB"),
            Map.entry("max_wal_size", "4GB"),
            Map.entry("checkpoint_timeout", "15min"));

    private final Tether tether;
    private final Database database;

    private EmbeddedDatabase(Tether tether, Database database) {
        this.tether = tether;
        this.database = database;
    }

    /** Starts the server whose files are in the directory, creating it if there is none. */
    public static EmbeddedDatabase start(Path directory, String password, Path log) throws IOException {
        Path data = directory.resolve("data");
        Path created = directory.resolve("created");
        Path passwordFile = directory.resolve("password");
        Tether tether = new Tether(data.resolve("postmaster.pid"), "INT");
        if (!Files.exists(created)) {
            WorkDir.delete(data);
        }
        Files.createDirectories(directory);
        Files.writeString(passwordFile, password);
        EmbeddedPostgres.Builder builder = EmbeddedPostgres.builder()
                .setOverrideWorkingDirectory(Checkout.postgresqlBinaries().toFile())
                .setDataDirectory(data)
                .setCleanDataDirectory(false)
                // The tether stops the server, and only once NiFi has let go of it.
                .setRegisterShutdownHook(false)
                // Every "locale" setting becomes an option of initdb.
                .setLocaleConfig("locale", "C")
                .setLocaleConfig("auth", "scram-sha-256")
                .setLocaleConfig("pwfile", passwordFile.toString())
                .setConnectConfig("password", password)
                .setPGStartupWait(START_LIMIT)
                .setOutputRedirector(Redirect.appendTo(log.toFile()))
                .setErrorRedirector(Redirect.appendTo(log.toFile()));
        SETTINGS.forEach(builder::setServerConfig);
        try {
            String url = "jdbc:postgresql://127.0.0.1:" + builder.start().getPort() + "/postgres";
            Files.writeString(created, "");
            return new EmbeddedDatabase(tether, new Database(url, "postgres", password));
        } catch (IOException | RuntimeException e) {
            awaitStartupTools();
            tether.close();
            throw new SandboxException("Cannot start the embedded PostgreSQL: " + e.getMessage(), e);
        } finally {
            Files.delete(passwordFile);
        }
    }

    public Database database() {
        return database;
    }

    @Override
    public void close() throws IOException {
        tether.close();
    }

    /** After an interrupt they run on, and may yet start a server. */
    private static void awaitStartupTools() {
        ProcessHandle.current()
                .children()
                .filter(child -> child.info().command().orElse("").matches(".*/(initdb|pg_ctl|unshare)"))
                .forEach(Tether::awaitOrKill);
    }
}
