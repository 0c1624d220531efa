package org.nifitpcdi.sandbox.testing;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.nifitpcdi.sandbox.Checkout;
import org.nifitpcdi.sandbox.Poll;

/** A {@code ./run} command in a process of its own, as a user starts it. Closing it stops the command. */
public final class Run implements AutoCloseable {
    private static final Duration LIMIT = Duration.ofMinutes(10);

    private final Process process;
    private final Path output;

    private Run(Process process, Path output) {
        this.process = process;
        this.output = output;
    }

    /** How a command ended, with its standard output and standard error interleaved. */
    public record Result(int exitCode, String output) {}

    /** Runs a command to its end. Arguments may be strings, paths or numbers. */
    public static Result toEnd(Object... arguments) throws IOException, InterruptedException {
        try (Run run = start(arguments)) {
            return run.awaitEnd();
        }
    }

    public static Run start(Object... arguments) throws IOException {
        return startWith(Map.of(), arguments);
    }

    /** Starts a command with more environment variables. It runs in a zone with daylight saving unless they set TZ. */
    public static Run startWith(Map<String, String> environment, Object... arguments) throws IOException {
        Path output = Files.createTempFile("run", ".log");
        ProcessBuilder builder =
                new ProcessBuilder(Checkout.root().resolve("run").toString());
        for (Object argument : arguments) {
            builder.command().add(argument.toString());
        }
        builder.environment().keySet().removeIf(name -> name.startsWith("PG"));
        builder.environment().put("TZ", "America/New_York");
        builder.environment().putAll(environment);
        return new Run(
                builder.redirectErrorStream(true)
                        .redirectOutput(output.toFile())
                        .start(),
                output);
    }

    public ProcessHandle process() {
        return process.toHandle();
    }

    /** Waits until the command has printed the text, and returns all that it has printed. */
    public String awaitOutput(String text) throws IOException, InterruptedException {
        Poll.until(LIMIT, () -> !process.isAlive() || Files.readString(output).contains(text));
        String printed = Files.readString(output);
        assertThat(printed).contains(text);
        return printed;
    }

    public Result awaitEnd() throws IOException, InterruptedException {
        assertThat(process.waitFor(LIMIT.toMinutes(), MINUTES))
                .as("The command ended. It printed:%n%s", Files.readString(output))
                .isTrue();
        return new Result(process.exitValue(), Files.readString(output));
    }

    /** Sends SIGTERM, which the command treats like Ctrl-C, and waits for its end. */
    public Result stop() throws IOException, InterruptedException {
        process.destroy();
        return awaitEnd();
    }

    @Override
    public void close() throws IOException, InterruptedException {
        stop();
        Files.delete(output);
    }
}
