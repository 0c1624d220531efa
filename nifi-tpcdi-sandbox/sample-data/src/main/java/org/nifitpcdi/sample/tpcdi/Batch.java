package org.nifitpcdi.sample.tpcdi;

import java.time.LocalDate;
import java.util.List;

/** The historical load, or one of the two days that follow it. */
record Batch(int id, LocalDate firstDay, LocalDate date) {
    static final Batch HISTORY = new Batch(1, LocalDate.of(1950, 1, 1), LocalDate.of(2017, 7, 7));
    static final Batch SECOND = HISTORY.next();
    static final Batch THIRD = SECOND.next();
    static final List<Batch> ALL = List.of(HISTORY, SECOND, THIRD);

    private Batch next() {
        return new Batch(id + 1, date.plusDays(1), date.plusDays(1));
    }

    String name() {
        return "Batch" + id;
    }

    boolean isIncremental() {
        return id > 1;
    }

    long start() {
        return Moments.startOf(firstDay);
    }

    /** The midnight at which the batch date begins. */
    long midnight() {
        return Moments.startOf(date);
    }

    /** The first moment after the batch. */
    long end() {
        return midnight() + Moments.DAY;
    }

    boolean contains(long moment) {
        return moment >= start() && moment < end();
    }

    LocalDate earliestValidBirth() {
        return date.minusYears(100);
    }
}
