package org.nifitpcdi.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import org.nifitpcdi.sandbox.cli.Main;
import org.nifitpcdi.sandbox.testing.Run.Result;

/** Runs the command in this JVM, where Spark's classes are loaded only once. */
final class Analyse {
    private Analyse() {}

    static Result with(Object... arguments) {
        PrintStream out = System.out;
        PrintStream err = System.err;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        try (PrintStream both = new PrintStream(printed, true, UTF_8)) {
            System.setOut(both);
            System.setErr(both);
            int exitCode = Main.commandLine(new AnalyseCommand())
                    .execute(Arrays.stream(arguments).map(Object::toString).toArray(String[]::new));
            return new Result(exitCode, printed.toString(UTF_8));
        } finally {
            System.setOut(out);
            System.setErr(err);
        }
    }
}
