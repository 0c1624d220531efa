package org.nifitpcdi.dimension;

import static org.assertj.core.api.Assertions.assertThat;
import static org.nifitpcdi.testing.ProcessorFixture.json;
import static org.nifitpcdi.testing.ProcessorFixture.records;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.nifi.avro.AvroReader;
import org.apache.nifi.avro.AvroRecordSetWriter;
import org.apache.nifi.json.JsonTreeReader;
import org.apache.nifi.util.MockFlowFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.nifitpcdi.format.DelimitedReader;
import org.nifitpcdi.load.PutBulkDatabaseRecord;
import org.nifitpcdi.testing.ProcessorFixture;
import org.nifitpcdi.testing.QueryResults;
import org.nifitpcdi.testing.TestSchema;
import org.nifitpcdi.testing.Vendor;

@ParameterizedClass
@EnumSource(Vendor.class)
class LookupDimensionTest {
    private final TestSchema schema;
    private final ProcessorFixture lookup;

    LookupDimensionTest(Vendor vendor) {
        schema = new TestSchema(
                vendor,
                "CREATE TABLE customer (sk bigint, id int, rate numeric(6,2), valid_from date, valid_to date)",
                """
                INSERT INTO customer VALUES (1, 7, 1.5, '2025-03-01', '2025-03-05'), (2, 7, 2.5, '2025-03-05', NULL),
                    (3, 8, NULL, '2025-03-01', '2025-03-02')""",
                "CREATE TABLE calendar (day_sk int, day date)",
                "INSERT INTO calendar VALUES (41, '2025-03-09')");
        lookup = new ProcessorFixture(new LookupDimension(), schema)
                .with("customer.table", "customer")
                .with("customer.keys", "who=id")
                .with("customer.outputs", "sk");
    }

    private ProcessorFixture withCalendar() {
        return lookup.with("day.table", "calendar")
                .with("day.keys", "at=day")
                .with("day.outputs", "day_sk")
                .with("day.validity", "none");
    }

    @Test
    void takesTheCurrentVersionAndSeesLaterCommits() {
        assertThat(records(lookup.succeed("WHO", "7"))).containsExactly("{WHO:7,sk:2}");

        schema.execute("UPDATE customer SET sk = 20 WHERE sk = 2");

        assertThat(records(lookup.succeed("who", "7"))).containsExactly("{who:7,sk:20}");
    }

    @Test
    void versionIncludesItsStartAndNotItsEnd() {
        lookup.with("customer.time", "at").with("Miss Strategy", "null");

        MockFlowFile out = lookup.succeed(
                "who,at",
                "7,2025-02-28",
                "7,2025-03-01",
                "7,2025-03-04 23:59:59.999999",
                "7,2025-03-05",
                "8,2025-03-02");

        assertThat(records(out))
                .map(record -> record.replaceAll(".*sk:|}", ""))
                .containsExactly("null", "1", "1", "2", "null");
    }

    @Test
    void openEndMarksTheCurrentVersion() {
        schema.execute("UPDATE customer SET valid_to = '9999-12-31' WHERE valid_to IS NULL");
        assertThat(lookup.with("Miss Strategy", "unknown").failure("who", "7")).contains("set Open End");

        assertThat(records(lookup.with("Open End", "9999-12-31").succeed("who", "7")))
                .containsExactly("{who:7,sk:2}");
    }

    @Test
    void missFailsTheFlowFileByDefault() {
        assertThat(lookup.failure("who", "7", "9")).startsWith("Line 3: field [who]: value [9] is not in [");
    }

    @Test
    void missesAndMisfitsAreRejectedOnRequest() {
        MockFlowFile out = lookup.rejecting().succeed("who,n", "9,a", "7,b", "8,c", "x,d", ",e");

        assertThat(records(out)).containsExactly("{who:7,n:b,sk:2}");
        out.assertAttributeEquals("record.count", "1");
        out.assertAttributeEquals("records.rejected", "4");
        assertThat(lookup.rejected())
                .satisfiesExactly(
                        one -> assertThat(one).contains("n:a", "Line 2", "is not in"),
                        one -> assertThat(one).contains("n:c", "Line 4", "no current version"),
                        one -> assertThat(one).contains("n:d", "Line 5", "not a number"),
                        one -> assertThat(one).contains("n:e", "Line 6", "holds a null"));
    }

    @Test
    void optionalReferenceMayBeNullButMayNotMiss() {
        lookup.with("Null Key Strategy", "null").with("customer.time", "at");

        assertThat(records(lookup.succeed("who,at,n", ",,a"))).containsExactly("{who:null,at:null,n:a,sk:null}");
        assertThat(lookup.failure("who,at", "9,2025-03-01")).contains("is not in");
    }

    @Test
    void ambiguousKeyIsBadEvenWhereAMissIsNot() {
        schema.execute("INSERT INTO customer VALUES (4, 7, NULL, '2025-03-06', NULL)");

        assertThat(lookup.with("Miss Strategy", "null").failure("who", "7")).contains("valid at the same time");
    }

