package org.nifitpcdi.dimension;

import static org.assertj.core.api.Assertions.assertThat;
import static org.nifitpcdi.testing.ProcessorFixture.counts;
import static org.nifitpcdi.testing.ProcessorFixture.json;
import static org.nifitpcdi.testing.ProcessorFixture.records;

import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.nifi.json.JsonRecordSetWriter;
import org.apache.nifi.util.MockFlowFile;
import org.nifitpcdi.testing.ProcessorFixture;
import org.nifitpcdi.testing.TestSchema;
import org.nifitpcdi.testing.Vendor;

/** Loads random changes and snapshots in random order and portions, and checks the table against a plain model. */
class DimensionModelTest {
    private static final List<String> KEYS = List.of("a", "A", "á", "a ", "b", "c");
    private static final List<String> VALUES = List.of("p", "P");

    /** The hour that the JVM's zone skips is on the third day. */
    private static final LocalDateTime START = LocalDateTime.of(2025, 3, 7, 2, 30);

    private static final int ROUNDS = 6;

    enum Timeline {
        DATE("date", "date", ChronoUnit.DAYS),
        SECONDS("timestamp(0)", "datetime", ChronoUnit.SECONDS),
        INSTANTS("timestamptz", "timestamp(6)", ChronoUnit.MICROS);

        private final String postgresql;
        private final String mysql;
        private final ChronoUnit unit;

        Timeline(String postgresql, String mysql, ChronoUnit unit) {
            this.postgresql = postgresql;
            this.mysql = mysql;
            this.unit = unit;
        }
    }

    private record Input(String content, Map<String, String> attributes, List<DimensionModel.Event> events) {}

    /** One dimension with randomly chosen settings. */
    private static final class Trial {
        private final Random random;
        private final boolean overwrite;
        private final TestSchema schema;
        private final ProcessorFixture loader;
        private final ProcessorFixture lookup;
        private final DimensionModel model;
        private final Map<Input, String> outcomes = new LinkedHashMap<>();
        private final Map<String, String> announced = new HashMap<>();
        private int loads;

        Trial(Vendor vendor, Timeline timeline, Random random) {
            this.random = random;
            overwrite = random.nextBoolean();
            boolean type1 = random.nextBoolean();
            boolean alwaysVersion = random.nextInt(4) == 0;
            String type = vendor.pick(timeline.postgresql, timeline.mysql);
            schema = new TestSchema(
                    vendor,
                    "CREATE TABLE dim (sk " + (random.nextBoolean() ? "{identity}" : "int")
                            + " PRIMARY KEY, id {key text}, x text, y text, z text, t text, "
                            + "is_current boolean, valid_from " + type + ", valid_to " + type + ")",
                    "CREATE INDEX by_key ON dim (id, valid_from)");
            loader = new ProcessorFixture(new PutSlowlyChangingDimension(), schema)
                    .readingJson()
                    .service("Versions Writer", new JsonRecordSetWriter(), Map.of("output-grouping", "output-oneline"))
                    .with("Table Name", "dim")
                    .with("Natural Key Columns", "id")
                    .with("Surrogate Key Column", "sk")
                    .with("Current Flag Column", "is_current")
                    .with("Cleared Columns Field", "cleared")
                    .with("Load Id", "${load}")
                    .with("Null Values", overwrite ? "overwrite" : "keep")
                    .with("Unchanged Records", alwaysVersion ? "version" : "skip");
            if (type1) {
                loader.with("Type 1 Columns", "t");
            }
            lookup = new ProcessorFixture(new LookupDimension(), schema)
                    .with("d.table", "dim")
                    .with("d.keys", "id")
                    .with("d.outputs", "sk")
                    .with("d.current", "is_current")
                    .with("Miss Strategy", "infer")
                    .with("Inferred Valid From", "1999-01-01")
                    .rejecting();
            model = new DimensionModel(timeline.unit, type1, alwaysVersion);
        }

        LocalDateTime time() {
            return START.plusDays(random.nextInt(5)).plusNanos(random.nextInt(3) * 600_001_000L);
        }

