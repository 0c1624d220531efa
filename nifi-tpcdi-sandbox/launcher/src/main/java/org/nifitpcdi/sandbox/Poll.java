package org.nifitpcdi.sandbox;

import java.io.IOException;
import java.time.Duration;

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
        long start = System.nanoTime();
        while (!condition.holds()) {
            if (System.nanoTime() - start > limit.toNanos()) {
                return false;
            }
            Thread.sleep(INTERVAL);
        }
        return true;
    }
}
