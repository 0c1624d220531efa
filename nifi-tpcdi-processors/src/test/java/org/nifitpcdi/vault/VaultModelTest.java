package org.nifitpcdi.vault;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.nifitpcdi.testing.ProcessorFixture;
import org.nifitpcdi.testing.TestSchema;
import org.nifitpcdi.testing.Vendor;

/** Loads random changes in random order and portions, and checks the state at every moment against a plain model. */
class VaultModelTest {
    private static final List<String> KEYS = List.of("a", "A", "á", "a ");
    private static final List<String> TABLES = List.of("hub", "cases", "link", "sat", "tags", "eff", "sts");
    private static final String HEADER = "hk,id,at,seq,op,title,case_hk,case_id,link_hk,tag,diff";

    /** The hour that the JVM's zone skips is on the third day. */
    private static final LocalDateTime START = LocalDateTime.of(2025, 3, 7, 2, 30);

    private static final int MOMENTS = 12;

    /** One record. Those of a key and moment differ only in their tag. */
    private record Change(String key, int moment, boolean delete, String title, String owner, String tag) {
        String line() {
            return String.join(
                    ",",
                    key,
                    key,
                    time(moment).toString(),
                    "" + moment % 2,
                    delete ? "D" : "U",
                    title,
                    owner,
                    owner,
                    key + ">" + owner,
                    tag,
                    title);
        }
    }

