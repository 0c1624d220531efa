package org.nifitpcdi.sandbox.cli;

import java.util.concurrent.CompletableFuture;
import java.util.function.IntSupplier;
import picocli.CommandLine.ExitCode;

/** Turns Ctrl-C and SIGTERM into an interrupt of the main thread, so that a command has one way to clean up. */
final class Interruption {
    static final int EXIT_CODE = 130;

    private static volatile boolean requested;

    private Interruption() {}

    static boolean isRequested() {
        return requested;
    }

    /** Runs the command on this thread. The JVM exits with its code, after a signal too. */
    static void runAndExit(IntSupplier command) {
        Thread main = Thread.currentThread();
        CompletableFuture<Integer> exitCode = new CompletableFuture<>();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            requested = true;
            main.interrupt();
            Runtime.getRuntime().halt(exitCode.join());
        }));
        try {
            exitCode.complete(command.getAsInt());
        } finally {
            exitCode.complete(ExitCode.SOFTWARE);
        }
        System.exit(exitCode.join());
    }
}
