package org.nifitpcdi.dimension;

import static org.assertj.core.api.Assertions.assertThat;
import static org.nifitpcdi.testing.ProcessorFixture.counts;

import java.util.List;
import org.apache.nifi.util.MockFlowFile;
import org.junit.jupiter.api.Test;

class PruningTest extends DimensionContract {
    private void age() {
        schema.execute("UPDATE nifi_dimension_changes_v1 SET loaded_at = '2020-01-01'");
    }

    private List<String> log() {
        return schema.rows("SELECT natural_key, effective_at, type FROM nifi_dimension_changes_v1 ORDER BY 1, 2");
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
        assertThat(log()).containsExactly("k|2025-03-02 00:00:00|P", "k|2025-03-03 00:00:00|C");
        age();

        loader.with("Change Log Retention", "30 days");
        load("k,3,D,");

        assertThat(log()).hasSize(2).containsOnly("k|2025-03-03 00:00:00|P", "k|2025-03-03 00:00:00|C");
        assertThat(history("city")).containsExactly("k 1-2|A", "k 2-3|B", "k 3-|D");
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
