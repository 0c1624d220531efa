package org.nifitpcdi.vault;

import static org.assertj.core.api.Assertions.assertThat;
import static org.nifitpcdi.testing.ProcessorFixture.counts;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.nifi.util.MockFlowFile;
import org.junit.jupiter.api.Test;
import org.nifitpcdi.testing.ProcessorFixture;

class PutDataVaultRecordTest extends VaultContract {
    @Test
    void oneFlowFileFillsEveryTable() {
        MockFlowFile load = load("a,1,Plan,z1", "b,1,Memo,z1", "b,2,Memo,z1");

        assertThat(counts(load)).isEqualTo("3 in: 2 loaded, 1 unchanged, 0 rejected");
        assertThat(schema.rows("SELECT hk, id, record_source FROM hub_doc"))
                .containsExactlyInAnyOrder("<a>|a|test", "<b>|b|test");
        assertThat(schema.rows("SELECT case_hk, case_id FROM hub_case")).containsExactly("<z1>|z1");
        assertThat(schema.rows("SELECT link_hk, hk, case_hk FROM doc_case"))
                .containsExactlyInAnyOrder("<a+z1>|<a>|<z1>", "<b+z1>|<b>|<z1>");
        assertThat(titles()).containsExactly("1|Plan", "1|Memo");
        assertThat(history("sts", "is_deleted")).containsExactly("1|false", "1|false");
    }

    @Test
    void aStateThatReturnsWithinOneLoadKeepsItsLastRow() {
        load("a,1,A");
        load("a,4,A", "a,2,A", "a,3,B");

        assertThat(titles()).containsExactly("1|A", "3|B", "4|A");
    }

    @Test
    void aLateRowDoesNotHideAStateThatWasSeenAfterIt() {
        load("a,1,A");
        assertThat(counts(load("a,5,A"))).isEqualTo("1 in: 0 loaded, 1 unchanged, 0 rejected");
        load("a,3,B");

        assertThat(titles()).containsExactly("1|A", "3|B", "5|A");
    }

    @Test
    void changesThatAreSentAgainAddNothingUnderAnyLoadId() {
        String changes = csv("a,1,A", "a,1,A", "a,2,B", "a,3,C,z1", "a,3,B,z2", "a,3,C,z1", "a,4,C,z1");
        loadAs("first", changes);
        String sizes = sizes();

        assertThat(titles()).containsExactly("1|A", "2|B", "3|C", "3|B", "3|C");
        assertThat(loadAs("first", changes).getAttribute("load.replayed")).isEqualTo("true");
        assertThat(counts(loadAs("second", changes))).isEqualTo("7 in: 0 loaded, 7 unchanged, 0 rejected");
        assertThat(sizes()).isEqualTo(sizes);
    }

    @Test
    void withoutAnEffectiveTimeArrivalOrdersTheRowsAndALaterReplayAddsNone() {
        loader = bare().with("satellite.sat", "key: hk; hashdiff: diff; payload: title");
        String changes = "hk,diff,title\nh,1,A\nh,1,A\nh,2,B\nh,1,A";
        loadAs("first", changes);
        loadAs("second", "hk,diff,title\nh,3,C");

        assertThat(counts(loadAs("first", changes))).isEqualTo("4 in: 3 loaded, 1 unchanged, 0 rejected");
        assertThat(schema.rows("SELECT title FROM sat ORDER BY load_date")).containsExactly("A", "B", "A", "C");
    }

    @Test
    void aReplayRefillsOnlyTheTableThatWasEmptied() {
        loader = bare().with("hub.hub", "key: hk; business key: id").with("satellite.sat", "key: hk; hashdiff: diff");
        String changes = "hk,id,diff\nh,a,1\nh,a,2";
        loadAs("first", changes);

        schema.execute("DELETE FROM hub");
        loadAs("first", changes);
        assertThat(schema.rows("SELECT id FROM hub")).containsExactly("a");
        assertThat(schema.rows("SELECT diff FROM sat ORDER BY load_date")).containsExactly("1", "2");

        schema.execute("DROP TABLE sat");
        loadAs("first", changes);
        assertThat(schema.rows("SELECT diff FROM sat ORDER BY load_date")).containsExactly("1", "2");
    }

