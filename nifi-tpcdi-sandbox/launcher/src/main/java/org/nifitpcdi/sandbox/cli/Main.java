package org.nifitpcdi.sandbox.cli;

import java.io.IOException;
import java.io.PrintWriter;
import org.nifitpcdi.sandbox.SandboxException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The command line. */
@Command(
        name = "./run",
        description = "Runs the project's flows in a real Apache NiFi.",
        footer = {
            "  analyse Runs one query on MySQL and on the Parquet star in Spark.",
            "  bench   Runs benchmarks, each beside its baseline.",
            "  test    Runs all checks and tests.%n"
        },
        subcommands = {TpcdiCommand.class, TpchCommand.class, VaultCommand.class, UpCommand.class, ExportCommand.class})
public final class Main {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Shows this help.")
    boolean help;

    private Main() {}

    public static void main(String[] args) {
        runAndExit(new Main(), args);
    }

    /** Runs a picocli command with the error messages, exit codes and Ctrl-C handling of all commands. */
    public static void runAndExit(Object command, String... args) {
        Interruption.runAndExit(() -> commandLine(command).execute(args));
    }

    static CommandLine commandLine() {
        return commandLine(new Main());
    }

    public static CommandLine commandLine(Object command) {
        return new CommandLine(command)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((e, args) -> reportMisuse(e))
                .setExecutionExceptionHandler(Main::reportFailure);
    }

    private static int reportMisuse(ParameterException e) {
        CommandLine command = e.getCommandLine();
        PrintWriter err = command.getErr();
        err.println("Error: " + withoutSecrets(e));
        if (!UnmatchedArgumentException.printSuggestions(e, err)) {
            command.usage(err);
        }
        return ExitCode.USAGE;
    }

    /** Picocli quotes the arguments that it objects to, and one may be a password or a URL that holds one. */
    private static String withoutSecrets(ParameterException e) {
        if (e instanceof UnmatchedArgumentException unmatched
                && !unmatched.getUnmatched().isEmpty()) {
            String first = unmatched.getUnmatched().getFirst();
            return unmatched.isUnknownOption()
                    ? "Unknown option " + first.replaceFirst("(?s)[^-\\w].*", "")
                    : "Unexpected argument " + first.replaceFirst("(?s)[:=].*", "...");
        }
        return String.valueOf(e.getMessage())
                .replaceFirst("^Error: ", "")
                .replaceFirst("(?is)(jdbc:|://|password).*", "$1...");
    }

    private static int reportFailure(Exception e, CommandLine command, ParseResult parsed) throws Exception {
        if (Interruption.isRequested()) {
            command.getErr().println("Interrupted");
            return Interruption.EXIT_CODE;
        }
        if (!(e instanceof SandboxException || e instanceof IOException)) {
            throw e;
        }
        command.getErr().println("Error: " + (e instanceof SandboxException ? e.getMessage() : e));
        return ExitCode.SOFTWARE;
    }
}
