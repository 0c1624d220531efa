package org.nifitpcdi.dimension;

import static org.assertj.core.api.Assertions.assertThat;
import static org.nifitpcdi.testing.ProcessorFixture.records;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.nifi.util.MockFlowFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.nifitpcdi.testing.ProcessorFixture;

class UnknownMembersTest extends DimensionContract {
    private ProcessorFixture lookup;

    @BeforeEach
    void lookUpWithInference() {
        lookup = new ProcessorFixture(new LookupDimension(), schema)
                .with("d.table", "dim")
                .with("d.keys", "id")
                .with("d.outputs", "sk")
                .with("d.time", "at")
                .with("Miss Strategy", "infer")
                .with("Inferred Valid From", "1999-12-31");
    }

    /** The surrogate keys of facts of the form {@code id,day}. */
    private List<String> keysOf(String... facts) {
        return records(lookup.succeed(
                        "id,at,n",
                        dated(Stream.of(facts).map(fact -> fact + ",").toArray(String[]::new))))
                .stream()
                .map(record -> record.replaceAll(".*sk:|}", ""))
                .toList();
    }

    @Test
    void missCanTakeTheUnknownKey() {
        load("k,2,Oslo,");
        lookup.with("d.miss", "unknown").with("d.outputs", "city_sk=sk, sk=city");
        assertThat(records(lookup.succeed("id,at", "k,2025-03-02", "k,2025-03-01", ",2025-03-02")))
                .map(record -> record.replaceAll(".*city_", ""))
                .containsExactly("sk:1,sk:Oslo}", "sk:-1,sk:null}", "sk:-1,sk:null}");

        lookup.with("d.outputs", "sk").with("d.unknown", "0");

        assertThat(keysOf("gone,2")).containsExactly("0");
        assertThat(history()).hasSize(1);
    }

    @Test
    void firstRealRecordCompletesAnInferredMemberUnderItsKey() {
        lookup.with("d.inferred", "city=Unknown, tier=inferred");
        assertThat(keysOf("k,4", "k,2", "other,4")).containsExactly("1", "1", "2");
        assertThat(keysOf("k,9")).containsExactly("1");
        assertThat(history()).containsExactly("k 31-|Unknown|inferred", "other 31-|Unknown|inferred");

        load("k,5,Oslo,");
        load("k,7,Bodo,");

        assertThat(history("sk, city, tier")).startsWith("k 31-7|1|Oslo|null", "k 7-|3|Bodo|null");
    }

    @Test
    void earlierRecordThatComesLateTakesTheInferredVersionOver() {
        keysOf("k,4");
        load("k,5,Oslo,");

        load("k,3,Rome,A");

        assertThat(history("sk, city, tier")).containsExactly("k 31-5|1|Rome|A", "k 5-|2|Oslo|A");
    }

    @Test
    void timeBeforeTheFirstVersionIsInferredButAClosedKeyIsNot() {
        loader.with("Operation Field", "op").with("Null Values", "keep");
        loader.succeed("id,at,op,city", dated("k,3,I,Oslo", "k,5,D,"));
        lookup.rejecting();

        assertThat(keysOf("k,2", "k,6", ",2")).containsExactly("2");
        assertThat(lookup.rejected()).hasSize(2);
        loader.succeed("id,at,op,city", dated("k,1,I,Rome"));

        assertThat(history("sk, city")).containsExactly("k 31-3|2|Rome", "k 3-5|1|Oslo");
    }

    @Test
    void snapshotDoesNotCloseAMemberThatIsOnlyInferred() {
        keysOf("k,4");
        loader.with("Input Type", "snapshot").with("Snapshot Part Count", "1").with("Null Values", "overwrite");

        load("a,2,x,").assertAttributeEquals("snapshot.closed.keys", "0");
        assertThat(loader.failure(csv("other,3,x,"))).contains("lacks 1 of the 1 live keys");
        load("a,3,x,", "k,3,Oslo,");

        assertThat(history("sk, city")).containsExactly("a 2-|2|x", "k 31-|1|Oslo");
    }

    @Test
    void concurrentLookupsInferEachMemberOnce() {
        schema.execute("ALTER TABLE dim DROP sk, ADD is_current boolean; ALTER TABLE dim ADD sk {identity}");
        lookup.with("Current Flag Column", "is_current");
        String facts = "id,at\n"
                + IntStream.range(0, 50).mapToObj(i -> i + ",2025-03-01").collect(Collectors.joining("\n"));

        lookup.atOnce(facts, facts, facts, facts);

        assertThat(history("is_current")).hasSize(50).allMatch(row -> row.endsWith("-|true"));
        assertThat(lookup.runner.getFlowFilesForRelationship("success").stream()
                        .map(MockFlowFile::getContent)
                        .distinct())
                .hasSize(1);
    }

    @Test
    void failedFlowFileLeavesNoMemberAndARefusalSaysWhatToSet() {
        assertThat(lookup.failure("id,at", "k,2025-03-01", ",2025-03-01")).contains("holds a null");
        requireCity();
        assertThat(lookup.failure("id,at", "k,2025-03-01")).contains("city", "[d.inferred]");

        assertThat(history()).isEmpty();
    }

    @Test
    void markOfAMemberThatWasDeletedByHandHarmsNoLaterVersion() {
        keysOf("k,4", "other,4");
        schema.execute("DELETE FROM dim WHERE id = 'k'");
        load("k,2,Oslo,A");

        load("k,1,Rome,", "k,3,Bodo,");

        assertThat(history()).startsWith("k 1-2|Rome|null", "k 2-3|Oslo|A", "k 3-|Bodo|A");
    }
}
