package org.nifitpcdi.join;

import static org.assertj.core.api.Assertions.assertThat;
import static org.nifitpcdi.join.Role.ENRICHMENT;
import static org.nifitpcdi.join.Role.ORIGINAL;

import java.sql.Timestamp;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.nifi.avro.AvroReader;
import org.apache.nifi.json.JsonRecordSetWriter;
import org.apache.nifi.json.JsonTreeReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.nifitpcdi.format.DelimitedReader;

class JoinedRecordsTest {
    private static final String DATE = "{'type':'int','logicalType':'date'}";
    private static final String TIMESTAMP = "{'type':'long','logicalType':'timestamp-micros'}";

    private final JoinFixture join = new JoinFixture("id");

    @Test
    void aKeyOfOneNameIsWrittenOnceAndFilledFromEitherSide() {
        assertThat(join.with("Join Type", "full").recordsBothWays("{'id':1,'a':'x'}", "{'ID':2,'b':'y'}"))
                .containsExactly("{id:1,a:x,b:null}", "{id:2,a:null,b:y}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"prefix", "drop"})
    void aFullJoinKeepsKeysOfDifferentTypesApart(String clashes) {
        assertThat(join.with("Join Type", "full")
                        .with("Name Clash Strategy", clashes)
                        .records("{'id':1}", "{'id':1.5}"))
                .containsExactly("{id:1,enrichment_id:null}", "{id:null,enrichment_id:1.5}");
    }

    @Test
    void aClashingNameIsPrefixedDroppedOrRefused() {
        String original = "{'id':1,'name':'x'}";
        String enrichment = "{'id':1,'Name':'y'}";

        assertThat(join.records(original, enrichment)).containsExactly("{id:1,name:x,enrichment_Name:y}");
        assertThat(join.failure("{'id':1,'Name':'x','enrichment_Name':'z'}", enrichment))
                .contains("Two output fields are named [enrichment_Name]");
        assertThat(join.with("Name Clash Strategy", "drop").records(original, enrichment))
                .containsExactly("{id:1,name:x}");
        assertThat(join.with("Name Clash Strategy", "fail").failure(original, enrichment))
                .contains("Both sides have a field [Name]");
    }

    @Test
    void outputFieldsAreChosenOrderedAndRenamed() {
        join.with("Output Fields", "city, theirs=enrichment.name, original.*, again=ID");

        assertThat(join.recordsBothWays("{'id':1,'name':'x'}", "{'id':1,'name':'y','CITY':'z','other':0}"))
                .containsExactly("{city:z,theirs:y,id:1,name:x,again:1}");
    }

    @Test
    void aFieldThatIsUnknownOrAmbiguousFailsTheBatch() {
        String record = "{'id':1,'name':'x'}";

        assertThat(join.failure(record, "{'key':1}"))
                .isEqualTo("Cannot join batch [7]: The enrichment records have no field [id]; their fields are [key]");
        assertThat(join.with("Output Fields", "name").failure(record, record))
                .contains("Both sides have a field [name]");
        assertThat(join.with("Output Fields", "nme").failure(record, record))
                .contains("Neither side has a field [nme]");
        assertThat(join.with("Output Fields", "${unset}").failure(record, record))
                .contains("[Output Fields] is empty");
        assertThat(join.with("Output Fields", "enrichment.name")
                        .with("Join Type", "semi")
                        .failure(record, record))
                .contains("only original fields");
    }

    @Test
    void halfAKeyPairIsInvalid() {
        join.with("Join Keys", "a=").runner.assertNotValid();
        join.with("Join Keys", ",").runner.assertNotValid();
        join.with("Join Keys", "${keys}").runner.assertValid();
    }

    @Test
    void textMatchesANumberByValueButOtherTextExactly() {
        join.reading(ORIGINAL, new DelimitedReader(), Map.of()).with("Join Type", "inner");

        assertThat(join.recordsBothWays("id\n007\n7.0\n8", "{'id':7}")).containsExactly("{id:007}", "{id:7.0}");
        assertThat(join.recordsBothWays("id\n007\n7", "{'id':'7'}")).containsExactly("{id:7}");
        assertThat(join.failure("id\n7\nseven", "{'id':7}"))
                .endsWith("Line 3 of the original: field [id]: value [seven] is not a number");
    }

    @Test
    void largeWholeNumbersAreNotComparedAsDoubles() {
        join.typed(ORIGINAL, "id:'long'").typed(ENRICHMENT, "id:'string'").with("Join Type", "semi");

        assertThat(join.recordsBothWays(
                        "{'id':9007199254740993}{'id':9007199254740992}", "{'id':'9007199254740992.0'}"))
                .containsExactly("{id:9007199254740992}");
    }

    @Test
    void datesAndTimesMatchAcrossTypesAndReaders() {
        join.with("Join Type", "semi").with("Output Fields", "n");
        String texts =
                "{'id':'2025-03-01','n':1}{'id':'2025-03-01T01:00:00+01:00','n':2}{'id':'2025-03-01 05:00:00','n':3}";

        join.typed(ORIGINAL, "id:'string'", "n:'int'")
                .reading(ENRICHMENT, new DelimitedReader(), delimited("id:" + DATE));
        assertThat(join.recordsBothWays(texts, "id\n2025-03-01")).containsExactly("{n:1}", "{n:2}");

        join.typed(ENRICHMENT, "id:" + TIMESTAMP);
        assertThat(join.recordsBothWays(texts, "{'id':1740787200000}")).containsExactly("{n:2}");
    }

    @Test
    void theTwoInstantsOfARepeatedHourStayApart() throws Exception {
        Instant first = Instant.parse("2025-11-02T05:30:00Z");

        for (Instant instant : List.of(first, first.plusSeconds(3_600))) {
            assertThat(KeyType.SQL_MOMENT.canonical(Timestamp.from(instant), ZoneOffset.UTC))
                    .isEqualTo(instant);
        }
    }

    @Test
    void keysThatCannotBeComparedFailTheBatch() {
        assertThat(join.failure("{'id':1}", "{'id':true}"))
                .contains("of type INT with the enrichment's field [id] of type BOOLEAN");
        assertThat(join.failure("{'id':1}", "{'id':{'a':1}}")).contains("Field [id] cannot be a key");
    }

    @Test
    void aRepeatedEnrichmentKeyFailsIfKeysMustBeUniqueButNullsDoNot() {
        join.with("Require Unique Enrichment Keys", "true");

        assertThat(join.recordsBothWays("{'id':1}", "{'id':null}{'id':1}{'id':null}"))
                .hasSize(1);
        for (String memory : List.of("64 MB", "1 B")) {
            assertThat(join.with("Memory Limit", memory).failure("{'id':1}", "{'id':5}{'id':1}{'id':5}"))
                    .endsWith("Records 1 and 3 of the enrichment have the same key [5]");
        }
    }

    @Test
    void oneKeyMayHaveMoreRecordsThanMemoryHolds() {
        String enrichment = IntStream.range(0, 5_000)
                .mapToObj(n -> "{'id':1,'n':" + n + "}")
                .collect(Collectors.joining());

        assertThat(join.recordsBothWays("{'id':1,'side':'a'}{'id':1,'side':'b'}", enrichment))
                .isEqualTo(IntStream.range(0, 10_000)
                        .mapToObj(n -> "{id:1,side:" + (n < 5_000 ? "a" : "b") + ",n:" + n % 5_000 + "}")
                        .toList());
    }

    @Test
    void nestedValuesPassUnchanged() {
        String nested = "'list':[1,null,3],'inner':{'a':{'b':['x']},'c':0.25},'items':[{'p':1},{'q':null}]";

        assertThat(join.recordsBothWays("{'id':1," + nested + "}", "{'id':1,'more':{'z':[true]}}"))
                .singleElement()
                .asString()
                .contains("list:[1,null,3],inner:{a:{b:[x]},c:0.25},items:[{p:1", "more:{z:[true]}");
    }

    @Test
    void typedValuesOfOurReaderReachAStockWriterExactly() {
        join.reading(
                ORIGINAL,
                new DelimitedReader(),
                delimited(
                        "id:'int'",
                        "day:" + DATE,
                        "at:" + TIMESTAMP,
                        "sum:{'type':'bytes','logicalType':'decimal','precision':30,'scale':2}"));
        join.processor.service(
                "Record Writer",
                new JsonRecordSetWriter(),
                Map.of(
                        "output-grouping",
                        "output-oneline",
                        "Date Format",
                        "yyyy-MM-dd",
                        "Timestamp Format",
                        "yyyy-MM-dd HH:mm:ss.SSSSSS"));

        assertThat(join.recordsBothWays(
                        "id,day,at,sum\n1,2025-03-01,2025-03-01 14:30:00.123456,12345678901234567890.10", "{'id':1}"))
                .containsExactly("{id:1,day:2025-03-01,at:2025-03-01 14:30:00.123456,sum:12345678901234567890.10}");
    }

    @Test
    void aFieldsDefaultDoesNotStandInForAMissingMatch() {
        join.typed(ENRICHMENT, "id:'int'", "rank:'int','default':5");

        assertThat(join.records("{'id':1}{'id':2}", "{'id':1}")).containsExactly("{id:1,rank:5}", "{id:2,rank:null}");
    }

    @Test
    void anEmptyHalfWithASchemaKeepsItsFields() {
        join.typed(ORIGINAL, "id:'int'", "a:'int'")
                .typed(ENRICHMENT, "id:'int'", "b:'int'")
                .with("Join Type", "full");

        assertThat(join.records("{'id':1,'a':2}", "")).containsExactly("{id:1,a:2,b:null}");
        assertThat(join.records("", "{'id':1,'b':2}")).containsExactly("{id:1,a:null,b:2}");
        join.joined("", "").assertAttributeEquals("record.count", "0");
    }

    @Test
    void anEmptyHalfWithoutASchemaGivesOnlyTheFieldsThatAreAskedFor() {
        assertThat(join.records("{'id':1}", "[]")).containsExactly("{id:1}");
        assertThat(join.records("[]", "{'id':1}")).isEmpty();

        join.reading(ENRICHMENT, new AvroReader(), Map.of()).with("Output Fields", "id, city, enrichment.zip");
        assertThat(join.records("{'id':1}", "")).containsExactly("{id:1,city:null,zip:null}");
        assertThat(join.failure("{'id':1}", "no Avro")).contains("Cannot read the enrichment");
    }

    @Test
    void aHalfThatBreaksOffLeavesNoOutput() {
        join.typed(ORIGINAL, "id:'int'");

        assertThat(join.failure("{'id':1}{'id':", "{'id':1}")).contains("Cannot read the original");
    }

    @Test
    void verificationChecksDeclaredSchemas() {
        assertThat(join.processor.verify()).singleElement().asString().startsWith("SKIPPED");
        for (Role half : Role.values()) {
            join.reading(
                    half,
                    new JsonTreeReader(),
                    Map.of(
                            "schema-access-strategy",
                            "schema-text-property",
                            "schema-text",
                            JoinFixture.schema("id:'int'", "a:'int'")));
        }

        assertThat(join.processor.verify())
                .containsExactly("SUCCESSFUL: The output has the fields [id, a, enrichment_a]");
        assertThat(join.with("Join Keys", "b").processor.verify())
                .singleElement()
                .asString()
                .startsWith("FAILED");
    }

    private static Map<String, String> delimited(String... fields) {
        return Map.of(
                "Schema Access Strategy",
                "schema-text-property",
                "Schema Text",
                JoinFixture.schema(fields),
                "Treat First Line as Header",
                "true");
    }
}
