package org.nifitpcdi.dimension;

import static org.assertj.core.api.Assertions.assertThat;
import static org.nifitpcdi.testing.ProcessorFixture.records;

import java.util.List;
import java.util.Map;
import org.apache.nifi.json.JsonRecordSetWriter;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class VersionsOutputTest extends DimensionContract {
    @BeforeEach
    void writeVersions() {
        loader.service("Versions Writer", new JsonRecordSetWriter(), Map.of("output-grouping", "output-oneline"));
    }

    private List<String> versions() {
        return loader.runner.getFlowFilesForRelationship("versions").stream()
                .flatMap(file -> records(file).stream())
                .toList();
    }

    @Test
    void saysWhichIntervalsMovedAndSaysItAgainOnReplay() {
        load("k,1,Rome,A", "k,5,,B");
        loader.with("Load Id", "late");

        load("k,3,Pisa,");
        List<String> first = versions();
        loader.with("Load Id", "later");
        load("k,7,Bari,");
        assertThat(versions())
                .containsExactly(
                        "{version_action:closed,sk:2,id:k,valid_from:2025-03-05,valid_to:2025-03-07,previous_valid_to:null}",
                        "{version_action:opened,sk:4,id:k,valid_from:2025-03-07,valid_to:null,previous_valid_to:null}");
        loader.with("Load Id", "late");
        load("k,3,Pisa,");

        assertThat(versions())
                .isEqualTo(first)
                .containsExactly(
                        "{version_action:moved,sk:1,id:k,valid_from:2025-03-01,valid_to:2025-03-03,previous_valid_to:2025-03-05}",
                        "{version_action:opened,sk:3,id:k,valid_from:2025-03-03,valid_to:2025-03-05,previous_valid_to:null}",
                        "{version_action:corrected,sk:2,id:k,valid_from:2025-03-05,valid_to:null,previous_valid_to:null}");
    }

    @Test
    void hasTheKeysThatTheDatabaseIssuedAndEveryPartOfTheNaturalKey() {
        schema.execute("ALTER TABLE dim DROP sk, ADD region int; ALTER TABLE dim ADD sk {identity}");
        loader.with("Natural Key Columns", "region, id");

        loader.succeed("id,region,at", "a|b\\,7,2025-03-01");

        assertThat(versions())
                .containsExactly(
                        "{version_action:opened,sk:1,id:a|b\\\\,region:7,valid_from:2025-03-01,valid_to:null,previous_valid_to:null}");
    }

    @Test
    void leavesOutRefusedAndUnchangedRecords() {
        requireCity();
        load("a,1,Oslo,");
        loader.rejecting();

        load("a,2,Oslo,", "b,2,,B", "c,2,Bodo,");

        assertThat(versions()).singleElement().asString().contains("opened", "id:c");
    }

    @Test
    void relationshipComesAndGoesWithTheWriter() {
        assertThat(loader.runner.getProcessor().getRelationships()).contains(PutSlowlyChangingDimension.VERSIONS);
        loader.runner.removeProperty("Versions Writer");
        assertThat(loader.runner.getProcessor().getRelationships()).doesNotContain(PutSlowlyChangingDimension.VERSIONS);
    }
}
