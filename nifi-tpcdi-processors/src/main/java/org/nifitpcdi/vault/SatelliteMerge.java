package org.nifitpcdi.vault;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.Position;

/**
 * Works out the rows that one key of a satellite needs for its new observations.
 *
 * <p>Every moment at which a key was ever observed has either rows or a sighting, and the rows show the right state at
 * each. The merge walks these moments and the new ones in order, and adds rows wherever that would no longer hold.
 */
final class SatelliteMerge {
    /** Rows that are to be inserted, in order. */
    final List<Step> steps = new ArrayList<>(1);

    /** New moments that need no row. */
    final List<Moment> sightings = new ArrayList<>(0);

    private final TableKind kind;
    private final int identity;

    /** The state by the stored rows alone. */
    private Map<Object, Member> known = Map.of();

    /** The state by the stored rows and the new ones. */
    private Map<Object, Member> shown;

    /**
     * The rows that lead from one state to the next. They share a load date.
     *
     * @param cause the record that has made the step, if no member names one
     */
    record Step(
            Moment moment,
            List<Member> ended,
            List<Member> begun,
            @Nullable Position cause) {}

    /** All that there is at one moment. */
    private static final class Point {
        final List<KeyHistory.Row> rows = new ArrayList<>(0);
        final List<Observation> seen = new ArrayList<>(1);
        boolean sighted;
    }

    /** The observations are in order, and none is before the history's start. */
    SatelliteMerge(VaultTable table, KeyHistory history, List<Observation> observations) {
        kind = table.kind();
        identity = table.identity;
        points(history.earlier()).values().forEach(point -> known = after(known, point.rows));
        shown = known;
        NavigableMap<Moment, Point> points = points(history.later);
        history.sightings.forEach(moment -> at(points, moment).sighted = true);
        observations.forEach(seen -> at(points, seen.moment).seen.add(seen));
        points.forEach(this::visit);
    }

    private void visit(Moment moment, Point point) {
        Map<Object, Member> before = known;
        known = after(known, point.rows);
        shown = after(shown, point.rows);
        boolean visited = point.sighted || !point.rows.isEmpty();
        int stepsBefore = steps.size();
        if (point.seen.isEmpty() || (visited && isRepeat(point, before))) {
            reach(known, moment, point, null);
        } else if (kind == TableKind.MULTI_ACTIVE) {
            Map<Object, Member> union = new LinkedHashMap<>(visited ? known : Map.of());
            point.seen.forEach(seen -> state(seen).forEach(union::putIfAbsent));
            reach(union, moment, point, null);
        } else {
            point.seen.forEach(seen -> reach(state(seen), moment, point, seen.position));
        }
        if (!visited && steps.size() == stepsBefore) {
            sightings.add(moment);
        }
    }

    /** Whether the observations of a moment that has been visited before say nothing new, as when they are sent again. */
    private boolean isRepeat(Point point, Map<Object, Member> before) {
        if (kind == TableKind.MULTI_ACTIVE
                || !state(point.seen.getLast()).keySet().equals(known.keySet())) {
            return false;
        }
        Set<Object> stored = new HashSet<>(before.keySet());
        point.rows.forEach(row -> stored.add(row.member().id));
        return point.seen.stream()
                .allMatch(seen -> stored.containsAll(state(seen).keySet()));
    }

    private void reach(Map<Object, Member> wanted, Moment moment, Point point, @Nullable Position cause) {
        if (wanted.keySet().equals(shown.keySet())) {
            return;
        }
        boolean adds = kind == TableKind.EFFECTIVITY || (kind == TableKind.MULTI_ACTIVE && !point.rows.isEmpty());
        steps.add(new Step(
                moment,
                kind == TableKind.EFFECTIVITY ? without(shown, wanted) : List.of(),
                without(wanted, adds ? shown : Map.of()),
                cause));
        shown = wanted;
    }

    /** The state that follows from the rows of one moment. */
    private Map<Object, Member> after(Map<Object, Member> state, List<KeyHistory.Row> rows) {
        if (rows.isEmpty()) {
            return state;
        }
        if (kind == TableKind.SATELLITE || kind == TableKind.STATUS) {
            return Map.of(rows.getLast().member().id, rows.getLast().member());
        }
        Map<Object, Member> next = new LinkedHashMap<>(kind == TableKind.EFFECTIVITY ? state : Map.of());
        for (KeyHistory.Row row : rows) {
            if (row.active()) {
                next.put(row.member().id, row.member());
            } else {
                next.remove(row.member().id);
            }
        }
        return next;
    }

    private Map<Object, Member> state(Observation seen) {
        if (seen.values == null) {
            return Map.of();
        }
        Member member = new Member(seen.values, identity, seen.position);
        return Map.of(member.id, member);
    }

    private static List<Member> without(Map<Object, Member> state, Map<Object, Member> other) {
        List<Member> rest = new ArrayList<>(state.values());
        rest.removeIf(member -> other.containsKey(member.id));
        return rest;
    }

    private static NavigableMap<Moment, Point> points(Collection<KeyHistory.Row> rows) {
        NavigableMap<Moment, Point> points = new TreeMap<>();
        List<KeyHistory.Row> ordered = new ArrayList<>(rows);
        ordered.sort(KeyHistory.ORDER);
        ordered.forEach(row -> at(points, row.moment()).rows.add(row));
        return points;
    }

    private static Point at(NavigableMap<Moment, Point> points, Moment moment) {
        return points.computeIfAbsent(moment, ignored -> new Point());
    }
}
