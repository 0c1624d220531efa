package org.nifitpcdi.vault;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import org.nifitpcdi.history.Trace;

/** The place of a state in its key's history. */
record Moment(LocalDateTime time, BigDecimal sequence) implements Comparable<Moment> {
    static Moment of(Trace trace) {
        return new Moment(trace.time(), trace.sequence());
    }

    @Override
    public int compareTo(Moment other) {
        int order = time.compareTo(other.time);
        return order == 0 ? sequence.compareTo(other.sequence) : order;
    }
}
