package org.nifitpcdi.sandbox.watch;

import java.time.Duration;

/** Tells a flow that will never end from one that is merely slow. A statement may run for as long as it likes. */
final class StallDetector {
    private static final Duration EMPTY_LIMIT = Duration.ofSeconds(30);
    /** Longer than NiFi's longest default wait before a retry. */
    private static final Duration WAITING_LIMIT = Duration.ofMinutes(15);

    private static final Duration ERROR_PERIOD = Duration.ofSeconds(10);
    private static final int ERROR_PERIODS_LIMIT = 3;

    private long queued;
    private long queuedBytes;
    private Duration lastActive = Duration.ZERO;
    private Duration periodStart = Duration.ZERO;
    private long lastErrorId = -1;
    private int periodsWithErrors;

    /** Takes the status at a time since the start, and returns whether the flow has done nothing for too long. */
    boolean isIdle(FlowStatus status, Duration now) {
        boolean moved = status.queued() != queued || status.queuedBytes() != queuedBytes;
        queued = status.queued();
        queuedBytes = status.queuedBytes();
        if (moved) {
            periodStart = now;
            periodsWithErrors = 0;
        }
        if (moved || status.activeThreads() > 0) {
            lastActive = now;
        }
        Duration limit = queued == status.reports().size() ? EMPTY_LIMIT : WAITING_LIMIT;
        return now.minus(lastActive).compareTo(limit) > 0;
    }

    /** Whether the queues have stood still long enough for a look at the bulletins. */
    boolean isErrorCheckDue(Duration now) {
        return now.minus(periodStart).compareTo(ERROR_PERIOD) >= 0;
    }

    /** Takes the latest error, and returns whether errors keep coming while the queues stand still. */
    boolean keepsFailing(long errorId, Duration now) {
        periodStart = now;
        if (errorId > lastErrorId) {
            lastErrorId = errorId;
            periodsWithErrors++;
        }
        return periodsWithErrors >= ERROR_PERIODS_LIMIT;
    }
}