        /** The JSON fields of a change, whose supplied values go into the map. */
        String fields(Map<Integer, String> supplied) {
            StringBuilder fields = new StringBuilder();
            StringJoiner cleared = new StringJoiner(",");
            for (int i = 0; i < DimensionModel.COLUMNS.size(); i++) {
                String column = DimensionModel.COLUMNS.get(i);
                int mention = random.nextInt(6);
                if (mention < VALUES.size()) {
                    fields.append(",'" + column + "':'" + VALUES.get(mention) + "'");
                    supplied.put(i, VALUES.get(mention));
                } else if (mention == 2) {
                    cleared.add(column);
                    supplied.put(i, "null");
                } else if (mention == 3) {
                    fields.append(",'" + column + "':null");
                    supplied.putAll(overwrite ? Map.of(i, "null") : Map.of());
                }
            }
            return fields + ",'cleared':'" + cleared + "'";
        }

        Input input(List<String> lines, Map<String, String> attributes, List<DimensionModel.Event> events) {
            Map<String, String> all = new HashMap<>(attributes);
            all.put("load", "load " + loads++);
            return new Input(json(lines.toArray(String[]::new)), all, events);
        }

        /** Loads the inputs at once, now and then after a fact and before a replay, and checks the table. */
        void round(List<Input> inputs) {
            if (random.nextInt(4) == 0) {
                lookup.succeed("id", '"' + KEYS.get(random.nextInt(KEYS.size())) + '"');
            }
            loader.runner.clearTransferState();
            loader.tasks(inputs.size(), 1 + random.nextInt(3));
            inputs.forEach(input -> loader.runner.enqueue(input.content, input.attributes));
            loader.runUntilEmpty(inputs.size());
            inputs.forEach(input -> outcomes.put(input, outcome(input)));
            inputs.forEach(input -> input.events.forEach(model::add));
            if (random.nextInt(3) == 0) {
                Input again = List.copyOf(outcomes.keySet()).get(random.nextInt(outcomes.size()));
                loader.run(again.content.getBytes(StandardCharsets.UTF_8), again.attributes, "success");
                assertThat(outcome(again)).isEqualTo(outcomes.get(again));
            }
            List<DimensionModel.Row> rows = schema.rows(DimensionModel.Row.QUERY).stream()
                    .map(DimensionModel.Row::parse)
                    .toList();
            model.check(rows, inputs.size() == 1);
            checkAnnounced(rows, inputs);
        }

        /** The versions output has each interval that a load has made or moved. */
        private void checkAnnounced(List<DimensionModel.Row> rows, List<Input> inputs) {
            String output = inputs.stream().map(outcomes::get).collect(Collectors.joining());
            for (DimensionModel.Row row : rows) {
                String before = announced.put(row.surrogate(), String.valueOf(row.to()));
                if (!String.valueOf(row.to()).equals(before) && row.from().getYear() > 2000) {
                    assertThat(Pattern.compile("sk:" + row.surrogate() + ",[^}]*?,valid_to:([^,]*)")
                                    .matcher(output)
                                    .results()
                                    .map(found -> DimensionModel.Row.time(found.group(1))))
                            .contains(row.to());
                }
            }
        }

        private String outcome(Input input) {
            Function<String, List<MockFlowFile>> sent =
                    relationship -> loader.runner.getFlowFilesForRelationship(relationship).stream()
                            .filter(file -> file.getAttribute("load").equals(input.attributes.get("load")))
                            .toList();
            assertThat(Stream.of("failure", "retry").map(sent).flatMap(List::stream))
                    .map(file -> file.getAttribute("error.message"))
                    .isEmpty();
            return counts(sent.apply("success").getFirst())
                    + sent.apply("versions").stream().map(file -> records(file)).toList();
        }
    }

