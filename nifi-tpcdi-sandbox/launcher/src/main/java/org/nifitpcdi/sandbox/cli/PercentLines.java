package org.nifitpcdi.sandbox.cli;

import java.util.function.IntConsumer;

/** Prints how far a long task has come, at most every five seconds. */
final class PercentLines implements IntConsumer {
    private static final long PAUSE_NANOS = 5_000_000_000L;

    private final String task;
    private long lastLine = System.nanoTime();

    PercentLines(String task) {
        this.task = task;
    }

    @Override
    public void accept(int percent) {
        if (System.nanoTime() - lastLine >= PAUSE_NANOS) {
            lastLine = System.nanoTime();
            System.out.println(task + ": " + percent + "%");
        }
    }
}
