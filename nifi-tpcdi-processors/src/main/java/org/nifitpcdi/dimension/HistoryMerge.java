package org.nifitpcdi.dimension;

import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Values;
import org.nifitpcdi.history.Trace;

/**
 * Merges new changes into the history of one key, wherever in time they fall.
 *
 * <p>One sweep goes through the key's events. A new change overrides the stored values of the columns that it supplies,
 * and a new delete those of all columns, until a later change, old or new, supplies them again. Stored versions keep
 * their starts, since facts point at them.
 */
final class HistoryMerge {
    private final MergeRules rules;
    private final Timeline timeline;
    private final List<Version> stored;
    private final List<Version> result = new ArrayList<>(2);
    private final BitSet overridden = new BitSet();
    private final @Nullable Object[] overrides;
    private final boolean inferred;
    private int nextStored;
    private int unchanged;

    /** The stored version, and the version of the result, that cover the time which the sweep has reached. */
    private @Nullable Version base;

    private @Nullable Version current;

    private boolean alive;

    /** Whether {@link #current} is an inferred member that waits for its first change. */
    private boolean waiting;

    /** What the events of the unit at hand have done. */
    private boolean changed;

    private boolean closed;

    /**
     * The key's history after the merge.
     *
     * @param versions in order
     * @param unchanged how many of the new changes made no difference
     */
    record Result(List<Version> versions, int unchanged) {}

    private HistoryMerge(MergeRules rules, History history, Timeline timeline) {
        this.rules = rules;
        this.timeline = timeline;
        stored = history.versions();
        overrides = new Object[rules.blank().size()];
        inferred = history.inferred() != null;
        waiting = inferred;
        if (inferred || (!stored.isEmpty() && stored.getFirst().from.isBefore(history.start()))) {
            base = stored.get(nextStored++);
            open(base.from, base.values.clone(), base);
            alive = !inferred;
        }
        if (inferred) {
            overrideWithBlanks();
        }
    }

    /** Merges the timeline's new changes into stored versions that do not overlap. */
    static Result merge(MergeRules rules, History history, Timeline timeline) {
        HistoryMerge merge = new HistoryMerge(rules, history, timeline);
        List<Timeline.Event> events = timeline.events();
        int next = 0;
        while (next < events.size()) {
            LocalDateTime unit = events.get(next).unit();
            Version starting = merge.enter(unit);
            for (; next < events.size() && events.get(next).unit().equals(unit); next++) {
                merge.apply(events.get(next));
            }
            merge.leave(unit, starting);
        }
        merge.enter(LocalDateTime.MAX);
        return new Result(merge.result, merge.unchanged);
    }

    /** Moves on to a unit, and gives the stored version that starts in it. */
    private @Nullable Version enter(LocalDateTime unit) {
        changed = false;
        closed = false;
        Version before = base;
        if (base != null && base.to != null && !base.to.isAfter(unit)) {
            base = null;
        }
        Version starting = null;
        while (nextStored < stored.size() && !stored.get(nextStored).from.isAfter(unit)) {
            Version version = stored.get(nextStored++);
            // Only another tool leaves an empty version with no event, or beside another with the same start.
            if (version.from.equals(unit)) {
                starting = version;
                base = version.isEmpty() ? null : version;
            }
        }
        if (before != null && base != null && base != before && !(inferred && before == stored.getFirst())) {
            keepDifferences(before, base);
        }
        return starting;
    }

    /** A value that changed between two stored versions was supplied, even if a rename or an edit hides that from the log. */
    private void keepDifferences(Version before, Version after) {
        rules.tracked().stream()
                .filter(column -> !Values.same(before.values[column], after.values[column]))
                .forEach(overridden::clear);
    }

    private void apply(Timeline.Event event) {
        Change change = event.change();
        BitSet supplied = event.trace().supplied();
        if (event.trace().closes()) {
            applyClose(event);
        } else if (change == null) {
            overridden.andNot(supplied);
            alive = true;
        } else {
            if (alive && !rules.versionUnchanged() && !alters(change)) {
                unchanged++;
            }
            for (int i = supplied.nextSetBit(0); i >= 0; i = supplied.nextSetBit(i + 1)) {
                overrides[i] = change.values[i];
            }
            overridden.or(supplied);
            alive = true;
            changed = true;
        }
    }

    private void applyClose(Timeline.Event event) {
        // No snapshot can have a member that is known only from facts, so none closes it.
        boolean closesInferred = waiting && event.trace().type() == Trace.Type.DELETE;
        if (event.change() != null && !alive && !closesInferred) {
            unchanged++;
        }
        closed |= alive || closesInferred;
        alive = false;
        if (event.change() != null || inferred) {
            overrideWithBlanks();
        } else {
            overridden.clear();
        }
    }

    /** Makes the versions agree with the state at the end of a unit. */
    private void leave(LocalDateTime unit, @Nullable Version starting) {
        if (waiting) {
            if (!alive && !closed && starting == null) {
                return;
            }
            waiting = false;
            timeline.inferredUntil(unit);
            if (alive && starting == null) {
                Arrays.setAll(Objects.requireNonNull(current).values, this::value);
                return;
            }
        }
        if (!alive) {
            close(unit);
            if (starting != null) {
                open(unit, starting.values.clone(), starting);
                close(unit);
            }
        } else if (starting != null || needsVersion()) {
            close(unit);
            @Nullable Object[] values = new Object[overrides.length];
            for (int i = 0; i < values.length; i++) {
                values[i] = value(i);
            }
            open(unit, values, starting);
        }
    }

    /** A key that returns within the unit of its delete has left its type 1 values behind, which takes a version. */
    private boolean needsVersion() {
        if (current == null
                || (changed && rules.versionUnchanged())
                || (closed && !rules.overwritten().isEmpty())) {
            return true;
        }
        for (int i = rules.tracked().nextSetBit(0); i >= 0; i = rules.tracked().nextSetBit(i + 1)) {
            if (!Values.same(current.values[i], value(i))) {
                return true;
            }
        }
        return false;
    }

    private boolean alters(Change change) {
        BitSet supplied = change.trace.supplied();
        for (int i = supplied.nextSetBit(0); i >= 0; i = supplied.nextSetBit(i + 1)) {
            if ((rules.tracked().get(i) || rules.overwritten().get(i)) && !Values.same(change.values[i], value(i))) {
                return true;
            }
        }
        return false;
    }

    private void open(LocalDateTime from, @Nullable Object[] values, @Nullable Version replaced) {
        current = new Version(from, values, replaced);
        result.add(current);
    }

    private void close(LocalDateTime unit) {
        if (current != null) {
            current.to = unit;
            current = null;
        }
    }

    private void overrideWithBlanks() {
        Arrays.setAll(overrides, rules.blank()::get);
        overridden.set(0, overrides.length);
    }

    private @Nullable Object value(int column) {
        if (overridden.get(column)) {
            return overrides[column];
        }
        return base == null ? rules.blank().get(column) : base.values[column];
    }
}