    @Test
    void theSequenceOrdersChangesOfOneTimeExactly() {
        loader = bare().with("Effective Time Field", "at")
                .with("Effective Time Unit", "millis")
                .with("Sequence Field", "pos")
                .with("satellite.sat", "key: hk; hashdiff: diff");
        loader.succeed("hk,at,pos,diff", "h,1000,10000000000000000003,A", "h,1000,10000000000000000001,A");
        loader.succeed("hk,at,pos,diff", "h,1000,10000000000000000002,B");

        assertThat(schema.rows("SELECT effective_from, change_sequence, diff FROM sat ORDER BY change_sequence"))
                .containsExactly(
                        "1970-01-01 00:00:01|10000000000000000001|A",
                        "1970-01-01 00:00:01|10000000000000000002|B",
                        "1970-01-01 00:00:01|10000000000000000003|A");
    }

    @Test
    void anUnchangedRelationshipAddsNoEffectivityRow() {
        load("car,1,x,A", "car,2,x,B", "car,3,x,B");
        load("car,1,x,A", "car,2,x,B", "car,3,x,B");

        assertThat(cases()).containsExactly("1|<car+A>|true", "2|<car+A>|false", "2|<car+B>|true");
    }

    @Test
    void aRecordWithoutItsOptionalHubEndsTheRelationshipWhateverItsHashes() {
        load("a,1,x", "b,1,x,z1", "b,2,x");

        assertThat(sizes()).isEqualTo("2 1 1 2 2 2");
        assertThat(cases()).containsExactly("1|<b+z1>|true", "2|<b+z1>|false");
    }

    @Test
    void aDeleteNeedsOnlyItsKeyAndAReturnReopensTheRelationship() {
        load("a,1,A,z1");
        loader.succeed("hk,id,at,op", "<a>,a,2025-03-02,D");
        load("a,3,A,z1");

        assertThat(history("sts", "is_deleted")).containsExactly("1|false", "2|true", "3|false");
        assertThat(cases()).containsExactly("1|<a+z1>|true", "2|<a+z1>|false", "3|<a+z1>|true");
        assertThat(titles()).containsExactly("1|A");
    }

    @Test
    void aMultiActiveSatelliteStoresAWholeSetWhenAnyMemberChanges() {
        loader = bare().with("Effective Time Field", "at")
                .with("multi-active.phones", "key: hk; hashdiff: diff; child key: kind; payload: phone");
        String header = "hk,at,kind,diff,phone";
        loader.succeed(
                header,
                "h,2025-03-01,home,1,111",
                "h,2025-03-01,work,2,222",
                "h,2025-03-02,work,2,222",
                "h,2025-03-02,home,1,111");
        loader.succeed(header, "h,2025-03-04,home,1,111", "h,2025-03-03,home,1,111", "h,2025-03-03,work,3,333");

        assertThat(history("phones", "phone")).containsExactly("1|111", "1|222", "3|111", "3|333", "4|111");
    }

    @Test
    void withoutAnEffectiveTimeALoadBringsOneWholeSet() {
        loader = bare().with("multi-active.phones", "key: hk; hashdiff: diff");
        loader.succeed("hk,diff", "h,1", "h,2");
        loader.succeed("hk,diff", "h,2", "h,1");
        loader.succeed("hk,diff", "h,2");

        assertThat(schema.rows("SELECT min(diff), max(diff) FROM phones GROUP BY load_date ORDER BY load_date"))
                .containsExactly("1|2", "2|2");
    }

