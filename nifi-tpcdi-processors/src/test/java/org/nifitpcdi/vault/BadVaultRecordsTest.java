package org.nifitpcdi.vault;

import static org.assertj.core.api.Assertions.assertThat;
import static org.nifitpcdi.testing.ProcessorFixture.counts;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.nifitpcdi.testing.ProcessorFixture;

class BadVaultRecordsTest extends VaultContract {
    @Test
    void aRecordWithoutAKeyFailsTheFlowFileOrIsRejected() {
        assertThat(loader.failure(csv("a,1,A", " ,1,B,z1")))
                .isEqualTo("Line 3: field [id]: is the business key of [hub_doc], and is empty");
        assertThat(sizes()).isEqualTo("0 0 0 0 0 0");

        loader.rejecting();
        assertThat(counts(load("a,1,A", ",1,B,z1"))).isEqualTo("2 in: 1 loaded, 0 unchanged, 1 rejected");
        assertThat(sizes()).isEqualTo("1 0 0 1 0 1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "00000000000000000000000000000000"})
    void aNullHashIsBadInEitherSpelling(String hash) {
        loader = bare().with("satellite.sat", "key: hk; hashdiff: diff");

        assertThat(loader.failure("hk,diff", hash + ",1"))
                .contains("field [hk]: is the hash key of [sat], and is empty");
    }

    @Test
    void aRecordThatOneTableRefusesLeavesNoRowInAny() {
        load("a,1,A");
        schema.execute("ALTER TABLE sat ADD CONSTRAINT no_x CHECK (title <> 'X')");
        String changes = csv("a,2,X,z1", "b,1,X,z2", "c,1,C,z2", "b,2,B", ",1,A");
        assertThat(loader.failure(csv("c,1,C", "b,1,X"))).contains("Line 3", "no_x");

        loader.rejecting();
        for (int replay = 0; replay < 2; replay++) {
            assertThat(counts(loadAs("one", changes))).isEqualTo("5 in: 2 loaded, 0 unchanged, 3 rejected");
            assertThat(loader.rejected())
                    .map(record -> record.replaceAll(".*(Line \\d).*", "$1"))
                    .containsExactly("Line 2", "Line 3", "Line 6");
            assertThat(schema.rows("SELECT link_hk FROM doc_case")).containsExactly("<c+z2>");
            assertThat(titles()).containsExactly("1|A", "2|B", "1|C");
            assertThat(sizes()).isEqualTo("3 1 1 3 1 3");
        }
    }

    @Test
    void aPartialImageIsBadAndBlanksNothing() {
        load("a,1,A");

        assertThat(loader.failure("hk,id,at,op,diff,case_hk,link_hk", "<a>,a,2025-03-02,U,x,,"))
                .contains("field [title] of [sat] is not among the fields");
        assertThat(loader.failure(csv("a,2,__debezium_unavailable_value"))).contains("field [title]", "placeholder");
        assertThat(titles()).containsExactly("1|A");
    }

    @Test
    void aFieldThatGoesIntoNoTableIsAnErrorUnlessItIsIgnored() {
        loader = bare().with("hub.hub", "key: hk; business key: id");

        assertThat(loader.failure("HK,Id,note", "h,a,x")).contains("Field [note] goes into no table");
        assertThat(counts(loader.with("Ignored Fields", "note").succeed("HK,Id,note", "h,a,x")))
                .contains("1 loaded");
    }

    @Test
    void aTimeThatAColumnWithoutAZoneCannotPutInOrderIsBad() {
        schema.execute(
                "CREATE TABLE sat (hk {key text}, diff text, load_date {timestamp}, record_source text, effective_from {timestamp})");
        loader = bare().with("Effective Time Field", "at")
                .with("Time Zone", "Europe/Oslo")
                .with("satellite.sat", "key: hk; hashdiff: diff");

        loader.succeed("hk,at,diff", "h,2025-10-26T00:40:00Z,A");
        assertThat(loader.failure("hk,at,diff", "h,2025-10-26T01:10:00Z,B"))
                .contains("is the second 2025-10-26T02:10 in Europe/Oslo");
    }

    @Test
    void aHashThatIsMissingBesideItsValuesOrReadAsANumberIsBad() {
        load("a,1,A,z1");
        schema.execute(vendor.pick("ALTER TABLE sat ALTER diff DROP NOT NULL", "ALTER TABLE sat MODIFY diff text"));
        String change = csv("a,2,B,z1");

        assertThat(loader.failure(change.replace("<B>", ""))).contains("field [diff]: is null");
        assertThat(loader.failure(change.replace("<z1>", "")))
                .contains("field [case_hk]: is the hash key of [hub_case]");
        assertThat(loader.readingJson().failure(ProcessorFixture.json("{'hk':12,'id':'a','at':'2025-03-02','op':'D'}")))
                .contains("give the reader a schema");
    }

    @Test
    void aMultiActiveSetThatTheDatabaseRefusesIsBadAsAWhole() {
        schema.execute(
                "CREATE TABLE phones (hk {key text}, diff text, kind {key text}, load_date {timestamp}, record_source text, PRIMARY KEY (hk, kind, load_date))");
        loader = bare().rejecting().with("multi-active.phones", "key: hk; hashdiff: diff; child key: kind");

        assertThat(counts(loader.succeed("hk,kind,diff", "h,work,1", "h,home,2", "g,home,1", "h,fax,3", "h,home,4")))
                .isEqualTo("5 in: 1 loaded, 0 unchanged, 4 rejected");
        assertThat(schema.rows("SELECT hk FROM phones")).containsExactly("g");
    }

    @Test
    void twoHashesForOneBusinessKeyInOneFlowFileFailIt() {
        loader = bare().with("hub.hub", "key: hk; business key: id");

        assertThat(loader.failure("hk,id", "h1,a", "h2,a"))
                .contains("Line 3: business key [a] has hash [h2]. Line 2 has it under [h1]");
    }

    @Test
    void aRequiredColumnThatNothingFillsFailsTheFlowFileRatherThanEachRecord() {
        schema.execute(
                "CREATE TABLE hub (hk {key text}, id text, tenant integer NOT NULL, load_date date, record_source text)");
        loader = bare().rejecting().with("hub.hub", "key: hk; business key: id");

        assertThat(loader.failure("hk,id", "h,a")).contains("Column [tenant]", "needs a value");
    }
}
