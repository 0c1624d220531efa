package org.nifitpcdi.dimension;

import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.history.Trace;

/**
 * Puts all that has happened to one key in order: its logged traces, the snapshots that lack it, what the versions of
 * another tool imply, and its new changes. Where log and versions disagree, as after an edit by hand, the versions hold.
 */
final class Timeline {
    private final MergeRules rules;
    private final History history;
    private final @Nullable Trace pruned;
    private final List<Event> events = new ArrayList<>(2);
    private final List<Trace> added = new ArrayList<>(1);
    private final List<Trace> dropped = new ArrayList<>(0);

    /**
     * A change or a close, in the unit of the validity columns in which it falls.
     *
     * @param change null if the stored versions show the event already
     */
    record Event(Trace trace, LocalDateTime unit, @Nullable Change change) {}

    /**
     * Orders the events.
     *
     * @param snapshots a {@link Trace.Type#MISSING} trace for each complete snapshot, in order
     * @param changes in order of arrival wherever time and sequence tie
     */
    Timeline(MergeRules rules, History history, List<Trace> snapshots, List<Change> changes) {
        this.rules = rules;
        this.history = history;
        pruned = history.last(Trace.Type.PRUNED);
        if (!history.traces().isEmpty() || !snapshots.isEmpty()) {
            addStored(snapshots, changes);
        }
        addImplied();
        for (Change change : changes) {
            if (change.trace.type() != Trace.Type.SEEN) {
                events.add(event(change.trace, change));
            }
            if (change.trace.type() != Trace.Type.MISSING) {
                log(change.trace);
            }
        }
        sort();
    }

    List<Event> events() {
        return events;
    }

    /** The traces that the log is to gain. */
    List<Trace> added() {
        return added;
    }

    /** The traces that the log is to lose. */
    List<Trace> dropped() {
        return dropped;
    }

    /** Notes the unit in which an inferred member has its first change. */
    void inferredUntil(LocalDateTime unit) {
        Trace mark = Objects.requireNonNull(history.last(Trace.Type.INFERRED));
        if (unit.isBefore(mark.time())) {
            dropped.add(mark);
            added.add(Trace.inferred(history.versions().getFirst().from, unit));
        }
    }

    /** Changes with one time and sequence need one trace, since no other can ever come between them. */
    private void log(Trace trace) {
        if (!added.isEmpty()
                && trace.type() == Trace.Type.CHANGE
                && added.getLast().type() == Trace.Type.CHANGE
                && added.getLast().coincides(trace)) {
            Trace both = Trace.of(trace.time(), trace.sequence(), trace.type());
            both.supplied().or(added.removeLast().supplied());
            both.supplied().or(trace.supplied());
            added.add(both);
        } else {
            added.add(trace);
        }
    }

    private void addStored(List<Trace> snapshots, List<Change> changes) {
        for (Trace trace : history.traces()) {
            if (trace.type() == Trace.Type.CHANGE || trace.type() == Trace.Type.DELETE) {
                events.add(event(trace, null));
            }
        }
        Set<Trace> sightings = new TreeSet<>(Comparator.comparing(Trace::time).thenComparing(Trace::sequence));
        sightings.addAll(history.traces());
        changes.forEach(change -> sightings.add(change.trace));
        Function<Trace, @Nullable String> obstacles = history.obstacles();
        for (Trace snapshot : snapshots.reversed()) {
            if (snapshot.time().isBefore(history.start())) {
                break;
            }
            if (!sightings.contains(snapshot) && obstacles.apply(snapshot) == null) {
                events.add(event(snapshot, null));
            }
        }
        sort();
        if (history.inferred() == null) {
            dropContradicted();
        }
    }

    /** Goes backwards, since the last event of a unit says whether a version must cover it. */
    private void dropContradicted() {
        List<Version> versions = Version.nonEmpty(history.versions());
        List<Event> kept = new ArrayList<>();
        for (Event event : events.reversed()) {
            boolean settled = !kept.isEmpty() && kept.getLast().unit.equals(event.unit);
            if (settled || event.trace.closes() == (Version.at(versions, event.unit) == null)) {
                kept.add(event);
            } else if (event.trace.type() != Trace.Type.MISSING) {
                dropped.add(event.trace);
            }
        }
        Optional.ofNullable(history.last(Trace.Type.INFERRED)).ifPresent(dropped::add);
        if (history.versions().isEmpty() && !dropped.isEmpty()) {
            // The key's rows were deleted by hand, so its deletes are about a history that is gone, too.
            dropped.clear();
            dropped.addAll(history.traces());
            kept.removeIf(event -> event.trace.type() != Trace.Type.MISSING);
        }
        events.clear();
        events.addAll(kept.reversed());
    }

    /** A start with no logged change counts as a whole image, and an end with no logged close as a delete. */
    private void addImplied() {
        List<Version> versions = Version.nonEmpty(history.versions());
        if (versions.isEmpty()
                || (versions.getLast().to == null && versions.getLast().from.isBefore(history.start()))) {
            return;
        }
        Set<LocalDateTime> starts = new HashSet<>();
        Set<LocalDateTime> ends = new HashSet<>();
        events.forEach(event -> (event.trace.closes() ? ends : starts).add(event.unit));
        versions.forEach(version -> ends.add(version.from));
        Version inferred = history.inferred();
        for (Version version : versions) {
            if (version != inferred && !version.from.isBefore(history.start()) && !starts.contains(version.from)) {
                imply(Trace.wholeImage(version.from, rules.blank().size()));
            }
            if (version.to != null && !ends.contains(version.to)) {
                imply(Trace.mark(version.to, Trace.Type.DELETE));
            }
        }
    }

    private void imply(Trace trace) {
        if (pruned == null || trace.time().isAfter(pruned.time())) {
            added.add(trace);
        }
        events.add(event(trace, null));
    }

    private Event event(Trace trace, @Nullable Change change) {
        return new Event(trace, rules.unit().apply(trace.time()), change);
    }

    /** The sort is stable, so on a tie of time and sequence the later arrival wins. */
    private void sort() {
        events.sort((one, other) -> Trace.ORDER.compare(one.trace, other.trace));
    }
}
