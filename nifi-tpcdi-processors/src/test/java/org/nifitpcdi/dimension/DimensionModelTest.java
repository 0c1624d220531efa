package org.nifitpcdi.dimension;

import static org.assertj.core.api.Assertions.assertThat;
import static org.nifitpcdi.testing.ProcessorFixture.counts;
import static org.nifitpcdi.testing.ProcessorFixture.json;

import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.nifitpcdi.testing.ProcessorFixture;
import org.nifitpcdi.testing.TestSchema;

/** Loads random changes in random order and portions, and compares the table with a plain fold of them. */
class DimensionModelTest {
    private static final List<String> KEYS = List.of("a", "b", "c", "d", "e", "f");
    private static final List<String> COLUMNS = List.of("x", "y", "z");
    private static final LocalDateTime START = LocalDateTime.of(2025, 3, 7, 2, 30);
    private static final int LOADS = 5;

    enum Timeline {
        DATE("date", ChronoUnit.DAYS),
        SECONDS("timestamp(0)", ChronoUnit.SECONDS),
        INSTANTS("timestamptz", ChronoUnit.MICROS);

        private final String type;
        private final ChronoUnit unit;

        Timeline(String type, ChronoUnit unit) {
            this.type = type;
            this.unit = unit;
        }
    }

    /** What a change says about one column. */
    private enum Mention {
        ABSENT,
        NULL,
        CLEARED,
        P,
        Q
    }

    private record Event(String key, LocalDateTime time, int sequence, List<Mention> mentions) {
        static Event random(Random random) {
            return new Event(
                    KEYS.get(random.nextInt(KEYS.size())),
                    START.plusDays(random.nextInt(5)).plusNanos(random.nextInt(3) * 600_001_000L),
                    random.nextInt(2),
                    COLUMNS.stream()
                            .map(column -> Mention.values()[random.nextInt(Mention.values().length)])
                            .toList());
        }

        String asJson() {
            StringBuilder fields = new StringBuilder("'id':'" + key + "','at':'" + time + "','seq':" + sequence);
            StringJoiner cleared = new StringJoiner(",");
            for (int i = 0; i < COLUMNS.size(); i++) {
                switch (mentions.get(i)) {
                    case NULL -> fields.append(",'" + COLUMNS.get(i) + "':null");
                    case P, Q -> fields.append(",'" + COLUMNS.get(i) + "':'" + mentions.get(i) + "'");
                    case CLEARED -> cleared.add(COLUMNS.get(i));
                    case ABSENT -> {}
                }
            }
            return json("{" + fields + ",'cleared':'" + cleared + "'}");
        }
    }

    private record Row(String surrogate, String key, LocalDateTime from, LocalDateTime to, String values) {
        static Row parse(String text) {
            String[] parts = text.split("\\|", 5);
            return new Row(parts[0], parts[1], time(parts[2]), time(parts[3]), parts[4]);
        }

        private static LocalDateTime time(String text) {
            return text.equals("null") ? null : LocalDateTime.parse(text.replace(' ', 'T'));
        }
    }

    @Property(seed = "1", tries = 36, shrinking = ShrinkingMode.OFF)
    void historyIsTheFoldOfAllChangesHoweverTheyArrive(
            @ForAll Timeline timeline,
            @ForAll boolean overwrite,
            @ForAll boolean alwaysVersion,
            @ForAll Random random) {
        TestSchema schema = new TestSchema("CREATE TABLE dim (sk int PRIMARY KEY, id text, x text, y text, z text, "
                + "valid_from " + timeline.type + ", valid_to " + timeline.type + ", UNIQUE (id, valid_from))");
        ProcessorFixture loader = new ProcessorFixture(new PutSlowlyChangingDimension(), schema)
                .readingJson()
                .with("Table Name", "dim")
                .with("Natural Key Columns", "id")
                .with("Surrogate Key Column", "sk")
                .with("Effective Time Field", "at")
                .with("Sequence Field", "seq")
                .with("Cleared Columns Field", "cleared")
                .with("Null Values", overwrite ? "overwrite" : "keep")
                .with("Unchanged Records", alwaysVersion ? "version" : "skip");
        List<Event> arrived = new ArrayList<>();
        List<String[]> contents = new ArrayList<>();
        List<String> counts = new ArrayList<>();
        List<Row> before = List.of();

        for (int load = 0; load < LOADS; load++) {
            List<Event> events = Stream.generate(() -> Event.random(random))
                    .limit(1 + random.nextInt(25))
                    .toList();
            arrived.addAll(events);
            contents.add(events.stream().map(Event::asJson).toArray(String[]::new));
            counts.add(counts(loader.with("Load Id", "load " + load).succeed(contents.getLast())));
            if (random.nextInt(3) == 0) {
                int again = random.nextInt(contents.size());
                assertThat(counts(loader.with("Load Id", "load " + again).succeed(contents.get(again))))
                        .isEqualTo(counts.get(again));
            }

            List<Row> rows = read(schema);
            assertThat(starts(rows)).containsAllEntriesOf(starts(before));
            for (String key : KEYS) {
                compare(
                        rows.stream().filter(row -> row.key.equals(key)).toList(),
                        fold(arrived, key, timeline, overwrite),
                        alwaysVersion,
                        starts(before));
            }
            before = rows;
        }
    }

    private static List<Row> read(TestSchema schema) {
        return schema
                .rows("SELECT sk, id, valid_from::timestamp, valid_to::timestamp, x, y, z FROM dim ORDER BY 2, 3")
                .stream()
                .map(Row::parse)
                .toList();
    }

    /** The key and the start that each surrogate key stands for. */
    private static Map<String, String> starts(List<Row> rows) {
        Map<String, String> starts = new HashMap<>();
        rows.forEach(row -> starts.put(row.surrogate, row.key + row.from));
        return starts;
    }

    /** The key's values at the end of each unit in which it has a change. */
    private static TreeMap<LocalDateTime, String> fold(
            List<Event> arrived, String key, Timeline timeline, boolean overwrite) {
        TreeMap<LocalDateTime, String> states = new TreeMap<>();
        String[] values = new String[COLUMNS.size()];
        for (Event event : arrived.stream()
                .filter(event -> event.key.equals(key))
                .sorted(Comparator.comparing(Event::time).thenComparing(Event::sequence))
                .toList()) {
            for (int i = 0; i < values.length; i++) {
                values[i] = switch (event.mentions.get(i)) {
                    case ABSENT -> values[i];
                    case NULL -> overwrite ? null : values[i];
                    case CLEARED -> null;
                    case P, Q -> event.mentions.get(i).name();
                };
            }
            states.put(event.time.truncatedTo(timeline.unit), String.join("|", values));
        }
        return states;
    }

    private static void compare(
            List<Row> rows, TreeMap<LocalDateTime, String> states, boolean alwaysVersion, Map<String, String> earlier) {
        TreeMap<LocalDateTime, String> expected = new TreeMap<>();
        states.forEach((time, values) -> {
            boolean issued = rows.stream().anyMatch(row -> row.from.equals(time) && earlier.containsKey(row.surrogate));
            if (alwaysVersion
                    || issued
                    || expected.isEmpty()
                    || !expected.lastEntry().getValue().equals(values)) {
                expected.put(time, values);
            }
        });
        assertThat(rows.stream().map(row -> row.from + " " + row.to + " " + row.values))
                .containsExactlyElementsOf(expected.keySet().stream()
                        .map(from -> from + " " + expected.higherKey(from) + " " + expected.get(from))
                        .toList());
    }
}