    @Test
    void aKeyWithMoreChangesThanABatchHoldsKeepsThemAll() {
        loader = bare().with("hub.hub", "key: hk; business key: id").with("satellite.sat", "key: hk; hashdiff: diff");
        loader.succeed("hk,id,diff" + "\nh,a,1\nh,a,1\nh,a,1\nh,a,1\nh,a,1\nh,a,1\nh,a,2".repeat(12_000));

        assertThat(schema.rows("SELECT count(*) FROM hub")).containsExactly("1");
        assertThat(schema.rows("SELECT diff, count(*) FROM sat GROUP BY diff ORDER BY diff"))
                .containsExactly("1|12000", "2|12000");
    }

    @Test
    void theSightingsOfALargeLoadPlaceLateRowsToo() {
        loader = bare().with("Effective Time Field", "at").with("satellite.sat", "key: hk; hashdiff: diff");
        loader.succeed(IntStream.range(0, 6_000)
                .mapToObj(key -> "\n%1$s,2025-03-01,A\n%1$s,2025-03-05,A".formatted(key + 1))
                .collect(Collectors.joining("", "hk,at,diff", "")));
        loader.succeed("hk,at,diff", "77,2025-03-03,B");

        assertThat(history("sat WHERE hk = '77'", "diff")).containsExactly("1|A", "3|B", "5|A");
        assertThat(schema.rows("SELECT count(*) FROM sat")).containsExactly("6002");
    }

    @Test
    void aChangeBeforeItsKeysPrunedSightingsIsBadInEveryTable() {
        loader.rejecting().with("Change Log Retention", "1 day");
        load("a,1,A", "a,5,A");
        schema.execute("UPDATE nifi_changes_v1 SET loaded_at = '2025-01-01'");
        loader.with("Change Log Retention", "2 days");

        assertThat(counts(load("a,3,B,z1", "a,6,C", "b,3,B"))).isEqualTo("3 in: 2 loaded, 0 unchanged, 1 rejected");
        assertThat(loader.rejected()).singleElement().asString().contains("Line 2", "pruned up to 2025-03-05");
        assertThat(titles()).containsExactly("1|A", "6|C", "3|B");
        assertThat(schema.rows("SELECT case_id FROM hub_case")).isEmpty();
    }

    @Test
    void aStatusSatelliteOnALinkFollowsTheRowsOfAnAssociationTable() {
        loader = bare().with("Operation Field", "op")
                .with("link.l", "key: lk; hubs: a, b")
                .with("status.s", "key: lk");
        loader.succeed("lk,a,b,op", "L,x,y,I", "M,x,z,I", "L,x,y,D");

        assertThat(schema.rows("SELECT lk, is_deleted FROM s ORDER BY lk, load_date"))
                .containsExactly("L|false", "L|true", "M|false");
    }

    @Test
    void aHubMayHaveTwoRolesInAHierarchicalLink() {
        loader = bare().with("hub.staff", "key: hk; business key: id")
                .with("hub.staff as boss", "key: boss_hk=hk; business key: boss=id; optional")
                .with("link.reports_to", "key: lk; hubs: hk, boss_hk");
        loader.succeed("hk,id,boss_hk,boss,lk", "A,a,B,b,AB", "B,b,C,c,BC", "D,d,,,D");

        assertThat(schema.rows("SELECT id FROM staff ORDER BY id")).containsExactly("a", "b", "c", "d");
        assertThat(schema.rows("SELECT lk FROM reports_to ORDER BY lk")).containsExactly("AB", "BC");
    }

    @Test
    void anOptionalLinkPassesOverARecordWithoutOneOfItsHubs() {
        loader = bare().with("link.l", "key: lk; hubs: a, b; optional");
        loader.succeed("lk,a,b", "L,x,y", "M,x,");

        assertThat(schema.rows("SELECT lk FROM l")).containsExactly("L");
    }

    @Test
    void anInferredSchemaMayLackAllFieldsOfAnOptionalHub() {
        load("a,1,A,z1");
        loader.readingJson()
                .succeed(ProcessorFixture.json(
                        "{'hk':'<a>','id':'a','at':'2025-03-02','op':'U','diff':'<A>','title':'A'}"));

        assertThat(cases()).containsExactly("1|<a+z1>|true", "2|<a+z1>|false");
    }
}
