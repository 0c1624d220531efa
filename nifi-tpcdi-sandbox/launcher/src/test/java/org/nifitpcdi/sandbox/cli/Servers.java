package org.nifitpcdi.sandbox.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.nifitpcdi.sandbox.Json;
import org.nifitpcdi.sandbox.Poll;
import org.nifitpcdi.sandbox.testing.Run;
import org.nifitpcdi.sandbox.testing.TestDatabase;
import org.nifitpcdi.sandbox.workdir.Access;

/** The processes of a running command. */
record Servers(List<ProcessHandle> processes) {
    static Servers of(Run run, Path workDir) throws IOException {
        // PostgreSQL detaches itself, so it is no descendant.
        Path pidFile = workDir.resolve("postgresql/data/postmaster.pid");
        Stream<ProcessHandle> postgresql = Files.exists(pidFile) ? Stream.of(process(pidFile)) : Stream.empty();
        return new Servers(Stream.concat(
                        Stream.concat(Stream.of(run.process()), postgresql),
                        run.process().descendants())
                .toList());
    }

    static ProcessHandle process(Path pidFile) throws IOException {
        return ProcessHandle.of(Long.parseLong(Files.readAllLines(pidFile).getFirst()))
                .orElseThrow();
    }

    static Access access(Path workDir) throws IOException {
        return Json.read(workDir.resolve("access.json"), Access.class);
    }

    static TestDatabase embeddedDatabase(Path workDir) throws IOException {
        Access login = access(workDir).database();
        return new TestDatabase(login.url() + "?user=" + login.username() + "&password=" + login.password());
    }

    /** The local address of each TCP or Unix socket on which they listen. */
    List<String> listeningAddresses() throws IOException {
        Process ss = new ProcessBuilder("ss", "--listening", "--tcp", "--unix", "--numeric", "--processes").start();
        return new String(ss.getInputStream().readAllBytes(), UTF_8)
                .lines()
                .filter(line -> processes.stream().anyMatch(process -> line.contains("pid=" + process.pid() + ",")))
                .map(line -> line.split("\\s+")[4])
                .toList();
    }

    /** An orphan that has ended still counts as alive until it is reaped, but has no command. */
    List<ProcessHandle> running() {
        return processes.stream()
                .filter(process -> process.info().command().isPresent())
                .toList();
    }

    void awaitEnd() throws IOException, InterruptedException {
        Poll.until(Duration.ofMinutes(2), () -> running().isEmpty());
        assertThat(running()).isEmpty();
    }
}
