package org.nifitpcdi.sandbox.nifi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.sandbox.Checkout;
import org.nifitpcdi.sandbox.Poll;
import org.nifitpcdi.sandbox.SandboxException;
import org.nifitpcdi.sandbox.workdir.Access;
import org.nifitpcdi.sandbox.workdir.WorkDir;
import org.nifitpcdi.servers.Tether;

/** A NiFi process that listens on free loopback ports. */
public final class NifiServer implements AutoCloseable {
    public static final int DEFAULT_HEAP_MEGABYTES = 1024;

    private static final Duration START_LIMIT = Duration.ofMinutes(5);
    private static final String STARTED = "Started Application in";
    private static final String START_FAILED = "Start Server failed";

    private final Process process;
    private final Tether tether;
    private final Path log;
    private final Access access;

    private NifiServer(Process process, Tether tether, Path log, Access access) {
        this.process = process;
        this.tether = tether;
        this.log = log;
        this.access = access;
    }

    /** Whether NiFi goes on with the flow and the FlowFiles that it had. */
    public enum Start {
        RESUMED,
        EMPTY
    }

    /** What differs from the sandbox's usual NiFi. {@code moreNars} is a folder of further NARs. */
    public record Setup(int heapMegabytes, @Nullable Path moreNars) {
        public static final Setup USUAL = new Setup(DEFAULT_HEAP_MEGABYTES, null);
    }

    /** Launches NiFi with its files in {@code home}, and returns without waiting for it. */
    public static NifiServer launch(WorkDir workDir, Path home, Start start, Setup setup)
            throws IOException, InterruptedException {
        Keystore.createIfMissing(workDir);
        Tether tether = new Tether(workDir.nifiPid(), "TERM");
        if (start == Start.EMPTY) {
            WorkDir.delete(home);
        }
        int port;
        int managementPort;
        try (ServerSocket first = freePort();
                ServerSocket second = freePort()) {
            port = first.getLocalPort();
            managementPort = second.getLocalPort();
        }
        copyJars(home.resolve("lib"));
        NifiConfiguration.write(home.resolve("conf"), workDir, port, setup.moreNars());
        Access access = new Access(
                "https://127.0.0.1:" + port,
                NifiConfiguration.USERNAME,
                workDir.secrets().nifiPassword());
        Path log = workDir.logs().resolve("nifi.log");
        if (Files.exists(log)) {
            Files.move(
                    log,
                    log.resolveSibling("nifi-" + Files.getLastModifiedTime(log).toMillis() + ".log"));
        }
        ProcessBuilder builder = new ProcessBuilder(
                        command(Files.createDirectories(home.resolve("tmp")), managementPort, setup.heapMegabytes()))
                .directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        // Expression Language can read the environment.
        builder.environment().remove("PGPASSWORD");
        Process process = builder.start();
        Files.writeString(workDir.nifiPid(), process.pid() + "\n");
        return new NifiServer(process, tether, log, access);
    }

    /** Waits until NiFi answers, and returns how to log in. */
    public Access awaitReady() throws IOException, InterruptedException {
        boolean ready = Poll.until(START_LIMIT, () -> {
            // A failed start can leave the JVM running.
            if (!process.isAlive() || logLine(START_FAILED).isPresent()) {
                throw new SandboxException("NiFi failed to start: "
                        + logLine("Caused by: ")
                                .or(() -> logLine("Exception: "))
                                .orElse("see its log"));
            }
            return logLine(STARTED).isPresent();
        });
        if (!ready) {
            throw new SandboxException("NiFi did not start within " + START_LIMIT.toMinutes() + " minutes");
        }
        return access;
    }

    /** Waits for as long as NiFi runs, and returns why it ended. */
    public SandboxException awaitDeath() throws InterruptedException {
        int code = process.waitFor();
        return new SandboxException("NiFi stopped unexpectedly with exit code " + code
                + logLine("OutOfMemoryError").map(line -> ": " + line).orElse(""));
    }

    /** Whether NiFi has ended, or does so in a moment. Tells why a request got no answer. */
    public boolean isDying() throws InterruptedException {
        return process.waitFor(15, SECONDS);
    }

    @Override
    public void close() throws IOException {
        tether.close();
    }

    /** The last line of the log that contains the text. */
    private Optional<String> logLine(String text) {
        try (BufferedReader reader = new BufferedReader(new InputStreamReader(Files.newInputStream(log), UTF_8))) {
            return reader.lines().filter(line -> line.contains(text)).reduce((earlier, later) -> later);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The web server cannot start with a class path that is not ASCII, as the checkout's may be. */
    private static void copyJars(Path lib) throws IOException {
        WorkDir.delete(lib);
        Files.createDirectories(lib);
        try (DirectoryStream<Path> jars = Files.newDirectoryStream(Checkout.nifiLibraries(), "*.jar")) {
            for (Path jar : jars) {
                Files.copy(jar, lib.resolve(jar.getFileName()));
            }
        }
    }

    private static ServerSocket freePort() throws IOException {
        return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    }

    private static List<String> command(Path temporaryFiles, int managementPort, int heapMegabytes) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xms" + heapMegabytes + "m",
                "-Xmx" + heapMegabytes + "m",
                // A batch load wants throughput, and has no spare core for a concurrent collector.
                "-XX:+UseParallelGC",
                "-XX:+ExitOnOutOfMemoryError",
                "--enable-native-access=ALL-UNNAMED",
                "-Djava.awt.headless=true",
                "-Djava.io.tmpdir=" + temporaryFiles,
                "-Djava.net.preferIPv4Stack=true",
                "-Dnifi.properties.file.path=conf/nifi.properties",
                "-Dorg.apache.nifi.management.server.address=127.0.0.1:" + managementPort,
                "-cp",
                "conf:lib/*"));
        // Of two options that disagree, the later one counts.
        Pattern.compile("\\S+")
                .matcher(System.getenv().getOrDefault("NIFI_JAVA_OPTS", ""))
                .results()
                .forEach(option -> command.add(option.group()));
        command.add("org.apache.nifi.NiFi");
        return command;
    }
}
