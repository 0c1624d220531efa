package org.nifitpcdi.join;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedMap;
import java.util.SequencedSet;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides what becomes of each half that arrives, and of those that wait too long. Not thread-safe.
 *
 * @param <T> what carries a half
 */
final class Pairing<T> {
    private final Limits limits;
    private final LongSupplier nanoClock;
    private final SequencedMap<String, Waiting<T>> waiting = new LinkedHashMap<>();
    private final SequencedSet<String> paired = new LinkedHashSet<>();
    private @Nullable Sweep sweep;
    private long arrivals;

    /**
     * The bounds of the table.
     *
     * @param remembered how many paired keys are kept, to recognize a late repeat
     */
    record Limits(Duration timeout, int maxWaiting, int remembered) {}

    record Half<T>(String key, Role role, T carrier) {}

    enum Verdict {
        WAITS,
        COMPLETES,
        REPEATS_WAITING,
        REPEATS_PAIRED,
        OVERFLOWS
    }

    /** What becomes of a half, with its partner if it completes a pair. */
    record Arrival<T>(Verdict verdict, @Nullable Half<T> partner) {}

    private record Waiting<T>(Half<T> half, long since) {}

    /** Halves that were overdue at a time expire when the count of arrivals shows that the backlog of then is seen. */
    private record Sweep(long time, long dueAtArrivals) {}

    Pairing(Limits limits, LongSupplier nanoClock) {
        this.limits = limits;
        this.nanoClock = nanoClock;
    }

    /** A full table refuses the newcomer. Evicting the oldest would, with both sides in one order, break every pair. */
    Arrival<T> offer(Half<T> half) {
        arrivals++;
        Waiting<T> earlier = waiting.get(half.key);
        if (earlier != null && earlier.half.role != half.role) {
            waiting.remove(half.key);
            paired.add(half.key);
            if (paired.size() > limits.remembered) {
                paired.removeFirst();
            }
            return new Arrival<>(Verdict.COMPLETES, earlier.half);
        }
        Verdict verdict = Verdict.WAITS;
        if (earlier != null) {
            verdict = Verdict.REPEATS_WAITING;
        } else if (paired.contains(half.key)) {
            verdict = Verdict.REPEATS_PAIRED;
        } else if (waiting.size() >= limits.maxWaiting) {
            verdict = Verdict.OVERFLOWS;
        } else {
            waiting.put(half.key, new Waiting<>(half, nanoClock.getAsLong()));
        }
        return new Arrival<>(verdict, null);
    }

    /** Counts an arrival that is no half of any batch. */
    void skip() {
        arrivals++;
    }

    /** Lets a batch be paired again, since its join did not succeed. */
    void forget(String key) {
        paired.remove(key);
    }

    /**
     * Removes the halves whose time is up. Their partners may be queued already, behind a backlog or back pressure, so
     * they first get as many more arrivals as are queued. Input that comes later does not postpone them.
     *
     * @param backlog at least the number of arrivals that are queued; 0 if there is none
     */
    List<Half<T>> expire(long backlog) {
        long now = nanoClock.getAsLong();
        if (backlog == 0 || (sweep == null && hasOverdue(now))) {
            sweep = new Sweep(now, arrivals + backlog);
        }
        List<Half<T>> expired = new ArrayList<>();
        if (sweep != null && arrivals >= sweep.dueAtArrivals) {
            long time = sweep.time;
            sweep = null;
            while (hasOverdue(time)) {
                expired.add(waiting.pollFirstEntry().getValue().half);
            }
        }
        return expired;
    }

    boolean isEmpty() {
        return waiting.isEmpty();
    }

    private boolean hasOverdue(long time) {
        return !waiting.isEmpty() && time - waiting.firstEntry().getValue().since >= limits.timeout.toNanos();
    }
}
