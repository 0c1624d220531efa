package org.nifitpcdi.dimension;

import static org.assertj.core.api.Assertions.assertThat;
import static org.nifitpcdi.testing.ProcessorFixture.counts;
import static org.nifitpcdi.testing.ProcessorFixture.json;

import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.nifi.avro.AvroReader;
import org.apache.nifi.util.MockFlowFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.nifitpcdi.testing.QueryResults;

class PutSlowlyChangingDimensionTest extends DimensionContract {
    @Test
    void nullOrAbsentKeepsAValueAndOnlyClearingRemovesIt() {
        loader.readingJson().with("Cleared Columns Field", "cleared");

        loader.succeed(json("{'id':'k','at':'2025-03-01','city':'Oslo','tier':'A'}"));
        loader.succeed(json("{'id':'k','at':'2025-03-02','city':'Bergen','tier':null}"));
        loader.succeed(json("{'id':'k','at':'2025-03-03','city':'Bodo'}"));
        loader.succeed(json("{'id':'k','at':'2025-03-04','cleared':['TIER']}"));

        assertThat(history()).containsExactly("k 1-2|Oslo|A", "k 2-3|Bergen|A", "k 3-4|Bodo|A", "k 4-|Bodo|null");
    }

    @Test
    void nullOverwritesOnRequestWhileAbsentStillKeeps() {
        loader.readingJson().with("Null Values", "overwrite");

        loader.succeed(json(
                "{'id':'k','at':'2025-03-01','city':'Oslo','tier':'A'}", "{'id':'k','at':'2025-03-02','city':null}"));

        assertThat(history()).containsExactly("k 1-2|Oslo|A", "k 2-|null|A");
    }

    @Test
    void emptyTextIsAValue() {
        load("k,1,Oslo,A", "k,2,\"\",");

        assertThat(history()).containsExactly("k 1-2|Oslo|A", "k 2-||A");
    }

    @Test
    void severalChangesOfOneKeyInALoadLeaveOneCurrentRow() {
        schema.execute("ALTER TABLE dim ADD is_current char(1)");
        loader.with("Current Flag Column", "is_current");

        load("k,3,red,", "k,1,red,", "k,2,blue,");
        assertThat(history("city, is_current")).containsExactly("k 1-2|red|N", "k 2-3|blue|N", "k 3-|red|Y");

        load("k,4,green,");
        assertThat(history("is_current")).endsWith("k 3-4|N", "k 4-|Y");
    }

    @ParameterizedTest
    @ValueSource(strings = {"012", "021", "102", "120", "201", "210"})
    void lateChangeFlowsForwardUntilAVersionThatSuppliedTheColumn(String order) {
        List<String> silent = List.of("a,1,Rome,A", "a,5,,B", "a,3,Pisa,");
        List<String> outright = List.of("b,1,Rome,A", "b,5,Rome,B", "b,3,Pisa,");

        order.chars().forEach(digit -> load(silent.get(digit - '0'), outright.get(digit - '0')));

        assertThat(history())
                .containsExactly(
                        "a 1-3|Rome|A", "a 3-5|Pisa|A", "a 5-|Pisa|B", "b 1-3|Rome|A", "b 3-5|Pisa|A", "b 5-|Rome|B");
    }

    @Test
    void unchangedRecordMakesNoVersionYetEndsALateChange() {
        load("k,1,A,");
        assertThat(counts(load("k,5,A,"))).isEqualTo("1 in: 0 loaded, 1 unchanged, 0 rejected");
        assertThat(history("city")).containsExactly("k 1-|A");

        load("k,3,B,");

        assertThat(history("city")).containsExactly("k 1-3|A", "k 3-5|B", "k 5-|A");
    }

    @Test
    void concurrentLoadsGiveTheHistoryOfOneOrderlyLoad() {
        loader.atOnce(csv("k,1,x,"), csv("k,1,x,"), csv("k,1,x,"), csv("k,1,x,"));
        assertThat(history("city")).containsExactly("k 1-|x");

        loader.atOnce(csv("k,2,y,"), csv("k,3,z,"), csv("k,5,y,"), csv("k,4,x,"));
        assertThat(history("city")).containsExactly("k 1-2|x", "k 2-3|y", "k 3-4|z", "k 4-5|x", "k 5-|y");
    }

