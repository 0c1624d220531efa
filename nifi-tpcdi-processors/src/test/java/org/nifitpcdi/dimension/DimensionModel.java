package org.nifitpcdi.dimension;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a dimension must hold: a plain fold of all the events that have arrived, and checks of a table against it. */
final class DimensionModel {
    /** The last is of type 1 where the test says so. */
    static final List<String> COLUMNS = List.of("x", "y", "z", "t");

    private static final int TYPE_1 = COLUMNS.size() - 1;

    private final ChronoUnit unit;
    private final boolean hasType1;
    private final boolean alwaysVersion;
    private final List<Event> arrived = new ArrayList<>();
    private final Map<String, Row> issued = new HashMap<>();

    /**
     * A change or a close.
     *
     * @param supplied by column; null for a close
     */
    record Event(String key, LocalDateTime time, long sequence, Map<Integer, String> supplied) {}

    record Row(
            String surrogate, String key, LocalDateTime from, LocalDateTime to, boolean current, List<String> values) {
        static final String QUERY =
                "SELECT sk, id, valid_from, valid_to, is_current, x, y, z, t FROM dim ORDER BY id, valid_from";

        static Row parse(String text) {
            List<String> parts = List.of(text.split("\\|", -1));
            return new Row(
                    parts.get(0),
                    parts.get(1),
                    time(parts.get(2)),
                    time(parts.get(3)),
                    Boolean.parseBoolean(parts.get(4)),
                    parts.subList(5, parts.size()));
        }

        static LocalDateTime time(String text) {
            return text.equals("null")
                    ? null
                    : LocalDateTime.parse(
                            text.length() == 10
                                    ? text + "T00:00"
                                    : text.replace(' ', 'T').replace("Z", ""));
        }

        boolean covers(LocalDateTime time) {
            return !from.isAfter(time) && (to == null || to.isAfter(time));
        }
    }

    /** A key at the end of a unit; its values are null if it is not live. */
    private record State(List<String> values, boolean changed, boolean closed) {}

    DimensionModel(ChronoUnit unit, boolean hasType1, boolean alwaysVersion) {
        this.unit = unit;
        this.hasType1 = hasType1;
        this.alwaysVersion = alwaysVersion;
    }

    void add(Event event) {
        arrived.add(event);
    }

    /**
     * Checks all invariants.
     *
     * @param oneLoad whether the rows come of just one load since the last check, so that none may be superfluous
     */
    void check(List<Row> rows, boolean oneLoad) {
        Map<String, Row> now = rows.stream().collect(Collectors.toMap(Row::surrogate, row -> row));
        issued.forEach((surrogate, row) -> assertThat(now.get(surrogate))
                .as("issued %s", row)
                .isNotNull()
                .extracting(Row::key, Row::from)
                .containsExactly(row.key, row.from));
        Stream.concat(arrived.stream().map(Event::key), rows.stream().map(Row::key))
                .distinct()
                .forEach(key -> {
                    List<Event> events = arrived.stream()
                            .filter(event -> event.key.equals(key))
                            .sorted(Comparator.comparing(Event::time).thenComparing(Event::sequence))
                            .toList();
                    List<Row> versions =
                            rows.stream().filter(row -> row.key.equals(key)).toList();
                    try {
                        TreeMap<LocalDateTime, State> states = fold(events);
                        checkShape(versions, states);
                        checkValues(versions, states);
                        if (oneLoad) {
                            checkNoneSuperfluous(versions, states);
                        }
                        if (hasType1) {
                            checkType1(versions, events, states);
                        }
                    } catch (AssertionError e) {
                        throw new AssertionError(
                                Stream.of(
                                                events,
                                                issued.values().stream()
                                                        .filter(row -> row.key.equals(key))
                                                        .toList(),
                                                versions)
                                        .map(list -> list.stream()
                                                .map(Object::toString)
                                                .collect(Collectors.joining("\n")))
                                        .collect(Collectors.joining("\n--\n", e.getMessage() + "\n", "")),
                                e);
                    }
                });
        issued.putAll(now);
    }