    @Test
    void dateKeyIsFoundOnTheDayThatClocksChange() {
        String typed = json("{'type':'record','name':'r','fields':[{'name':'who','type':'int'},"
                + "{'name':'at','type':{'type':'int','logicalType':'date'}}]}");
        withCalendar()
                .with("Miss Strategy", "null")
                .service(
                        "Record Reader",
                        new JsonTreeReader(),
                        Map.of(
                                "schema-access-strategy",
                                "schema-text-property",
                                "schema-text",
                                typed,
                                "Date Format",
                                "yyyy-MM-dd"));

        MockFlowFile out = lookup.succeed(json("{'who':7,'at':'2025-03-09'}", "{'who':7,'at':'2025-03-10'}"));

        assertThat(records(out))
                .map(record -> record.replaceAll(".*day_sk:|}", ""))
                .containsExactly("41", "null");
    }

    @Test
    void typedTimeOfOurReaderIsReadInTheGivenZoneAndNotInThatOfTheJvm() {
        schema.execute(
                "ALTER TABLE customer ADD since {instant}, ADD until {instant}; UPDATE customer SET since = valid_from, until = valid_to");
        lookup.with("customer.validity", "since, until");
        String typed = json("{'type':'record','name':'r','fields':[{'name':'who','type':'int'},"
                + "{'name':'at','type':{'type':'long','logicalType':'timestamp-micros'}}]}");
        lookup.with("customer.time", "at")
                .service(
                        "Record Reader",
                        new DelimitedReader(),
                        Map.of("Schema Access Strategy", "schema-text-property", "Schema Text", typed));

        assertThat(records(lookup.succeed("7,2025-03-04 23:00:00")))
                .singleElement()
                .asString()
                .endsWith("sk:1}");
    }

    @Test
    void queryResultsPassThroughSeveralDimensionsIntoAFactTable() throws Exception {
        schema.execute(
                "CREATE TABLE fact (who int, at date, price numeric(6,2), sk int, rate numeric(6,2), since date, day_sk int)");
        withCalendar()
                .with("customer.outputs", "sk, rate, since=valid_from")
                .with("customer.time", "at")
                .reading(new AvroReader())
                .service("Record Writer", new AvroRecordSetWriter(), Map.of());
        byte[] facts = QueryResults.avro(
                List.of("who long", "at string", "price string"), new Object[] {7L, "2025-03-09", "0.10"});

        MockFlowFile out = lookup.run(facts, Map.of(), "success");
        new ProcessorFixture(new PutBulkDatabaseRecord(), schema)
                .with("Table Name", "fact")
                .reading(new AvroReader())
                .run(out.toByteArray(), Map.of(), "success");

        assertThat(schema.rows("SELECT * FROM fact")).containsExactly("7|2025-03-09|0.10|2|2.50|2025-03-05|41");
    }

    @Test
    void dateOutputDoesNotDependOnTheZoneOfTheJvm() {
        lookup.with("customer.outputs", "valid_from");

        assertThat(records(lookup.succeed("who", "7"))).containsExactly("{who:7,valid_from:2025-03-05}");
    }

    @Test
    void recordsKeepTheirOrderAcrossBatches() {
        schema.execute(
                "INSERT INTO customer (sk, id, valid_from) WITH RECURSIVE s (n) AS (SELECT 100 UNION ALL SELECT n + 1 FROM s WHERE n < 15099) SELECT -n, n, '2025-03-01' FROM s");
        List<Integer> keys =
                IntStream.range(0, 25_000).mapToObj(i -> 100 + i * 7 % 15_000).toList();

        MockFlowFile out =
                lookup.succeed("who", keys.stream().map(String::valueOf).collect(Collectors.joining("\n")));

        assertThat(records(out))
                .isEqualTo(keys.stream()
                        .map(key -> "{who:" + key + ",sk:-" + key + "}")
                        .toList());
    }

    @Test
    void textKeyIsFoundOnlyInItsExactSpelling() {
        schema.execute("CREATE TABLE code (sk int, id {key text}); INSERT INTO code VALUES (1, 'e'), (2, 'E')");
        lookup.with("customer.table", "code").with("customer.validity", "none").with("Miss Strategy", "null");

        assertThat(records(lookup.succeed("who", "e", "E", "é")))
                .containsExactly("{who:e,sk:1}", "{who:E,sk:2}", "{who:é,sk:null}");
    }

    @Test
    void verificationGivesTheSqlForAMissingIndex() {
        assertThat(lookup.verify().getLast()).contains("SUCCESSFUL", "no index", " INDEX ");
    }

    @Test
    void flowFileWithoutRecordsSucceeds() {
        lookup.succeed("").assertAttributeEquals("record.count", "0");
    }

    @Test
    void mistakesInTheLookupsAreNamed() {
        assertThat(lookup.failure("other", "7")).contains("no field [who]");
        assertThat(lookup.with("customer.outputs", "gone").verify().getLast()).contains("FAILED", "[gone]");
        lookup.with("customer.output", "sk").runner.assertNotValid();
    }
}
