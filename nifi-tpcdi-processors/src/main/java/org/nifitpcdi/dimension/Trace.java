package org.nifitpcdi.dimension;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.BitSet;
import java.util.Comparator;

/**
 * What is remembered of a change: when it took effect, and which payload columns it supplied. Its values are not
 * needed again, since they stand in the versions for as long as no later change overrides them.
 */
record Trace(LocalDateTime time, BigDecimal sequence, BitSet supplied) {
    static final Comparator<Trace> ORDER = Comparator.comparing(Trace::time).thenComparing(Trace::sequence);

    private static final BigDecimal BEFORE_ALL = new BigDecimal("-1E38");

    /** Stands for a start or an end that another tool wrote: it settles every column, before all else at that time. */
    static Trace wholeImage(LocalDateTime time, int columns) {
        BitSet all = new BitSet();
        all.set(0, columns);
        return new Trace(time, BEFORE_ALL, all);
    }
}