    @Test
    void caseAccentsAndBlanksMakeAChangeAndAnotherKey() {
        loader.runner.removeProperty("Surrogate Key Column");
        schema.execute("ALTER TABLE dim DROP sk");
        load("e,1,mcdonald,", "E,1,x,", "é,1,x,", "\"e \",1,x,");

        load("e,2,McDonald,", "e,3,\"McDonald \",", "E,2,x,");

        assertThat(history("city"))
                .containsExactly("E 1-|x", "e 1-2|mcdonald", "e 2-3|McDonald", "e 3-|McDonald ", "e  1-|x", "é 1-|x");
    }

    @Test
    void keyThatAUniqueIndexTakesForAnotherIsBadAndNotMerged() {
        schema.execute("CREATE UNIQUE INDEX loose ON dim (" + vendor.pick("lower(id)", "id") + ", valid_from)");
        load("k,1,Oslo,");

        assertThat(loader.failure(csv("K,1,Bodo,"))).startsWith("Line 2: ").contains("loose");
        assertThat(history("city")).containsExactly("k 1-|Oslo");
    }

    @Test
    void longKeysThatDifferOnlyAtTheirEndHaveTheirOwnHistories() {
        schema.execute("ALTER TABLE dim DROP id, ADD id text");
        String stem = "k".repeat(4_000);
        load(stem + "a,1,A,", stem + "a,5,A,", stem + "b,1,A,");

        load(stem + "a,3,B,", stem + "b,3,B,");

        assertThat(history("city"))
                .map(row -> row.replace(stem, ""))
                .containsExactly("a 1-3|A", "a 3-5|B", "a 5-|A", "b 1-3|A", "b 3-|B");
    }

    @Test
    void uniqueIndexOnCurrentRowsNeverSeesTwo() {
        schema.execute("CREATE UNIQUE INDEX one_current ON dim ((CASE WHEN valid_to IS NULL THEN id END))");
        load("k,1,a,");

        load("k,3,c,", "k,2,b,");

        assertThat(history("city")).containsExactly("k 1-2|a", "k 2-3|b", "k 3-|c");
    }

    @Test
    void duplicatesFoldAndTheLaterArrivalWinsATie() {
        assertThat(counts(load("a,1,m,", "a,1,m,"))).isEqualTo("2 in: 1 loaded, 1 unchanged, 0 rejected");
        load("b,1,m,", "b,1,n,");
        load("b,2,o,");
        load("b,2,p,");

        assertThat(history("city")).containsExactly("a 1-|m", "b 1-2|n", "b 2-|p");
    }

    @Test
    void addedColumnIsFilledFromItsFirstChange() {
        String[] change = {"id,at,city,fax", "k,2025-03-02,Oslo,12"};
        load("k,1,Oslo,");
        assertThat(loader.failure(change)).contains("Field [fax] has no column");
        schema.execute("ALTER TABLE dim DROP tier, ADD fax int");

        loader.succeed(change);

        assertThat(history("city, fax")).containsExactly("k 1-2|Oslo|null", "k 2-|Oslo|12");
    }

    @Test
    void unchangedRecordMakesAVersionOnRequestButOnlyOneADay() {
        loader.with("Unchanged Records", "version");

        load("k,1,A,", "k,2,A,");
        assertThat(counts(load("k,2,A,", "k,3,,"))).isEqualTo("2 in: 2 loaded, 0 unchanged, 0 rejected");

        assertThat(history("city, sk")).containsExactly("k 1-2|A|1", "k 2-3|A|2", "k 3-|A|3");
    }

