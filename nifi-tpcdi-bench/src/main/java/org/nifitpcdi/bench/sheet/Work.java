package org.nifitpcdi.bench.sheet;

import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.bench.measure.Baseline;
import org.nifitpcdi.bench.measure.Round;
import org.nifitpcdi.bench.measure.Rows;
import org.nifitpcdi.bench.measure.Trial;

/**
 * What one component does with a {@link Sheet}.
 *
 * @param stock the same by stock NiFi; null if that has nothing for it
 * @param expected the rows that must come of it
 */
record Work(
        String name,
        String subject,
        Trial.Side ours,
        @Nullable Stock stock,
        Supplier<Rows> expected) {
    record Stock(String name, Trial.Side side) {}

    /** Makes a component's work on a sheet. */
    @FunctionalInterface
    interface Kind {
        Work on(Sheet sheet) throws IOException, InterruptedException;
    }

    /** Runs every round, beside stock NiFi where there is one, which is to take so many times as long. */
    Trial measure(Sheet sheet, double speedUp) throws IOException, InterruptedException {
        if (sheet.shape().isHuge()) {
            return alone(sheet, List.of(Round.ONLY));
        }
        if (stock == null) {
            return alone(sheet, sheet.bench().rounds());
        }
        Trial trial = trial(sheet, Baseline.atLeastTimesAsFastAs(speedUp, stock.name));
        for (Round round : sheet.bench().rounds()) {
            trial.compare(round, ours, stock.side);
        }
        return trial;
    }

    private Trial alone(Sheet sheet, List<Round> rounds) throws IOException, InterruptedException {
        Trial trial = trial(sheet, null);
        Rows model = expected.get();
        for (Round round : rounds) {
            trial.check(round, ours.run(), model);
        }
        return trial;
    }

    private Trial trial(Sheet sheet, @Nullable Baseline baseline) {
        return new Trial(name + ", " + sheet.shape().name(), sheet.input().records(), subject, baseline);
    }
}
