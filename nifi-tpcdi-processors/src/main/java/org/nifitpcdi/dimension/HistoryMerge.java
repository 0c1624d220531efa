package org.nifitpcdi.dimension;

import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Values;

/**
 * Merges new changes into the history of one key, wherever in time they fall.
 *
 * <p>One sweep goes through the earlier changes' traces and the new changes, in order. A new change overrides the
 * stored values of the columns that it supplies, until a later change, old or new, supplies them again. Stored versions
 * keep their starts, since facts point at them.
 */
final class HistoryMerge {
    private final Rules rules;
    private final List<Version> stored;
    private final List<Event> events = new ArrayList<>();
    private final List<Trace> implied = new ArrayList<>();
    private final List<Version> result = new ArrayList<>();
    private final BitSet overridden = new BitSet();
    private final @Nullable Object[] overrides;
    private int nextStored;
    private int nextEvent;
    private int unchanged;

    /** The stored version, and the version of the result, that cover the time which the sweep has reached. */
    private @Nullable Version base;

    private @Nullable Version current;

    /**
     * How a dimension makes versions.
     *
     * @param unit gives the start of the step of the validity columns in which a time falls
     * @param blank by payload column, what a version holds when no change has supplied a value
     * @param tracked the payload columns in which a difference makes a version
     * @param versionUnchanged whether a change makes a version even without a difference
     */
    record Rules(
            UnaryOperator<LocalDateTime> unit,
            List<@Nullable Object> blank,
            BitSet tracked,
            boolean versionUnchanged) {}

    /**
     * The key's history after the merge.
     *
     * @param versions all of them, in order
     * @param implied traces to remember for the stored versions that had none
     * @param unchanged how many of the new changes made no difference
     */
    record Result(List<Version> versions, List<Trace> implied, int unchanged) {}

    private record Event(
            Trace trace, LocalDateTime unit, @Nullable Change change) {}

    private HistoryMerge(Rules rules, List<Version> stored) {
        this.rules = rules;
        this.stored = stored;
        overrides = new Object[rules.blank.size()];
    }

    /**
     * Merges the changes.
     *
     * @param stored in order, none of them empty or overlapping
     * @param changes in order of arrival
     */
    static Result merge(Rules rules, List<Version> stored, List<Trace> traces, List<Change> changes) {
        HistoryMerge merge = new HistoryMerge(rules, stored);
        for (LocalDateTime boundary : merge.schedule(traces, changes)) {
            merge.advanceTo(boundary);
        }
        return new Result(merge.result, merge.implied, merge.unchanged);
    }

    /** Orders the events, and gives every time at which a version could start or end. */
    private Set<LocalDateTime> schedule(List<Trace> traces, List<Change> changes) {
        Set<LocalDateTime> boundaries = new TreeSet<>();
        traces.forEach(trace -> boundaries.add(addEvent(trace, null)));
        for (Version version : stored) {
            for (LocalDateTime edge : Arrays.asList(version.from, version.to)) {
                if (edge != null && boundaries.add(edge)) {
                    implied.add(Trace.wholeImage(edge, overrides.length));
                    addEvent(implied.getLast(), null);
                }
            }
        }
        changes.forEach(change -> boundaries.add(addEvent(change.trace, change)));
        // The sort is stable, so on a tie of time and sequence the later arrival wins.
        events.sort(Comparator.comparing(Event::trace, Trace.ORDER));
        return boundaries;
    }

    private LocalDateTime addEvent(Trace trace, @Nullable Change change) {
        LocalDateTime unit = rules.unit.apply(trace.time());
        events.add(new Event(trace, unit, change));
        return unit;
    }

    private void advanceTo(LocalDateTime boundary) {
        Version starting = null;
        if (nextStored < stored.size() && stored.get(nextStored).from.equals(boundary)) {
            starting = stored.get(nextStored++);
            base = starting;
        } else if (base != null && boundary.equals(base.to)) {
            // The key was closed here, so nothing carries over to whatever follows.
            base = null;
            overridden.clear();
            close(boundary);
        }
        boolean changed = applyEvents(boundary);
        if (base == null && current == null && !changed) {
            return;
        }
        @Nullable Object[] values = new Object[overrides.length];
        Arrays.setAll(values, this::value);
        if (starting != null
                || current == null
                || (changed && rules.versionUnchanged)
                || differs(current.values, rules.tracked)) {
            close(boundary);
            current = new Version(boundary, values, starting);
            result.add(current);
        }
    }

    /** Applies the events of one unit, and tells whether a new change was among them. */
    private boolean applyEvents(LocalDateTime unit) {
        boolean changed = false;
        while (nextEvent < events.size() && events.get(nextEvent).unit.equals(unit)) {
            Event event = events.get(nextEvent++);
            BitSet supplied = event.trace.supplied();
            Change change = event.change;
            if (change == null) {
                overridden.andNot(supplied);
                continue;
            }
            boolean alive = base != null || current != null || changed;
            if (alive && !rules.versionUnchanged && !differs(change.values, supplied)) {
                unchanged++;
            }
            supplied.stream().forEach(column -> overrides[column] = change.values[column]);
            overridden.or(supplied);
            changed = true;
        }
        return changed;
    }

    private void close(LocalDateTime boundary) {
        if (current != null) {
            current.to = boundary;
            current = null;
        }
    }

    private @Nullable Object value(int column) {
        if (overridden.get(column)) {
            return overrides[column];
        }
        return base == null ? rules.blank.get(column) : base.values[column];
    }

    /** Whether the values differ from those in force, in a tracked column among the given ones. */
    private boolean differs(@Nullable Object[] values, BitSet columns) {
        return columns.stream()
                .anyMatch(column -> rules.tracked.get(column) && !Values.same(values[column], value(column)));
    }
}
