package org.nifitpcdi.sandbox;

import java.io.IOException;
import java.time.Duration;
import java.util.function.UnaryOperator;

/** Waits for something that gives no signal when it happens. */
public final class Poll {
    private static final Duration INTERVAL = Duration.ofMillis(150);

    private Poll() {}

    /** A question whose answer may change. */
    @FunctionalInterface
    public interface Condition {
        boolean holds() throws IOException, InterruptedException;
    }

    /** Returns whether the condition came to hold within the limit. */
    public static boolean until(Duration limit, Condition condition) throws IOException, InterruptedException {
        return until(limit, waited -> INTERVAL, condition);
    }

    /** The same, with a pause between questions that depends on the time waited so far. */
    public static boolean until(Duration limit, UnaryOperator<Duration> pause, Condition condition)
            throws IOException, InterruptedException {
        long start = System.nanoTime();
        while (!condition.holds()) {
            Duration waited = Duration.ofNanos(System.nanoTime() - start);
            if (waited.compareTo(limit) > 0) {
                return false;
            }
            Thread.sleep(pause.apply(waited));
        }
        return true;
    }
}
