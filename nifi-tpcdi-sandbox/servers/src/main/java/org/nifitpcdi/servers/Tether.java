package org.nifitpcdi.servers;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * Ties a server's life to this JVM's. A small shell waits on a pipe from the JVM, and signals the server when the pipe
 * closes, which it does even if the JVM is killed.
 */
public final class Tether implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    /** The system gives a process's start time only roughly. */
    private static final Duration START_TIME_ERROR = Duration.ofSeconds(3);

    private static final String WATCHDOG =
            "trap '' HUP INT TERM; read -r _; read -r pid <\"$1\" && kill -s \"$2\" \"$pid\"";

    private final Path pidFile;
    private final Process watchdog;

    /**
     * Call this before starting the server. It first ends one that an earlier command left running.
     *
     * @param pidFile will have the server's process id on its first line
     * @param stopSignal the name of the signal that makes the server shut down in good order
     */
    public Tether(Path pidFile, String stopSignal) throws IOException {
        this.pidFile = pidFile;
        if (server().isPresent()) {
            stop(watch(stopSignal));
        }
        Files.deleteIfExists(pidFile);
        watchdog = watch(stopSignal);
    }

    /** Stops the server and waits for its end, even on a thread that has been interrupted. */
    @Override
    public void close() throws IOException {
        stop(watchdog);
    }

    private Process watch(String stopSignal) throws IOException {
        return new ProcessBuilder("/bin/sh", "-c", WATCHDOG, "tether", pidFile.toString(), stopSignal)
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.DISCARD)
                .start();
    }

    private void stop(Process shell) throws IOException {
        Optional<ProcessHandle> server = server();
        if (server.isEmpty()) {
            shell.toHandle().destroyForcibly();
        }
        shell.getOutputStream().close();
        awaitOrKill(shell.toHandle());
        server.ifPresent(Tether::awaitOrKill);
        Files.deleteIfExists(pidFile);
    }

    /** Waits for a process to end, and kills it if it takes too long. */
    public static void awaitOrKill(ProcessHandle process) {
        process.onExit()
                .completeOnTimeout(process, PATIENCE.toSeconds(), SECONDS)
                .join();
        if (process.isAlive()) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
    }

    /** The process that the file names, unless its id has since gone to a younger one. */
    private Optional<ProcessHandle> server() throws IOException {
        if (!Files.exists(pidFile)) {
            return Optional.empty();
        }
        Instant latestStart = Files.getLastModifiedTime(pidFile).toInstant().plus(START_TIME_ERROR);
        return Files.readString(pidFile)
                .lines()
                .findFirst()
                .filter(line -> line.matches("[1-9]\\d*"))
                .flatMap(line -> ProcessHandle.of(Long.parseLong(line)))
                .filter(process -> process.info().command().isPresent())
                .filter(process -> process.info()
                        .startInstant()
                        .filter(latestStart::isAfter)
                        .isPresent());
    }
}
