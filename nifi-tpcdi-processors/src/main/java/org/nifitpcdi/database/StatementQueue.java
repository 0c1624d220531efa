package org.nifitpcdi.database;

import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Runs statements on one connection in order, in a thread of their own, while the caller prepares more. After one has
 * failed the rest are skipped. The caller must not use the connection until {@link #await} or {@link #abandon}.
 */
final class StatementQueue {
    private static final int MOST_WAITING = 8;

    private final Deque<CompletableFuture<?>> waiting = new ArrayDeque<>();
    private volatile @Nullable Exception failure;

    @FunctionalInterface
    interface Work {
        void run() throws SQLException;
    }

    /** Waits while the queue is full, and may report an earlier failure. */
    void add(Work work) throws SQLException {
        if (waiting.size() == MOST_WAITING) {
            waiting.removeFirst().join();
        }
        if (failure != null) {
            await();
        }
        CompletableFuture<?> last = waiting.isEmpty() ? CompletableFuture.completedFuture(null) : waiting.getLast();
        waiting.add(last.thenRunAsync(
                () -> runUnlessFailed(work),
                Thread.ofPlatform().name("MySQL inserts").daemon()::start));
    }

    /** Waits for all statements, and throws what the first to fail threw. */
    void await() throws SQLException {
        switch (abandon()) {
            case null -> {}
            case SQLException e -> throw e;
            case Exception e -> throw (RuntimeException) e;
        }
    }

    /** Waits for all statements, and gives the failure if there was one. */
    @Nullable
    Exception abandon() {
        while (!waiting.isEmpty()) {
            waiting.removeFirst().join();
        }
        Exception first = failure;
        failure = null;
        return first;
    }

    private void runUnlessFailed(Work work) {
        try {
            if (failure == null) {
                work.run();
            }
        } catch (SQLException | RuntimeException e) {
            failure = e;
        }
    }
}
