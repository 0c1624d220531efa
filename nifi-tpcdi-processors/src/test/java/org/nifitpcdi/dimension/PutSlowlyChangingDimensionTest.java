package org.nifitpcdi.dimension;

import static org.assertj.core.api.Assertions.assertThat;
import static org.nifitpcdi.testing.ProcessorFixture.counts;
import static org.nifitpcdi.testing.ProcessorFixture.json;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.nifi.avro.AvroReader;
import org.apache.nifi.util.MockFlowFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.nifitpcdi.testing.ProcessorFixture;
import org.nifitpcdi.testing.QueryResults;
import org.nifitpcdi.testing.TestSchema;

class PutSlowlyChangingDimensionTest {
    private final TestSchema schema = new TestSchema(
            "CREATE TABLE dim (sk bigint PRIMARY KEY, id text, city text, tier text, valid_from date, valid_to date)",
            "CREATE UNIQUE INDEX ON dim (id) WHERE valid_to IS NULL");
    private final ProcessorFixture loader = new ProcessorFixture(new PutSlowlyChangingDimension(), schema)
            .with("Table Name", "dim")
            .with("Natural Key Columns", "id")
            .with("Surrogate Key Column", "sk")
            .with("Effective Time Field", "at");

    /** Loads changes of the form {@code id,day of March 2025,city,tier} as one FlowFile. */
    private MockFlowFile load(String... changes) {
        return loader.succeed(csv(changes));
    }

    private static String csv(String... changes) {
        return "id,at,city,tier\n" + String.join("\n", changes).replaceAll("(?m)^(\\w*),(\\d),", "$1,2025-03-0$2,");
    }

    private List<String> history() {
        return history("city, tier");
    }

    private List<String> history(String columns) {
        return schema.rows("SELECT concat(id, ' ', to_char(valid_from, 'FMDD'), '-', to_char(valid_to, 'FMDD')), "
                + columns + " FROM dim ORDER BY id, valid_from");
    }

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
        loader.runner.setThreadCount(4);

        atOnce("k,1,x,", "k,1,x,", "k,1,x,", "k,1,x,");
        assertThat(history("city")).containsExactly("k 1-|x");

        atOnce("k,2,y,", "k,3,z,", "k,5,y,", "k,4,x,");
        assertThat(history("city")).containsExactly("k 1-2|x", "k 2-3|y", "k 3-4|z", "k 4-5|x", "k 5-|y");
    }

    private void atOnce(String... changes) {
        loader.runner.clearTransferState();
        for (String change : changes) {
            loader.runner.enqueue(csv(change));
        }
        loader.runner.run(changes.length);
        loader.runner.assertAllFlowFilesTransferred("success", changes.length);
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
        schema.execute("ALTER TABLE dim ALTER sk ADD GENERATED ALWAYS AS IDENTITY (START 100),"
                + "ALTER tier SET DEFAULT 'basic', ADD loud text GENERATED ALWAYS AS (upper(city)) STORED");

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

        load("k,7,c,", "other,1,d,");

        assertThat(loader.rejected()).singleElement().asString().contains("Line 2", "overlap");
        assertThat(history("city")).containsExactly("k 1-5|a", "k 3-|b", "other 1-|d");
    }

    @Test
    void updateThatOvertookItsInsertIsBadUnlessBothShareALoad() {
        schema.execute("ALTER TABLE dim ALTER city SET NOT NULL");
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
        schema.execute("ALTER TABLE dim ALTER valid_from TYPE timestamptz, ALTER valid_to TYPE timestamptz");
        loader.runner.removeProperty("Effective Time Field");
        loader.with("Load Id", "first").succeed("id,city", "k,Oslo");
        loader.with("Load Id", "second").succeed("id,city", "k,Bodo");

        loader.with("Load Id", "first").succeed("id,city", "k,Oslo");

        assertThat(schema.rows("SELECT city, valid_to IS NULL FROM dim ORDER BY valid_from"))
                .containsExactly("Oslo|f", "Bodo|t");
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
        schema.execute("ALTER TABLE dim DROP sk, DROP tier, ADD region numeric(4,1), ADD rate numeric(6,2);"
                + "DROP INDEX dim_id_idx");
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
    void changesOfOneKeyMergeAcrossBatches() {
        String others = IntStream.range(0, 50_000).mapToObj(i -> i + ",1,x,").collect(Collectors.joining("\n"));

        MockFlowFile load = load("k,3,,B", others, "k,1,Oslo,A");

        assertThat(counts(load)).isEqualTo("50002 in: 50002 loaded, 0 unchanged, 0 rejected");
        assertThat(history()).hasSize(50_002).endsWith("k 1-3|Oslo|A", "k 3-|Oslo|B");
    }

    @Test
    void missingIndexIsAWarningGivenOnce() {
        load("k,1,a,");
        load("k,2,b,");

        assertThat(loader.runner.getLogger().getWarnMessages()).hasSize(1);
        assertThat(loader.verify().getLast()).contains("SUCCESSFUL", "no index on its natural key");
        schema.execute("CREATE INDEX ON dim (id, valid_from)");
        assertThat(loader.verify().getLast()).contains("SUCCESSFUL").doesNotContain("no index");
    }

    @Test
    void changeLogKeepsItsDocumentedFormat() {
        loader.succeed("id,at,tier", "a|b\\,2025-03-01 12:00:00,A");

        assertThat(
                        schema.rows(
                                "SELECT target, natural_key, effective_at, sequence_number, supplied FROM nifi_dimension_changes_v1"))
                .containsExactly("dim|a\\|b\\\\|2025-03-01 12:00:00|0|\\x02");
        assertThat(schema.rows("SELECT column_name, bit_number, get_bit(supplied, bit_number) "
                        + "FROM nifi_dimension_columns_v1, nifi_dimension_changes_v1 ORDER BY 2"))
                .containsExactly("city|0|0", "tier|1|1");
    }

    @Test
    void verificationChecksTheRolesAndLeavesNoTables() {
        assertThat(loader.verify()).hasSize(2).allMatch(step -> step.startsWith("SUCCESSFUL"));
        assertThat(schema.rows("SELECT tablename FROM pg_tables WHERE schemaname = current_schema"))
                .containsExactly("dim");
        assertThat(loader.with("Current Flag Column", "id").verify().getLast()).contains("FAILED", "two roles");
        assertThat(loader.with("Valid To Column", "city").verify().getLast()).contains("FAILED", "date or timestamp");
    }
}
