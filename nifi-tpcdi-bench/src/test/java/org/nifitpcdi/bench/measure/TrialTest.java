package org.nifitpcdi.bench.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.nifitpcdi.sandbox.SandboxException;

class TrialTest {
    private static final Rows ROWS = new Rows(2, 7);

    private final Trial trial = new Trial("load", 2, "ours", Baseline.atMostTimesAsLongAs(1.5, "theirs"));

    @Test
    void givesMedianAndSpreadWithoutTheWarmUp() throws Exception {
        int[][] seconds = {{100, 100}, {9, 2}, {3, 4}, {5, 1}, {4, 9}};
        for (int round = 0; round < seconds.length; round++) {
            trial.compare(new Round(round), side(seconds[round][0], ROWS), side(seconds[round][1], ROWS));
        }

        assertThat(trial.summary())
                .isEqualTo(new Trial.Summary(
                        "load",
                        2,
                        2,
                        new Times("ours", List.of(9.0, 3.0, 5.0, 4.0), 4.5, 3, 9),
                        new Trial.Comparison(
                                new Times("theirs", List.of(2.0, 4.0, 1.0, 9.0), 3, 1, 9), 1.5, null, 1.5, true)));
    }

    @Test
    void missesATargetOfTenTimesAsFastAtNineTimes() throws Exception {
        Trial lookup = new Trial("lookup", 2, "ours", Baseline.atLeastTimesAsFastAs(10, "theirs"));

        lookup.compare(Round.ONLY, side(1, ROWS), side(9, ROWS));

        assertThat(lookup.summary().comparison().met()).isFalse();
    }

    @Test
    void largerFilesMissTheTargetHoweverFast() throws Exception {
        trial.compare(
                Round.ONLY,
                () -> new Outcome(Duration.ofSeconds(1), ROWS, 101),
                () -> new Outcome(Duration.ofSeconds(9), ROWS, 100));

        assertThat(trial.summary().comparison().sizeRatio()).isEqualTo(1.01);
        assertThat(trial.summary().comparison().met()).isFalse();
    }

    @Test
    void twoTrialsCanShareOneRunOfABaselineAndOneNeedsNoTarget() throws Exception {
        List<String> runs = new ArrayList<>();
        Trial.Side shared = Trial.once(noting("theirs", runs));
        Trial other = new Trial("other", 2, "ours", Baseline.withoutTarget("theirs"));

        trial.compare(Round.ONLY, side(1, ROWS), shared);
        other.compare(Round.ONLY, side(3, ROWS), shared);

        assertThat(runs).containsExactly("theirs");
        assertThat(other.summary().comparison())
                .isEqualTo(new Trial.Comparison(new Times("theirs", List.of(1.0), 1, 1, 1), 3, null, null, null));
    }

    @Test
    void letsTheSidesTakeTurnsToGoFirst() throws Exception {
        List<String> order = new ArrayList<>();
        for (int round = 1; round <= 2; round++) {
            trial.compare(new Round(round), noting("ours", order), noting("theirs", order));
        }

        assertThat(order).containsExactly("ours", "theirs", "theirs", "ours");
    }

    @Test
    void failsOnOtherRowsEvenInTheWarmUp() {
        assertThatThrownBy(() -> trial.compare(new Round(0), side(1, ROWS), side(1, new Rows(2, 8))))
                .isInstanceOf(SandboxException.class)
                .hasMessageStartingWith("In load, warm-up, the results of ours and theirs are not the same rows");
    }

    @Test
    void failsOnRowsThatTheModelDoesNotExpect() {
        assertThatThrownBy(() -> trial.check(Round.ONLY, new Outcome(Duration.ZERO, ROWS), new Rows(3, 7)))
                .hasMessageContaining("ours and the model are not the same rows");
    }

    @Test
    void failsWhenNeitherSideGaveARow() {
        Trial.Side idle = side(1, new Rows.Builder().build());

        assertThatThrownBy(() -> trial.compare(Round.ONLY, idle, idle)).hasMessageContaining("no rows");
    }

    private static Trial.Side side(int seconds, Rows rows) {
        return () -> new Outcome(Duration.ofSeconds(seconds), rows);
    }

    private static Trial.Side noting(String name, List<String> order) {
        return () -> {
            order.add(name);
            return new Outcome(Duration.ofSeconds(1), ROWS);
        };
    }
}
