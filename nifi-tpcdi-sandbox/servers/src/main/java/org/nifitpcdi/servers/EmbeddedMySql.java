package org.nifitpcdi.servers;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.FileUtils;

/** A real MySQL server that takes only connections with a password, on a free loopback port. It is durable. */
public final class EmbeddedMySql implements AutoCloseable {
    /** Has all privileges. */
    public static final String USER = "root";

    /** The database that a new server has. */
    public static final String DATABASE = "warehouse";

    private static final String HOST = "127.0.0.1";

    /** Covers the replay of a full redo log after a crash. */
    private static final Duration START_LIMIT = Duration.ofMinutes(2);

    private static final long POLL_MILLIS = 100;

    private static final List<String> SETTINGS = List.of(
            "--bind-address=" + HOST,
            "--socket=",
            "--loose-mysqlx=OFF",
            "--skip-name-resolve",
            "--secure-file-priv=NULL",
            // Only replicas and point-in-time recovery read the binary log.
            "--skip-log-bin",
            "--innodb-buffer-pool-size=1G",
            "--loose-innodb-redo-log-capacity=1G");

    private final Tether tether;
    private final int port;

    private EmbeddedMySql(Tether tether, int port) {
        this.tether = tether;
        this.port = port;
    }

    /**
     * Starts the server whose files are in the directory, creating it if there is none.
     *
     * @param password that of {@link #USER}; a server keeps the one with which it was created
     * @param options further options of mysqld, such as {@code --local-infile=ON}, which override the defaults
     */
    public static EmbeddedMySql start(Path directory, String password, Path log, String... options) throws IOException {
        Path home = Files.createDirectories(directory).toAbsolutePath();
        Path data = home.resolve("data");
        Path created = home.resolve("created");
        Path pidFile = home.resolve("pid");
        List<String> command = new ArrayList<>(
                List.of(MySqlBinary.find(System.getenv()).toString(), "--no-defaults", "--datadir=" + data));
        if (System.getProperty("user.name").equals("root")) {
            command.add("--user=root");
        }
        command.addAll(SETTINGS);
        command.addAll(List.of(options));
        EmbeddedMySql server = new EmbeddedMySql(new Tether(pidFile, "TERM"), freePort());
        try {
            if (!Files.exists(created)) {
                FileUtils.deleteDirectory(data.toFile());
                initialize(command, password, pidFile, log);
                Files.createFile(created);
            }
            server.await(launch(command, pidFile, log, "--port=" + server.port), password, log);
            return server;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            server.close();
            throw new InterruptedIOException("Interrupted while MySQL was starting");
        } catch (IOException | RuntimeException e) {
            server.close();
            throw e;
        }
    }

    /** The URL of {@link #DATABASE}, without credentials or options. */
    public String url() {
        return url(DATABASE);
    }

    public String url(String database) {
        return "jdbc:mysql://" + HOST + ":" + port + "/" + database;
    }

    @Override
    public void close() throws IOException {
        tether.close();
    }

    /** No port is open meanwhile, so the account is never reachable without its password. */
    private static void initialize(List<String> command, String password, Path pidFile, Path log)
            throws IOException, InterruptedException {
        if (password.isEmpty() || password.lines().count() > 1) {
            throw new IllegalArgumentException("The password must be one line of text");
        }
        // Only the owner can read a temporary file.
        Path script = Files.createTempFile(pidFile.getParent(), "init", ".sql");
        try {
            String account = USER + "@'" + HOST + "'";
            Files.write(
                    script,
                    List.of(
                            "RENAME USER root@localhost TO " + account + ";",
                            "ALTER USER " + account + " IDENTIFIED BY '"
                                    + password.replace("\\", "\\\\").replace("'", "''") + "';",
                            "CREATE DATABASE " + DATABASE + ";"));
            // A failed start leaves nothing worth keeping, so nothing is written twice.
            Process process = launch(
                    command,
                    pidFile,
                    log,
                    "--initialize-insecure",
                    "--init-file=" + script,
                    "--innodb-doublewrite=OFF",
                    "--innodb-buffer-pool-size=64M",
                    "--loose-innodb-redo-log-capacity=32M");
            if (process.waitFor() != 0) {
                throw new IOException("Cannot create the embedded MySQL: see " + log);
            }
        } finally {
            Files.delete(script);
        }
    }

    private static Process launch(List<String> command, Path pidFile, Path log, String... more) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(new ArrayList<>(command))
                .redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(log.toFile()));
        builder.command().addAll(List.of(more));
        Process process = builder.start();
        // The server writes a file of its own only once it is up.
        Files.writeString(pidFile, process.pid() + "\n");
        return process;
    }

    private void await(Process process, String password, Path log) throws IOException, InterruptedException {
        Instant limit = Instant.now().plus(START_LIMIT);
        while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
            try {
                DriverManager.getConnection(url(""), USER, password).close();
                return;
            } catch (SQLException e) {
                if (!String.valueOf(e.getSQLState()).startsWith("08")
                        || Instant.now().isAfter(limit)) {
                    throw new IOException("Cannot connect to the embedded MySQL: " + e.getMessage(), e);
                }
            }
        }
        throw new IOException("Cannot start the embedded MySQL: see " + log);
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
