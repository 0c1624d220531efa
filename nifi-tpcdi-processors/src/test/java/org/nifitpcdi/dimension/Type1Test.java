package org.nifitpcdi.dimension;

import static org.assertj.core.api.Assertions.assertThat;
import static org.nifitpcdi.testing.ProcessorFixture.counts;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class Type1Test extends DimensionContract {
    @BeforeEach
    void overwriteTier() {
        loader.with("Type 1 Columns", "tier");
    }

    @Test
    void latestChangeOverwritesAllVersionsAndMakesNone() {
        load("k,1,Oslo,A", "k,2,Bodo,", "k,3,Rome,", "other,1,Oslo,A");

        assertThat(counts(load("k,5,,B", "other,5,,A"))).isEqualTo("2 in: 1 loaded, 1 unchanged, 0 rejected");

        assertThat(history()).containsExactly("k 1-2|Oslo|B", "k 2-3|Bodo|B", "k 3-|Rome|B", "other 1-|Oslo|A");
    }

    @Test
    void lateChangeMakesItsVersionButOverwritesNothing() {
        load("k,3,Oslo,A", "k,5,,B");

        load("k,1,Rome,old", "k,4,Bodo,older");

        assertThat(history()).containsExactly("k 1-3|Rome|B", "k 3-4|Oslo|B", "k 4-|Bodo|B");
    }

    @Test
    void returningKeyInheritsNoValueYetItsNextOneReachesAllVersions() {
        loader.with("Operation Field", "op").with("Null Values", "overwrite");
        loader.succeed("id,at,op,city,tier", dated("k,1,I,Oslo,A", "k,2,D,,"));
        loader.succeed("id,at,op,city", dated("k,4,I,Bodo"));
        assertThat(history()).containsExactly("k 1-2|Oslo|A", "k 4-|Bodo|null");

        loader.succeed("id,at,op,tier", dated("k,5,U,"));

        assertThat(history()).containsExactly("k 1-2|Oslo|null", "k 4-|Bodo|null");
    }

    @Test
    void columnHasOneRole() {
        assertThat(loader.with("Untracked Columns", "tier").verify().getLast())
                .contains("FAILED", "both of type 1 and untracked");
        assertThat(loader.with("Type 1 Columns", "teir").failure(csv("k,1,a,b")))
                .contains("no column [teir]");
    }
}
