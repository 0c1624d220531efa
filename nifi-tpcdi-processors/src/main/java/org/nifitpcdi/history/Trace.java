package org.nifitpcdi.history;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.BitSet;
import java.util.Comparator;

/**
 * What is remembered of a change: when it took effect, and which payload columns it supplied. Its values are not
 * needed again, since they stand in the versions for as long as no later change overrides them.
 *
 * @param arrival identifies a logged trace, and grows in the order of arrival
 */
public record Trace(LocalDateTime time, BigDecimal sequence, long arrival, Type type, BitSet supplied) {
    public static final Comparator<Trace> ORDER = (one, other) -> {
        int order = one.time.compareTo(other.time);
        order = order == 0 ? one.sequence.compareTo(other.sequence) : order;
        return order == 0 ? Long.compare(one.arrival, other.arrival) : order;
    };

    /** The arrival of a trace that is not in the log. */
    public static final long UNLOGGED = Long.MAX_VALUE;

    /** No change is earlier. */
    public static final LocalDateTime EARLIEST = LocalDateTime.of(1, 1, 1, 0, 0);

    /** The time of the {@link Type#INFERRED} mark of a member that has had no change. */
    public static final LocalDateTime NEVER = LocalDateTime.of(9999, 12, 31, 23, 59, 59);

    private static final int MICROS_PER_SECOND = 1_000_000;
    private static final BigDecimal BEFORE_ALL = new BigDecimal("-1E+1001");

    /** What happened to the key. The log stores the first letter. */
    public enum Type {
        CHANGE,
        DELETE,
        /** A complete snapshot lacks the key. Never logged, since it follows from the absence of other traces. */
        MISSING,
        /** The key was there and no value changed: in a satellite, or in a bad record of a snapshot. */
        SEEN,
        /** The key's first version is that of an inferred member, and no change precedes this time. */
        INFERRED,
        /** Takes the place of the last trace that was pruned. */
        PRUNED;

        private final String letter = name().substring(0, 1);

        String letter() {
            return letter;
        }
    }

    /** A trace that supplies nothing. */
    public static Trace of(LocalDateTime time, BigDecimal sequence, Type type) {
        return new Trace(time, sequence, UNLOGGED, type, new BitSet());
    }

    /** A trace that supplies nothing, before all else at its time. */
    public static Trace mark(LocalDateTime time, Type type) {
        return of(time, BEFORE_ALL, type);
    }

    /** The mark of an inferred member. Its sequence is the member's start, by which it knows its version. */
    public static Trace inferred(LocalDateTime start, LocalDateTime until) {
        return of(until, BigDecimal.valueOf(start.toEpochSecond(ZoneOffset.UTC)), Type.INFERRED);
    }

    /** Stands for a version that another tool started. */
    public static Trace wholeImage(LocalDateTime time, int columns) {
        Trace trace = mark(time, Type.CHANGE);
        trace.supplied.set(0, columns);
        return trace;
    }

    /** The inverse of {@link #microsOf}. */
    public static LocalDateTime timeOf(long micros) {
        return LocalDateTime.ofEpochSecond(
                Math.floorDiv(micros, MICROS_PER_SECOND),
                Math.floorMod(micros, MICROS_PER_SECOND) * 1_000,
                ZoneOffset.UTC);
    }

    /** A time in microseconds since 1970. */
    public static long microsOf(LocalDateTime time) {
        return time.toEpochSecond(ZoneOffset.UTC) * MICROS_PER_SECOND
                + time.toLocalTime().toNanoOfDay() / 1_000 % MICROS_PER_SECOND;
    }

    public long micros() {
        return microsOf(time);
    }

    public boolean closes() {
        return type == Type.DELETE || type == Type.MISSING;
    }

    public boolean coincides(Trace other) {
        return time.equals(other.time) && sequence.compareTo(other.sequence) == 0;
    }
}
