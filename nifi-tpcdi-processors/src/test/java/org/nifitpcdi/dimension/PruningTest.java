package org.nifitpcdi.dimension;

import static org.assertj.core.api.Assertions.assertThat;
import static org.nifitpcdi.testing.ProcessorFixture.counts;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.nifi.util.MockFlowFile;
import org.junit.jupiter.api.Test;
import org.nifitpcdi.history.Trace;

class PruningTest extends DimensionContract {
    private void age() {
        schema.execute("UPDATE nifi_changes_v1 SET loaded_at = '2020-01-01'");
    }

    private List<String> log() {
        return schema.rows("SELECT entries FROM nifi_changes_v1 ORDER BY page_number").stream()
                .flatMap(String::lines)
                .map(line -> line.split(" ", -1))
                .map(fields ->
                        fields[1] + Trace.timeOf(Long.parseLong(fields[0])).getDayOfMonth())
                .toList();
    }

    @Test
    void nothingIsPrunedByDefault() {
        load("k,1,A,", "k,5,A,");
        age();

        load("k,3,B,");

        assertThat(history("city")).containsExactly("k 1-3|A", "k 3-5|B", "k 5-|A");
    }

    @Test
    void changeBeforeThePrunedHistoryOfItsOwnKeyIsBadAndChangesNothing() {
        load("k,1,A,", "k,2,A,", "k,5,A,", "other,1,A,");
        age();
        load("k,8,A,");
        loader.rejecting().with("Change Log Retention", "30 days");

        MockFlowFile load = load("k,3,B,", "k,6,C,", "other,3,B,", "new,1,A,");

        assertThat(counts(load)).isEqualTo("4 in: 3 loaded, 0 unchanged, 1 rejected");
        assertThat(loader.rejected()).singleElement().asString().contains("Line 2", "pruned up to 2025-03-05");
        assertThat(history("city"))
                .containsExactly("k 1-6|A", "k 6-8|C", "k 8-|A", "new 1-|A", "other 1-3|A", "other 3-|B");
    }

    @Test
    void oneMarkPerKeyIsLeft() {
        loader.with("Change Log Retention", "30 days");
        load("k,1,A,", "k,2,B,");
        age();
        loader.with("Change Log Retention", "31 days");
        load("k,3,C,");
        assertThat(log()).containsExactly("P2", "C3");
        age();

        loader.with("Change Log Retention", "30 days");
        load("k,3,D,");

        assertThat(log()).containsExactly("P3", "C3");
        assertThat(history("city")).containsExactly("k 1-2|A", "k 2-3|B", "k 3-|D");
    }

    @Test
    void keysThatShareRowsOfTheLogAreSplicedAndPrunedOneByOne() {
        schema.execute("CREATE INDEX by_key ON dim (id, valid_from)");
        List<String> keys = IntStream.range(0, 6_000)
                .mapToObj(i -> i % 2 == 0 ? "" + i : "k🐀" + i)
                .toList();
        load(keys.stream()
                .flatMap(key -> Stream.of(key + ",1,A,", key + ",5,A,"))
                .toArray(String[]::new));
        assertThat(schema.rows("SELECT page_number FROM nifi_changes_v1")).hasSizeLessThan(keys.size() / 2);

        load(keys.stream().map(key -> key + ",3,B,").toArray(String[]::new));
        assertThat(schema.rows("SELECT city, count(*) FROM dim WHERE valid_to IS NULL GROUP BY city"))
                .containsExactly("A|6000");
        age();
        loader.rejecting().with("Change Log Retention", "30 days");

        assertThat(counts(load("12,4,C,", "k🐀5999,4,C,", "120,6,C,")))
                .isEqualTo("3 in: 1 loaded, 0 unchanged, 2 rejected");
        assertThat(log()).hasSize(6_001).containsOnly("P5", "C6");
    }

    @Test
    void prunedSightingIsNotTakenForAnAbsence() {
        loader.with("Input Type", "snapshot")
                .with("Snapshot Part Count", "1")
                .with("Null Values", "keep")
                .rejecting();
        load("a,1,x,", "b,1,x,");
        load("a,5 01:00:00,x,", "b,5 01:00:00,x,");
        load("a,5 02:00:00,x,", "b,5 02:00:00,x,");
        age();
        loader.with("Change Log Retention", "30 days");

        load("a,3,y,");
        load("a,5 03:00:00,,A", "b,5 03:00:00,,A");

        assertThat(history()).containsExactly("a 1-5|x|null", "a 5-|x|A", "b 1-5|x|null", "b 5-|x|A");
    }
}
