package org.nifitpcdi.bench.measure;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One piece of work, done by a subject and its baseline in turn, round after round. */
public final class Trial {
    private final String name;
    private final long records;
    private final String subject;
    private final List<Duration> subjectTimes = new ArrayList<>();
    private final List<Duration> baselineTimes = new ArrayList<>();
    private final @Nullable Baseline baseline;
    private long rowsChecked;
    private @Nullable Double sizeRatio;

    /** Does the work once. */
    @FunctionalInterface
    public interface Side {
        Outcome run() throws IOException, InterruptedException;
    }

    /**
     * What a trial found.
     *
     * @param records in the input of one round
     * @param rowsChecked found equal in the last round
     */
    public record Summary(
            String name,
            long records,
            long rowsChecked,
            Times subject,
            @Nullable Comparison comparison) {}

    /**
     * The subject beside its baseline.
     *
     * @param ratio the subject's median over the baseline's
     * @param sizeRatio the same for the size of their files, where that is compared; the target is then also at most 1
     */
    public record Comparison(
            Times baseline,
            double ratio,
            @Nullable Double sizeRatio,
            @Nullable Double maxRatio,
            @Nullable Boolean met) {}

    /** Describes a trial. One without a baseline is checked against expected rows. */
    public Trial(String name, long records, String subject, @Nullable Baseline baseline) {
        this.name = name;
        this.records = records;
        this.subject = subject;
        this.baseline = baseline;
    }

    /** A side that does its work when first asked, so that several trials can share one run of it. */
    public static Side once(Side side) {
        List<Outcome> done = new ArrayList<>();
        return () -> {
            if (done.isEmpty()) {
                done.add(side.run());
            }
            return done.getFirst();
        };
    }

    /** Runs both sides, and returns their rows. Fails unless these are the same. */
    public Rows compare(Round round, Side subjectSide, Side baselineSide) throws IOException, InterruptedException {
        String baselineName = requireNonNull(baseline).name();
        Outcome ours;
        Outcome theirs;
        if (round.baselineGoesFirst()) {
            theirs = baselineSide.run();
            ours = subjectSide.run();
        } else {
            ours = subjectSide.run();
            theirs = baselineSide.run();
        }
        accept(
                round,
                ours,
                theirs.rows(),
                baselineName,
                String.format(Locale.ROOT, ", %s %.3f s", baselineName, Times.seconds(theirs.time())));
        if (round.counts()) {
            baselineTimes.add(theirs.time());
            sizeRatio = theirs.bytes() == 0 ? null : (double) ours.bytes() / theirs.bytes();
        }
        return ours.rows();
    }

    /** Takes the outcome of a subject that has no baseline. Fails unless its rows are those expected. */
    public void check(Round round, Outcome outcome, Rows expected) {
        accept(round, outcome, expected, "the model", "");
    }

    public Summary summary() {
        Times ours = Times.of(subject, subjectTimes);
        Comparison comparison = null;
        if (baseline != null) {
            Times theirs = Times.of(baseline.name(), baselineTimes);
            double ratio = ours.median() / theirs.median();
            Double target = baseline.maxRatio();
            comparison = new Comparison(
                    theirs,
                    ratio,
                    sizeRatio,
                    target,
                    target == null ? null : ratio <= target && (sizeRatio == null || sizeRatio <= 1));
        }
        return new Summary(name, records, rowsChecked, ours, comparison);
    }

    private void accept(Round round, Outcome outcome, Rows expected, String other, String otherTime) {
        outcome.rows()
                .requireSame(expected, "In " + name + ", " + round + ", the results of " + subject + " and " + other);
        System.out.printf(
                Locale.ROOT, "  %s, %s: %s %.3f s%s%n", name, round, subject, Times.seconds(outcome.time()), otherTime);
        rowsChecked = expected.count();
        if (round.counts()) {
            subjectTimes.add(outcome.time());
        }
    }
}