    private TreeMap<LocalDateTime, State> fold(List<Event> events) {
        TreeMap<LocalDateTime, State> states = new TreeMap<>();
        List<String> values = null;
        for (Event event : events) {
            State sofar = states.getOrDefault(event.time.truncatedTo(unit), new State(null, false, false));
            if (event.supplied == null) {
                values = null;
            } else {
                values = new ArrayList<>(values == null ? Collections.nCopies(COLUMNS.size(), "null") : values);
                event.supplied.forEach(values::set);
            }
            states.put(
                    event.time.truncatedTo(unit),
                    new State(values, sofar.changed || values != null, sofar.closed || values == null));
        }
        return states;
    }

    private static void checkShape(List<Row> versions, TreeMap<LocalDateTime, State> states) {
        for (int i = 0; i < versions.size(); i++) {
            Row row = versions.get(i);
            assertThat(row.current).isEqualTo(row.to == null);
            assertThat(isInferred(row) || states.containsKey(row.from))
                    .as("start")
                    .isTrue();
            if (row.to != null) {
                assertThat(row.to).isAfterOrEqualTo(row.from).isIn(states.keySet());
            }
            if (i > 0) {
                assertThat(versions.get(i - 1).to).isNotNull().isBeforeOrEqualTo(row.from);
            }
        }
    }

    /** An inferred member stands for the time before its key's first live state, whatever closes came before that. */
    private void checkValues(List<Row> versions, TreeMap<LocalDateTime, State> states) {
        boolean lived = false;
        for (Map.Entry<LocalDateTime, State> state : states.entrySet()) {
            List<String> values = state.getValue().values;
            Optional<Row> covering =
                    versions.stream().filter(row -> row.covers(state.getKey())).findAny();
            lived |= values != null;
            if (lived || covering.filter(DimensionModel::isInferred).isEmpty()) {
                assertThat(covering.map(row -> tracked(row.values)))
                        .as("at %s", state.getKey())
                        .isEqualTo(Optional.ofNullable(values).map(this::tracked));
            }
            if (alwaysVersion && values != null && !isInferred(versions.getFirst())) {
                assertThat(covering.orElseThrow().from).isEqualTo(state.getKey());
            }
        }
    }

    private void checkNoneSuperfluous(List<Row> versions, TreeMap<LocalDateTime, State> states) {
        for (Row row : versions) {
            if (!issued.containsKey(row.surrogate) && !isInferred(row)) {
                State state = states.get(row.from);
                Map.Entry<LocalDateTime, State> before = states.lowerEntry(row.from);
                assertThat(row.to).as("a new version is empty").isNotEqualTo(row.from);
                assertThat(alwaysVersion
                                || (hasType1 && state.closed)
                                || before == null
                                || before.getValue().values == null
                                || !tracked(before.getValue().values).equals(tracked(state.values)))
                        .as("a reason for the version from %s", row.from)
                        .isTrue();
            }
        }
    }

    /** A value is lost if its key is deleted in the same unit and has no version by then, which the rules allow. */
    private void checkType1(List<Row> versions, List<Event> events, TreeMap<LocalDateTime, State> states) {
        int latest = IntStream.range(0, events.size())
                .filter(i ->
                        events.get(i).supplied != null && events.get(i).supplied.containsKey(TYPE_1))
                .max()
                .orElse(-1);
        if (latest < 0 || states.get(events.get(latest).time.truncatedTo(unit)).closed) {
            return;
        }
        LocalDateTime nextClose = events.stream()
                .skip(latest)
                .filter(event -> event.supplied == null)
                .map(event -> event.time.truncatedTo(unit))
                .findFirst()
                .orElse(LocalDateTime.MAX);
        for (Row row : versions) {
            if (!row.from.equals(row.to) && !isInferred(row)) {
                assertThat(row.values.get(TYPE_1))
                        .as("type 1 from %s", row.from)
                        .isEqualTo(
                                row.from.isBefore(nextClose)
                                        ? events.get(latest).supplied.get(TYPE_1)
                                        : "null");
            }
        }
    }

    private List<String> tracked(List<String> values) {
        return hasType1 ? values.subList(0, TYPE_1) : values;
    }

    private static boolean isInferred(Row row) {
        return row.from.getYear() < 2000;
    }
}