    @Test
    void untrackedColumnIsStoredButMakesNoVersion() {
        loader.with("Untracked Columns", "tier");

        load("k,1,Oslo,batch1");
        assertThat(counts(load("k,2,Oslo,batch2"))).isEqualTo("1 in: 0 loaded, 1 unchanged, 0 rejected");
        load("k,3,Bodo,batch3");

        assertThat(history()).containsExactly("k 1-3|Oslo|batch1", "k 3-|Bodo|batch3");
    }

    @Test
    void identityAndDefaultsComeFromTheDatabase() {
        schema.execute(
                "ALTER TABLE dim ALTER tier SET DEFAULT 'basic', ADD loud text GENERATED ALWAYS AS (upper(city)) STORED;"
                        + vendor.pick(
                                "ALTER TABLE dim ALTER sk ADD GENERATED ALWAYS AS IDENTITY (START 100)",
                                "ALTER TABLE dim MODIFY sk bigint unsigned AUTO_INCREMENT, AUTO_INCREMENT = 100"));

        load("k,1,Oslo,");
        load("k,2,Bodo,");

        assertThat(history("sk, tier, loud")).containsExactly("k 1-2|100|basic|OSLO", "k 2-|101|basic|BODO");
    }

    @Test
    void versionsOfAnotherToolCountAsWholeImages() {
        schema.execute("""
                INSERT INTO dim VALUES (7, 'k', 'Rome', 'A', '2025-03-01', '2025-03-05'),
                    (9, 'k', 'Rome', 'B', '2025-03-05', '9999-12-31'),
                    (3, 'left', 'Oslo', 'A', '2025-03-01', '2025-03-02')""");
        assertThat(loader.failure(csv("k,3,Pisa,"))).contains("set Open End");

        loader.with("Open End", "9999-12-31");
        load("k,3,Pisa,", "k,7,Bari,", "left,4,Bodo,");

        assertThat(history("sk, city, tier"))
                .containsExactly(
                        "k 1-3|7|Rome|A",
                        "k 3-5|10|Pisa|A",
                        "k 5-7|9|Rome|B",
                        "k 7-31|11|Bari|B",
                        "left 1-2|3|Oslo|A",
                        "left 4-31|12|Bodo|null");
    }

    @Test
    void keyWithOverlappingVersionsIsRejectedAndLeftAlone() {
        schema.execute("INSERT INTO dim VALUES (1, 'k', 'a', NULL, '2025-03-01', '2025-03-05'),"
                + "(2, 'k', 'b', NULL, '2025-03-03', NULL)");
        loader.rejecting();

        load("k,4,c,", "other,1,d,");

        assertThat(loader.rejected()).singleElement().asString().contains("Line 2", "overlap");
        assertThat(history("city")).containsExactly("k 1-5|a", "k 3-|b", "other 1-|d");
    }

    @Test
    void updateThatOvertookItsInsertIsBadUnlessBothShareALoad() {
        requireCity();
        assertThat(loader.failure(csv("a,1,Oslo,", "k,2,,B")))
                .startsWith("Line 3: ")
                .contains("city");
        assertThat(history()).isEmpty();
        loader.rejecting();

        MockFlowFile load = load("a,2,,B", "k,2,,B", "a,1,Oslo,A", "k,3,Bodo,");

        assertThat(counts(load)).isEqualTo("4 in: 3 loaded, 0 unchanged, 1 rejected");
        assertThat(loader.rejected()).singleElement().asString().contains("Line 3: ");
        assertThat(history()).containsExactly("a 1-2|Oslo|A", "a 2-|Oslo|B", "k 3-|Bodo|null");
    }

    @Test
    void recordWithoutKeyOrTimeOrWithAWrongClearingIsRejected() {
        loader.rejecting().with("Cleared Columns Field", "cleared");

        loader.succeed(
                "id,at,city,cleared",
                ",2025-03-01,a,",
                "k,,b,",
                "k,2025-03-01,c,city",
                "k,2025-03-01,d,id",
                "k,2025-03-01,e,tier");

        assertThat(history("city")).containsExactly("k 1-|e");
        assertThat(loader.rejected())
                .satisfiesExactly(
                        one -> assertThat(one).contains("field [id]", "is null"),
                        one -> assertThat(one).contains("field [at]", "is null"),
                        one -> assertThat(one).contains("also listed as cleared"),
                        one -> assertThat(one).contains("[id] is not a column that can be cleared"));
    }

