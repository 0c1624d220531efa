package org.nifitpcdi.dimension;

import static org.assertj.core.api.Assertions.assertThat;
import static org.nifitpcdi.testing.ProcessorFixture.counts;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.nifi.util.MockFlowFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SnapshotsTest extends DimensionContract {
    @BeforeEach
    void takeSnapshots() {
        loader.with("Input Type", "snapshot").with("Null Values", "overwrite");
    }

    private MockFlowFile part(String id, int index, int count, String relationship, String... rows) {
        Map<String, String> attributes =
                Map.of("fragment.identifier", id, "fragment.index", "" + index, "fragment.count", "" + count);
        return loader.run(csv(rows).getBytes(StandardCharsets.UTF_8), attributes, relationship);
    }

    private MockFlowFile whole(String... rows) {
        return part("", 0, 1, "success", rows);
    }

    private static String[] keys(int count, int day) {
        return IntStream.range(0, count).mapToObj(i -> i + "," + day + ",x,").toArray(String[]::new);
    }

    private String liveKeys() {
        return schema.rows("SELECT count(*) FROM dim WHERE valid_to IS NULL").getFirst();
    }

    @ParameterizedTest
    @ValueSource(strings = {"012", "021", "102", "120", "201", "210"})
    void keyThatIsMissingAndReturnsUnchangedIsReopenedInAnyOrder(String order) {
        List<String> snapshots = List.of("a,1,x,\nb,1,y,", "a,2,x,", "a,3,x,\nb,3,y,");

        order.chars().forEach(digit -> whole(snapshots.get(digit - '0')));

        assertThat(history("city")).endsWith("b 1-2|y", "b 3-|y");
        // A snapshot that precedes all that have arrived leaves two equal neighbours.
        assertThat(String.join(" ", history("city")).replaceAll("(\\d)\\|x a \\1-", ""))
                .startsWith("a 1-|x b");
    }

    @Test
    void keysAreClosedOnlyOnceAllPartsHaveArrived() {
        whole("a,1,x,", "b,1,x,", "c,1,x,");

        part("s", 2, 3, "success", "a,2,y,").assertAttributeNotExists("snapshot.closed.keys");
        part("s", 0, 3, "success", "b,2,x,");
        assertThat(liveKeys()).isEqualTo("3");
        part("s", 1, 3, "success").assertAttributeEquals("snapshot.closed.keys", "1");

        assertThat(history("city")).containsExactly("a 1-2|x", "a 2-|y", "b 1-|x", "c 1-2|x");
    }

    @Test
    void repeatedPartDoesNotStandInForAMissingOne() {
        whole("a,1,x,", "b,1,x,");
        loader.with("Load Id", "${fragment.identifier}/${fragment.index}");
        part("s", 1, 2, "success", "a,2,x,");

        part("s", 1, 2, "success", "a,2,x,").assertAttributeEquals("load.replayed", "true");
        loader.with("Load Id", "${uuid}");
        assertThat(part("s", 1, 2, "failure", "a,2,x,").getAttribute("error.message"))
                .contains("already has part 1");
        assertThat(part("s", 2, 3, "failure", "b,2,x,").getAttribute("error.message"))
                .contains("has 2 parts");

        assertThat(liveKeys()).isEqualTo("2");
    }

    @Test
    void replayOfTheLastPartGivesTheSameCount() {
        whole("a,1,x,", "b,1,x,");
        loader.with("Load Id", "second");
        whole("a,2,x,");

        whole("a,2,x,").assertAttributeEquals("snapshot.closed.keys", "1");
    }

    @Test
    void flowFileThatDoesNotSayItIsWholeIsNoSnapshot() {
        assertThat(loader.failure(csv("a,1,x,"))).contains("Snapshot Part Count is empty");
    }

    @Test
    void emptyOrTruncatedSnapshotClosesNothingUnlessTheLimitIsRaised() {
        whole(keys(30, 1));
        loader.with("Snapshot Part Count", "1");

        assertThat(loader.failure(csv())).contains("no record that gives its time");
        assertThat(loader.failure(csv(keys(14, 2)))).contains("lacks 16 of the 30 live keys");
        assertThat(loader.failure(csv("other,2,x,"))).contains("lacks 30 of the 30 live keys");
        assertThat(loader.with("Snapshot Time", "2025-03-02").failure("")).contains("is empty");
        assertThat(liveKeys()).isEqualTo("30");

        loader.with("Snapshot Close Limit", "100").succeed("").assertAttributeEquals("snapshot.closed.keys", "30");
        assertThat(liveKeys()).isEqualTo("0");
    }

    @Test
    void lastKeysOfASmallDimensionAreGuardedToo() {
        whole("a,1,x,", "b,1,x,", "c,1,x,");
        whole("a,2,x,");

        part("", 0, 1, "failure", "z,3,x,");

        assertThat(history("city")).containsExactly("a 1-|x", "b 1-2|x", "c 1-2|x");
    }

    @Test
    void badRecordKeepsItsKeyOpen() {
        requireCity();
        schema.execute("ALTER TABLE dim DROP tier, ADD tier int");
        whole("a,1,x,1", "b,1,x,1", "c,1,x,1", "d,1,x,1");
        loader.rejecting();

        MockFlowFile load = whole("a,2,x,2", "b,2,x,many", "c,2,,1");

        assertThat(counts(load)).isEqualTo("3 in: 1 loaded, 0 unchanged, 2 rejected");
        assertThat(history()).containsExactly("a 1-2|x|1", "a 2-|x|2", "b 1-|x|1", "c 1-|x|1", "d 1-2|x|1");
    }

    @Test
    void badRecordsMayComeFirstOrHaveOverlappingVersions() {
        whole("a,1,x,", "b,1,x,", "c,1,x,");
        schema.execute("INSERT INTO dim VALUES (9, 'c', 'y', NULL, '2025-03-01', NULL)");
        loader.rejecting();

        assertThat(counts(whole("a,,x,", "b,2,x,", "c,2,x,"))).isEqualTo("3 in: 0 loaded, 1 unchanged, 2 rejected");

        assertThat(liveKeys()).isEqualTo("4");
        assertThat(part("", 0, 1, "failure", "a,3,x,", "b,3,x,").getAttribute("error.message"))
                .contains("Cannot close key [c]", "overlap");
    }

    @Test
    void changeAtTheTimeOfASnapshotFollowsIt() {
        whole("a,1,x,");
        whole("a,2,x,");
        loader.with("Input Type", "changes");

        load("a,2,later,", "b,2,new,");

        assertThat(history("city")).containsExactly("a 1-2|x", "a 2-|later", "b 2-|new");
    }

    @Test
    void recordsOfOneSnapshotHaveOneTime() {
        assertThat(part("", 0, 1, "failure", "a,1,x,", "b,2,x,").getAttribute("error.message"))
                .contains("Untracked Columns");
    }

    @Test
    void laterSnapshotOfTheSameTimeWins() {
        whole("a,1,x,", "b,1,x,");
        whole("a,2,x,", "b,2,x,");

        whole("a,2,y,");

        assertThat(history("city")).containsExactly("a 1-2|x", "a 2-|y", "b 1-2|x");
    }

    @Test
    void partsWithoutATimeShareThatOfTheFirst() {
        schema.execute(
                "ALTER TABLE dim DROP valid_from, DROP valid_to, ADD valid_from {timestamp}, ADD valid_to {timestamp}");
        loader.runner.removeProperty("Effective Time Field");
        loader.with("Ignored Fields", "at");
        whole("a,1,x,", "b,1,x,", "c,1,x,");

        part("s", 0, 2, "success", "a,1,y,");
        part("s", 1, 2, "success", "b,1,y,");

        assertThat(schema.rows("SELECT count(valid_to), count(DISTINCT valid_to) FROM dim"))
                .containsExactly("3|1");
    }
}
