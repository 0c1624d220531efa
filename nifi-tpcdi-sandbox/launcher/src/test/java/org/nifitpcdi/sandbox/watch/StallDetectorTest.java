package org.nifitpcdi.sandbox.watch;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.api.Test;

class StallDetectorTest {
    private final StallDetector detector = new StallDetector();

    @Test
    void aLongStatementIsNoStall() {
        detector.isIdle(status(1, 1), ofSeconds(1));

        assertThat(detector.isIdle(status(1, 1), ofHours(5))).isFalse();
    }

    @Test
    void aFlowWithNothingButItsReportsHasStalled() {
        assertThat(detector.isIdle(status(0, 0), ofSeconds(1))).isFalse();
        assertThat(detector.isIdle(status(0, 0), ofMinutes(1))).isTrue();
    }

    @Test
    void aWaitingFlowFileGetsTimeForARetry() {
        detector.isIdle(status(1, 0), ofSeconds(1));

        assertThat(detector.isIdle(status(1, 0), ofMinutes(11))).isFalse();
        assertThat(detector.isIdle(status(1, 0), ofMinutes(20))).isTrue();
    }

    @Test
    void errorsThatKeepComingEndTheRun() {
        assertThat(detector.keepsFailing(1, ofSeconds(10))).isFalse();
        assertThat(detector.keepsFailing(2, ofSeconds(20))).isFalse();
        assertThat(detector.keepsFailing(3, ofSeconds(30))).isTrue();
    }

    @Test
    void oneErrorDoesNotEndTheRun() {
        for (int period = 1; period < 10; period++) {
            assertThat(detector.keepsFailing(7, ofSeconds(10L * period))).isFalse();
        }
    }

    @Test
    void errorsDoNotEndARunThatGetsOn() {
        for (int period = 1; period < 10; period++) {
            detector.isIdle(status(period, 1), ofSeconds(10L * period));
            assertThat(detector.keepsFailing(period, ofSeconds(10L * period))).isFalse();
        }
    }

    private static FlowStatus status(int atWork, int threads) {
        ResultQueue empty = new ResultQueue("empty", 0);
        return new FlowStatus(new ResultQueue("reports", 2), empty, empty, 2 + atWork, 0, threads, Optional.empty());
    }
}