    @Property(seed = "1", tries = 60, shrinking = ShrinkingMode.OFF)
    void historyIsTheFoldOfAllChangesHoweverTheyArrive(
            @ForAll Vendor vendor, @ForAll Timeline timeline, @ForAll Random random) {
        Trial trial = new Trial(vendor, timeline, random);
        trial.loader
                .with("Effective Time Field", "at")
                .with("Sequence Field", "seq")
                .with("Operation Field", "op");
        for (int round = 0; round < ROUNDS; round++) {
            // Tasks that run at once have no order of arrival, so their changes never tie with each other.
            trial.round(IntStream.range(0, random.nextInt(3) == 0 ? 3 : 1)
                    .mapToObj(task -> changes(trial, task))
                    .toList());
        }
    }

    @Property(seed = "2", tries = 30, shrinking = ShrinkingMode.OFF)
    void historyIsTheFoldOfAllSnapshotsHoweverTheirPartsArrive(
            @ForAll Vendor vendor, @ForAll Timeline timeline, @ForAll Random random) {
        Trial trial = new Trial(vendor, timeline, random);
        trial.loader
                .with("Input Type", "snapshot")
                .with("Snapshot Time", "${at}")
                .with("Snapshot Close Limit", "100");
        List<Input> parts = new ArrayList<>();
        Stream.generate(trial::time).distinct().limit(ROUNDS).forEach(time -> parts.addAll(snapshot(trial, time)));
        Collections.shuffle(parts, random);
        while (!parts.isEmpty()) {
            List<Input> next = parts.subList(0, Math.min(parts.size(), random.nextInt(3) == 0 ? 3 : 1));
            List<Input> inputs = List.copyOf(next);
            next.clear();
            for (String time : inputs.stream()
                    .map(input -> input.attributes.get("at"))
                    .distinct()
                    .toList()) {
                if (parts.stream().noneMatch(part -> part.attributes.get("at").equals(time))) {
                    Input last = inputs.stream()
                            .filter(input -> input.attributes.get("at").equals(time))
                            .findAny()
                            .orElseThrow();
                    KEYS.stream()
                            .filter(key -> !List.of(last.attributes.get("keys").split(",", -1))
                                    .contains(key))
                            .forEach(key ->
                                    trial.model.add(new DimensionModel.Event(key, LocalDateTime.parse(time), 0, null)));
                }
            }
            trial.round(inputs);
        }
    }

    private static Input changes(Trial trial, int task) {
        List<String> lines = new ArrayList<>();
        List<DimensionModel.Event> events = new ArrayList<>();
        for (int left = 1 + trial.random.nextInt(12); left > 0; left--) {
            boolean delete = trial.random.nextInt(4) == 0;
            Map<Integer, String> supplied = new HashMap<>();
            String fields = trial.fields(supplied);
            DimensionModel.Event event = new DimensionModel.Event(
                    KEYS.get(trial.random.nextInt(KEYS.size())),
                    trial.time(),
                    3L * trial.random.nextInt(2) - task,
                    delete ? null : supplied);
            events.add(event);
            lines.add("{'id':'" + event.key() + "','at':'" + event.time() + "','seq':" + event.sequence() + ",'op':'"
                    + (delete ? "d" : "u") + "'" + fields + "}");
        }
        return trial.input(lines, Map.of(), events);
    }

    private static List<Input> snapshot(Trial trial, LocalDateTime time) {
        int count = 1 + trial.random.nextInt(3);
        List<String> keys =
                KEYS.stream().filter(key -> trial.random.nextInt(3) > 0).toList();
        Map<Integer, List<String>> byPart =
                keys.stream().collect(Collectors.groupingBy(key -> trial.random.nextInt(count)));
        List<Input> parts = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            List<String> lines = new ArrayList<>();
            List<DimensionModel.Event> events = new ArrayList<>();
            for (String key : byPart.getOrDefault(index, List.of())) {
                Map<Integer, String> supplied = new HashMap<>();
                lines.add("{'id':'" + key + "'" + trial.fields(supplied) + "}");
                events.add(new DimensionModel.Event(key, time, 0, supplied));
            }
            parts.add(trial.input(
                    lines,
                    Map.of(
                            "at",
                            time.toString(),
                            "keys",
                            String.join(",", keys),
                            "fragment.identifier",
                            time.toString(),
                            "fragment.index",
                            "" + index,
                            "fragment.count",
                            "" + count),
                    events));
        }
        return parts;
    }
}