    @Property(tries = 8, seed = "20250301", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void anySplitOrderReplayAndConcurrencyGivesTheSameStatesOnPostgresql(@ForAll long seed) {
        check(Vendor.POSTGRESQL, new Random(seed));
    }

    @Property(tries = 4, seed = "20250302", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void anySplitOrderReplayAndConcurrencyGivesTheSameStatesOnMysql(@ForAll long seed) {
        check(Vendor.MYSQL, new Random(seed));
    }

    private static void check(Vendor vendor, Random random) {
        TestSchema schema = new TestSchema(vendor, "SELECT 1");
        ProcessorFixture loader = new ProcessorFixture(new PutDataVaultRecord(), schema)
                .with("Record Source", "test")
                .with("Create Tables", "true")
                .with("Effective Time Field", "at")
                .with("Sequence Field", "seq")
                .with("Operation Field", "op")
                .with("hub.hub", "key: hk; business key: id")
                .with("hub.cases", "key: case_hk; business key: case_id; optional")
                .with("link.link", "key: link_hk; hubs: hk, case_hk")
                .with("satellite.sat", "key: hk; hashdiff: diff; payload: title")
                .with("multi-active.tags", "key: hk; hashdiff: tag=diff; payload: tag")
                .with("effectivity.eff", "key: link_hk; driving key: hk")
                .with("status.sts", "key: hk");
        List<Change> waiting = changes(random);
        List<Change> loaded = new ArrayList<>();
        List<String> before = List.of();
        while (!waiting.isEmpty()) {
            String[] files = new String[1 + random.nextInt(3)];
            for (int i = 0; i < files.length; i++) {
                List<Change> part = new ArrayList<>();
                for (int count = 1 + random.nextInt(16); count > 0 && !waiting.isEmpty(); count--) {
                    boolean again = !loaded.isEmpty() && random.nextInt(5) == 0;
                    part.add(again ? loaded.get(random.nextInt(loaded.size())) : waiting.removeLast());
                }
                loaded.addAll(part);
                files[i] = csv(part);
            }
            loader.atOnce(1 + random.nextInt(3), files);
            assertThat(states(schema)).isEqualTo(expected(loaded));
            List<String> rows = rows(schema);
            assertThat(rows).as("rows that were there before").containsAll(before);
            before = rows;
        }
        assertThat(ProcessorFixture.counts(loader.succeed(csv(loaded)))).contains(" 0 loaded");
        assertThat(rows(schema)).containsExactlyInAnyOrderElementsOf(before);
        assertThat(schema.rows("SELECT link_hk FROM link"))
                .containsExactlyInAnyOrderElementsOf(loaded.stream()
                        .filter(change -> !change.delete && !change.owner.isEmpty())
                        .map(change -> change.key + ">" + change.owner)
                        .distinct()
                        .toList());
    }

    private static List<Change> changes(Random random) {
        List<Change> changes = new ArrayList<>();
        for (String key : KEYS) {
            for (int moment = 0; moment < MOMENTS; moment++) {
                boolean delete = random.nextInt(6) == 0;
                String title = random.nextInt(3) == 0 ? "p" : "P";
                String owner = List.of("", "x", "x", "x", "y", "z").get(random.nextInt(6));
                for (String tag : List.<List<String>>of(
                                List.of(), List.of("r"), List.of("r", "s"), List.of("r", "s"), List.of("s"))
                        .get(random.nextInt(5))) {
                    changes.add(new Change(key, moment, delete, title, owner, tag));
                }
            }
        }
        Collections.shuffle(changes, random);
        return changes;
    }

    /** For each key and moment: title, tags, active links and whether it is deleted. */
    private static List<String> expected(List<Change> changes) {
        List<String> states = new ArrayList<>();
        for (String key : KEYS) {
            String details = "[] []";
            String standing = "[] []";
            for (int moment = 0; moment < MOMENTS; moment++) {
                int now = moment;
                List<Change> here = changes.stream()
                        .filter(change -> change.key.equals(key) && change.moment == now)
                        .toList();
                for (Change change : here) {
                    details = change.delete
                            ? details
                            : "[" + change.title + "] "
                                    + new TreeSet<>(
                                            here.stream().map(Change::tag).toList());
                    standing = (change.delete || change.owner.isEmpty() ? "[]" : "[" + key + ">" + change.owner + "]")
                            + " [" + change.delete + "]";
                }
                states.add(key + moment + ": " + details + " " + standing);
            }
        }
        return states;
    }

    /** The same, read from the tables by the rules of the manual. */
    private static List<String> states(TestSchema schema) {
        List<List<String[]>> tables = Stream.of(
                        "title FROM sat", "tag FROM tags", "link_hk, is_active FROM eff", "is_deleted FROM sts")
                .map(
                        rest -> schema
                                .rows("SELECT hk, effective_from, change_sequence, " + rest
                                        + " ORDER BY 2, 3, load_date")
                                .stream()
                                .map(row -> row.split("\\|", -1))
                                .toList())
                .toList();
        List<String> states = new ArrayList<>();
        for (String key : KEYS) {
            for (int moment = 0; moment < MOMENTS; moment++) {
                List<String[]> tags = upTo(tables.get(1), key, moment);
                Map<String, Boolean> links = new TreeMap<>();
                upTo(tables.get(2), key, moment).forEach(row -> links.put(row[3], Boolean.valueOf(row[4])));
                links.values().removeIf(active -> !active);
                states.add(key + moment + ": " + last(upTo(tables.get(0), key, moment)) + " "
                        + tags.stream()
                                .filter(row -> moment(row) == moment(tags.getLast()))
                                .map(row -> row[3])
                                .sorted()
                                .toList()
                        + " " + links.keySet() + " " + last(upTo(tables.get(3), key, moment)));
            }
        }
        return states;
    }

    private static List<String[]> upTo(List<String[]> rows, String key, int moment) {
        return rows.stream()
                .filter(row -> row[0].equals(key) && moment(row) <= moment)
                .toList();
    }

    private static String last(List<String[]> rows) {
        return rows.isEmpty() ? "[]" : "[" + rows.getLast()[3] + "]";
    }

    private static LocalDateTime time(int moment) {
        return START.plusDays(moment / 2);
    }

    private static int moment(String[] row) {
        return 2 * (int) ChronoUnit.DAYS.between(START, LocalDateTime.parse(row[1].replace(' ', 'T')))
                + Integer.parseInt(row[2]);
    }

    private static List<String> rows(TestSchema schema) {
        return TABLES.stream()
                .flatMap(table -> schema.rows("SELECT * FROM " + table).stream().map(row -> table + row))
                .toList();
    }

    private static String csv(List<Change> changes) {
        return changes.stream().map(change -> "\n" + change.line()).collect(Collectors.joining("", HEADER, ""));
    }
}