    @Test
    void replayOfALoadWithoutEffectiveTimeChangesNothing() {
        schema.execute(
                "ALTER TABLE dim DROP valid_from, DROP valid_to, ADD valid_from {instant}, ADD valid_to {instant}");
        loader.runner.removeProperty("Effective Time Field");
        loader.with("Load Id", "first").succeed("id,city", "k,Oslo");
        loader.with("Load Id", "second").succeed("id,city", "k,Bodo");

        loader.with("Load Id", "first").succeed("id,city", "k,Oslo");

        assertThat(schema.rows("SELECT city, count(valid_to) FROM dim GROUP BY city, valid_from ORDER BY valid_from"))
                .containsExactly("Oslo|1", "Bodo|0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"TRUNCATE dim", "DELETE FROM dim WHERE id = 'k'"})
    void removedRowsTakeTheirChangeLogWithThem(String removal) {
        load("other,1,x,", "k,5,Rome,");
        schema.execute(removal);

        load("k,1,Pisa,");
        load("k,3,Bari,");

        assertThat(history("city")).startsWith("k 1-3|Pisa", "k 3-|Bari");
    }

    @Test
    void queryResultsLoadIntoACompositeKeyWithoutSurrogate() throws Exception {
        schema.execute("ALTER TABLE dim DROP sk, DROP tier, ADD region numeric(4,1), ADD rate numeric(6,2)");
        loader.runner.removeProperty("Surrogate Key Column");
        loader.reading(new AvroReader()).with("Natural Key Columns", "region, id");
        List<String> fields = List.of("id string", "region string", "at string", "rate string");
        String id = "a|\"{\\,";

        for (Object[] row : new Object[][] {
            {id, "1", "2025-03-01 09:00:00.0", "12.5"},
            {id, "1.0", "2025-03-02", "12.50"},
            {id, "1.00", "2025-03-03", "13"},
            {id, "2", "2025-03-04", null}
        }) {
            loader.run(QueryResults.avro(fields, row), Map.of(), "success");
        }

        assertThat(history("region, rate"))
                .containsExactly(id + " 1-3|1.0|12.50", id + " 3-|1.0|13.00", id + " 4-|2.0|null");
    }

    @Test
    void updateFarAheadOfItsInsertIsNotBad() {
        requireCity();
        String others = IntStream.range(0, 25_000).mapToObj(i -> i + ",1,x,").collect(Collectors.joining("\n"));

        MockFlowFile load = load("k,3,,B", others, "k,1,Oslo,A");

        assertThat(counts(load)).isEqualTo("25002 in: 25002 loaded, 0 unchanged, 0 rejected");
        assertThat(history()).hasSize(25_002).endsWith("k 1-3|Oslo|A", "k 3-|Oslo|B");
    }

    @Test
    void keyWithMoreChangesThanABatchHoldsKeepsThemAll() {
        schema.execute(
                "ALTER TABLE dim DROP valid_from, DROP valid_to, ADD valid_from {timestamp}, ADD valid_to {timestamp}");
        LocalDateTime start = LocalDateTime.of(2025, 3, 1, 0, 0);

        load(IntStream.range(0, 25_000)
                .map(i -> i * 7 % 25_000)
                .mapToObj(i -> "k," + start.plusSeconds(i / 3) + "," + i / 3 + (i == 0 ? ",A" : ","))
                .toArray(String[]::new));

        assertThat(schema.rows("SELECT count(*), count(DISTINCT city), count(valid_to), count(tier) FROM dim"))
                .containsExactly("8334|8334|8333|8334");
    }

    @ParameterizedTest
    @ValueSource(strings = {"012", "210", "120"})
    void changesInTheHourThatClocksRepeatKeepTheirOrder(String order) {
        schema.execute(
                "ALTER TABLE dim DROP valid_from, DROP valid_to, ADD valid_from {timestamp}, ADD valid_to {timestamp}");
        loader.with("Time Zone", "Europe/Oslo");
        List<String> changes =
                List.of("k,2025-10-26T00:45Z,first,", "k,2025-10-26T01:15Z,second,A", "k,2025-10-26T01:20Z,third,");

        order.chars().forEach(digit -> load(changes.get(digit - '0')));

        assertThat(schema.rows("SELECT valid_from, city, tier FROM dim ORDER BY 1"))
                .containsExactly("2025-10-26 02:45:00|first|null", "2025-10-26 02:59:59.999999|third|A");
    }

    @Test
    void lateChangeStopsAtADifferenceInARenamedColumn() {
        load("k,1,Rome,", "k,5,Oslo,");
        schema.execute("ALTER TABLE dim RENAME COLUMN city TO town");

        loader.succeed("id,at,town", "k,2025-03-03,Pisa");

        assertThat(history("town")).containsExactly("k 1-3|Rome", "k 3-5|Pisa", "k 5-|Oslo");
    }

    @Test
    void changesOfOneDayStayTogetherAtTheEndOfABatchAndBesideABadOne() {
        requireCity();
        loader.rejecting().with("Cleared Columns Field", "cleared");
        String others = IntStream.range(0, 9_999).mapToObj(i -> i + ",1,x,,").collect(Collectors.joining("\n"));

        loader.succeed(
                "id,at,city,tier,cleared",
                dated(
                        others,
                        "k,1 09:00:00,,A,",
                        "k,1 10:00:00,Oslo,,",
                        "m,1 09:00:00,,A,",
                        "m,1 10:00:00,Oslo,,",
                        "m,3,,,city"));

        assertThat(loader.rejected()).hasSize(1);
        assertThat(history()).endsWith("k 1-|Oslo|A", "m 1-|Oslo|A");
    }

    @Test
    void rejectedRecordCanBeSentAgain() {
        requireCity();
        loader.readingJson()
                .rejecting()
                .with("Add Columns", "true")
                .succeed(json("{'id':'k','at':'2025-03-02','tier':'B'}"));
        String rejected =
                loader.runner.getFlowFilesForRelationship("rejected").getFirst().getContent();
        loader.succeed(json("{'id':'k','at':'2025-03-01','city':'Oslo'}"));

        loader.succeed(rejected);

        assertThat(history()).containsExactly("k 1-2|Oslo|null", "k 2-|Oslo|B");
        assertThat(schema.rows("SELECT * FROM dim")).noneMatch(row -> row.contains("Record 1"));
    }

    @Test
    void loadIdDoesNotOutliveATableThatIsCreatedAgainWithASeedRow() throws InterruptedException {
        loader.with("Load Id", "file");
        load("a,1,x,", "b,1,x,");
        // MySQL has the time of creation to the second.
        Thread.sleep(vendor.pick(0, 1_100));
        schema.execute(vendor.pick(
                        "TRUNCATE dim",
                        "DROP TABLE dim; CREATE TABLE dim (sk bigint, id text, city text, tier text, valid_from date, valid_to date)")
                + "; INSERT INTO dim (sk) VALUES (-1)");

        load("a,1,x,", "b,1,x,").assertAttributeEquals("load.replayed", "false");

        schema.execute(vendor.pick("CLUSTER dim USING dim_pkey", "ALTER TABLE dim FORCE"));
        load("a,1,x,", "b,1,x,").assertAttributeEquals("load.replayed", "true");
    }

    @Test
    void changeLogKeepsItsDocumentedFormat() {
        loader.succeed("id,at,tier", "a|b\\,2025-03-01 12:00:00,A");

        assertThat(schema.rows("SELECT key_prefix, latest_at, page_number, entries FROM nifi_changes_v1"))
                .containsExactly("a\\|b\\\\|2025-03-01 12:00:00|1|1740830400000000 C 0 02 \n");
        assertThat(schema.rows("SELECT column_name, bit_number FROM nifi_change_columns_v1 ORDER BY 2"))
                .containsExactly("city|0", "tier|1");
    }
}
