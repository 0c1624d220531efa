package org.nifitpcdi.vault;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.nifitpcdi.testing.ProcessorFixture.json;
import static org.nifitpcdi.testing.ProcessorFixture.records;

import java.math.BigDecimal;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.nifi.avro.AvroReader;
import org.apache.nifi.avro.AvroRecordSetWriter;
import org.apache.nifi.controller.ControllerService;
import org.apache.nifi.csv.CSVReader;
import org.apache.nifi.json.JsonTreeReader;
import org.apache.nifi.provenance.ProvenanceEventType;
import org.apache.nifi.util.MockFlowFile;
import org.apache.nifi.util.MockProcessContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nifitpcdi.format.DelimitedReader;
import org.nifitpcdi.parquet.DirectParquetReader;
import org.nifitpcdi.parquet.DirectParquetWriter;
import org.nifitpcdi.testing.ProcessorFixture;

class HashDataVaultRecordTest {
    private static final String AB1 = "2d2c4420621787b5e69542510dc6207d86e91e39479d1d34e07d49ee6c2850d7";
    private static final String SEVEN = "7902699be42c8a8e46fbbb4501726517e86b22c56a189f7625a6da49081b2451";
    private static final String LINK = "4a0a3427d9129e2dc0d3e3187b0d80a79ff7f19f8f220376799ce27e848a594a";
    private static final String TYPED_SCHEMA = json("""
            {'type': 'record', 'name': 'r', 'fields': [
              {'name': 'id', 'type': 'long'},
              {'name': 'price', 'type': {'type': 'bytes', 'logicalType': 'decimal', 'precision': 9, 'scale': 3}},
              {'name': 'day', 'type': {'type': 'int', 'logicalType': 'date'}},
              {'name': 'at', 'type': {'type': 'long', 'logicalType': 'timestamp-millis'}}]}""");

    private final ProcessorFixture hasher = hasher();

    @Test
    void addsKeysLinksAndHashdiffsInOnePass() {
        MockFlowFile output = documents().succeed("ID,zaak,title,mime", " ab1,7,Memo,", "AB1,,Memo,");

        String hashdiff = sha256("title=Memo");
        assertThat(records(output))
                .containsExactly(
                        "{ID: ab1,zaak:7,title:Memo,mime:null,doc_hk:%s,zaak_hk:%s,both_hk:%s,hd:%s}"
                                .formatted(AB1, SEVEN, LINK, hashdiff),
                        "{ID:AB1,zaak:null,title:Memo,mime:null,doc_hk:%s,zaak_hk:null,both_hk:null,hd:%s}"
                                .formatted(AB1, hashdiff));
        output.assertAttributeEquals("record.count", "2");
        output.assertAttributeEquals("hashes.skipped", "");
        assertThat(hasher.runner.getCounterValue("Records Hashed")).isEqualTo(2);
        assertThat(hasher.runner.getProvenanceEvents())
                .anyMatch(event -> event.getEventType() == ProvenanceEventType.CONTENT_MODIFIED);
    }

    @Test
    void linksHashesThatAreAlreadyInTheRecordAndDependentChildKeys() {
        hasher.with("key.zaak_hk", "zaak").with("link.a", "doc_hk, zaak_hk").with("link.b", "doc_hk, zaak_hk, line");

        assertThat(only(hasher.succeed("doc_hk,zaak,line", AB1 + ",7,3")))
                .endsWith("a:" + LINK + ",b:c3fd0e5358d4940ab7aeed24ba366172d80d82fbe5f7abe9fe90a5b606950dc0}");
    }

    @ParameterizedTest
    @CsvSource({"automate-dv-0.11, AB1||^^", "datavault4dbt-2.0, '\"AB1\"||^^'", "datavault4dbt-1.18, '\"ab1\"||^^'"})
    void linksTheBusinessKeysAsTheDbtPackagesDo(String recipe, String text) {
        assertThat(only(documents().with("Recipe", recipe).succeed("id,zaak,title,mime", "ab1,,,")))
                .contains("both_hk:" + digest("MD5", text));
    }

    @Test
    void linksHubKeysAsRawInOracleWhereverTheyWereComputed() {
        hasher.with("Recipe", "oracle-standard-hash")
                .with("key.zaak_hk", "zaak")
                .with("link.a", "doc_hk, zaak_hk, line::text");
        String hubs = digest("SHA-1", "d") + digest("SHA-1", "z");

        assertThat(only(hasher.succeed("doc_hk,zaak,line", digest("SHA-1", "d") + ",z,ab")))
                .endsWith("a:" + digest("SHA-1", hubs.toUpperCase(Locale.ROOT) + "ab") + "}");
        assertThat(hasher.failure("doc_hk,zaak,line", "d-1,z,ab")).contains("field [doc_hk]", "hex digits");
    }

    @Test
    void takesTheSettingsOfAnExistingVault() {
        hasher.with("Recipe", "automate-dv-0.11")
                .with("Algorithm", "SHA-256")
                .with("Delimiter", " ")
                .with("Null Placeholder", "")
                .with("Database Locale", "icu")
                .with("Time Zone", "Asia/Kolkata")
                .with("key.hk", "a, b, c::timestamptz");

        assertThat(only(hasher.succeed("a,b,c", "ß,,2025-03-01T00:00Z")))
                .endsWith(sha256("SS  2025-03-01 05:30:00+05:30") + "}");
    }

    @Test
    void takesTheScaleOfADecimalFromItsFieldAsPostgresqlWouldFromItsColumn() {
        typed(hasher, new JsonTreeReader()).with("Recipe", "automate-dv-0.11").with("key.hk", "price");

        assertThat(only(hasher.succeed(json("{'id':1,'price':12.5,'day':'2025-03-01','at':'2025-03-01 10:00:00'}"))))
                .endsWith(digest("MD5", "12.500") + "}");
    }

    @Test
    void writesUpperCaseHexForAVaultThatHasIt() {
        hasher.with("key.a", "id").with("Output Format", "upper-case hex");

        assertThat(only(hasher.succeed("id", "ab1"))).contains("a:2D2C442062178");
    }

    @Test
    void writesBytesThatAnotherProcessorCanLink() {
        hasher.with("key.a", "id").with("key.b", "zaak").with("Output Format", "bytes");
        for (List<ControllerService> format : binaryFormats()) {
            byte[] content = hasher.service("Record Writer", format.getFirst(), Map.of())
                    .succeed("id,zaak", "ab1,7")
                    .toByteArray();

            assertThat(only(hasher().reading(format.getLast())
                            .with("link.c", "a, b")
                            .run(content, Map.of(), "success")))
                    .contains("a:[45,44,68,32,", "c:" + LINK);
        }
    }

    @Property(seed = "5", tries = 3)
    void hashesEqualValuesAlikeFromAnyFormat(@ForAll Random random) {
        StringBuilder csv = new StringBuilder("id,price,day,at");
        StringBuilder objects = new StringBuilder();
        List<String> expected = random.ints(50, 0, 20_000)
                .mapToObj(id -> {
                    BigDecimal price = BigDecimal.valueOf(random.nextInt(-9_999, 9_999) * 10L, random.nextInt(4));
                    String plain = price.stripTrailingZeros().toPlainString();
                    LocalDate day = LocalDate.ofEpochDay(id - 5_000);
                    String at = day + " 1" + random.nextInt(10) + ":30:00";
                    csv.append("\n%s,%s,%s,%s".formatted(id, price, day, at));
                    objects.append(json("{'at':'%s','day':'%s','price':%s,'id':%s}".formatted(at, day, plain, id)));
                    return sha256("at=%s|day=%s|id=%s|price=%s".formatted(at, day, id, plain));
                })
                .toList();
        byte[] text = csv.toString().getBytes(UTF_8);
        byte[] documents = objects.toString().getBytes(UTF_8);
        String list = "id, price, day, at";

        assertThat(hashdiffs(hasher(), "id, price::numeric, day, at", text)).isEqualTo(expected);
        assertThat(hashdiffs(hasher().reading(new CSVReader()), list, text)).isEqualTo(expected);
        assertThat(hashdiffs(typed(hasher(), new CSVReader()), list, text)).isEqualTo(expected);
        assertThat(hashdiffs(typed(hasher(), new DelimitedReader()), list, text))
                .isEqualTo(expected);
        assertThat(hashdiffs(hasher().readingJson(), list, documents)).isEqualTo(expected);
        assertThat(hashdiffs(typed(hasher(), new JsonTreeReader()), list, documents))
                .isEqualTo(expected);
        for (List<ControllerService> format : binaryFormats()) {
            byte[] content = typed(hasher(), new DelimitedReader())
                    .service("Record Writer", format.getFirst(), Map.of())
                    .with("key.hk", "id")
                    .succeed(csv.toString())
                    .toByteArray();
            assertThat(hashdiffs(hasher().reading(format.getLast()), list, content))
                    .as(format.getLast().getClass().getSimpleName())
                    .isEqualTo(expected);
        }
    }

    @Test
    void failsWhenAnInputIsMisspelt() {
        assertThat(documents().with("hashdiff.hd", "title, mine").failure("id,zaak,title,mime", "1,2,a,b"))
                .contains("[hashdiff.hd]", "lack [mine]", "[id, zaak, title, mime]");
        assertThat(documents().with("key.zaak_hk", "zak").failure("id,zaak,title,mime", "1,2,a,b"))
                .contains("[key.zaak_hk]", "lack [zak]");
        assertThat(hasher().with("key.a", "id").with("key.b", "zak").failure("id,zaak", "1,2"))
                .contains("lack [zak]");
    }

    @ParameterizedTest
    @CsvSource({"canonical", "datavault4dbt-2.0", "oracle-standard-hash"})
    void passesDeletesThatHaveOnlyTheirKeyAndLeavesTheOtherHashesNull(String recipe) {
        documents().with("Recipe", recipe).readingJson();

        MockFlowFile output = hasher.succeed(json("{'op':'d','id':'ab1'}"));

        assertThat(only(output)).matches("\\{op:d,id:ab1,doc_hk:\\p{XDigit}+,zaak_hk:null,both_hk:null,hd:null}");
        output.assertAttributeEquals("hashes.skipped", "zaak_hk,both_hk,hd");
        assertThat(hasher.runner.getLogger().getWarnMessages()).hasSize(1);
        assertThat(hasher.failure(json("{'op':'d','key':'ab1'}"))).contains("lack [id]");
    }

    @Test
    void takesAnOptionalFieldThatIsMissingAsNull() {
        documents().readingJson().with("Optional Fields", "MIME, zaak");

        assertThat(only(hasher.succeed(json("{'id':'ab1','title':'Memo'}"))))
                .endsWith("zaak_hk:null,both_hk:null,hd:" + sha256("title=Memo") + "}");
    }

    @Test
    void passesAFlowFileWithoutRecords() {
        documents().readingJson().succeed("[]").assertAttributeEquals("record.count", "0");
    }

    @Test
    void replacesAHashThatTheRecordAlreadyHas() {
        assertThat(records(hasher.with("key.hk", "id").succeed("hk,id", "old,ab1", "old,")))
                .containsExactly("{hk:" + AB1 + ",id:ab1}", "{hk:null,id:null}");
    }

    @Test
    void failsOrRejectsARecordWhoseValueDoesNotFit() {
        hasher.with("key.hk", "id::numeric");
        String reason = "Line 2: field [id]: value [x] is not a number";

        assertThat(hasher.failure("id", "x", "7.0")).isEqualTo(reason);

        MockFlowFile output = hasher.rejecting().succeed("id", "x", "7.0");
        assertThat(records(output)).containsExactly("{id:7.0,hk:" + SEVEN + "}");
        assertThat(hasher.rejected()).containsExactly("{id:x,rejection_reason:" + reason + "}");
        output.assertAttributeEquals("records.rejected", "1");
    }

    @Test
    void takesListsFromAttributes() {
        hasher.with("key.hk", "${key}").with("hashdiff.hd", "${payload}");
        byte[] content = "id,name\nab1,Bo".getBytes(UTF_8);

        assertThat(only(hasher.run(content, Map.of("key", "id", "payload", "name"), "success")))
                .endsWith("hk:" + AB1 + ",hd:" + sha256("name=Bo") + "}");
        assertThat(hasher.run(content, Map.of("key", "id"), "failure").getAttribute("error.message"))
                .startsWith("Property [hashdiff.hd]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            canonical | hub.x | id | is not named key.<field>
            canonical | key.x | a,,b | entry [] is not
            canonical | key.x | a::money | type [money] is not
            canonical | key.x | a= | entry [a=] is not
            canonical | hashdiff.x | a, A | [A] is listed twice
            canonical | hashdiff.HK | a | the same output field
            canonical | key.name | name | is the output of key.name
            canonical | link.x | hk::text | takes no type
            canonical | hashdiff.x | a; use_trim=true | only a hashdiff of datavault4dbt
            canonical | Delimiter | ; | has no Delimiter
            oracle-standard-hash | Upper Case | keys | has no Upper Case
            automate-dv-0.11 | Algorithm | SHA-1 | stores MD5 when asked for it
            automate-dv-0.11 | Upper Case | keys | both or none
            datavault4dbt-2.0 | Algorithm | SHA-256 | takes only MD5
            datavault4dbt-2.0 | hashdiff.x | a; trim | option [trim] is not
            datavault4dbt-1.18 | hashdiff.x | a; use_rtrim=true | has no use_rtrim
            """)
    void saysWhatIsWrongWithItsProperties(String recipe, String property, String value, String problem) {
        assertThat(problems()).contains("There is nothing to hash");
        hasher.with("key.hk", "id").with("Recipe", recipe).runner.assertValid();

        hasher.with(property, value);

        assertThat(problems()).contains(problem);
    }

    @Test
    void verifiesTheInputsAgainstADeclaredSchema() {
        assertThat(hasher.with("key.hk", "id").verify())
                .singleElement()
                .asString()
                .startsWith("SKIPPED");

        typed(hasher, new JsonTreeReader());

        assertThat(hasher.verify()).containsExactly("SUCCESSFUL: The schema has the inputs of [hk]");
        assertThat(hasher.with("hashdiff.hd", "prize").verify().getFirst()).contains("FAILED", "[hd]");
        assertThat(hasher.with("hashdiff.hd", "prize, day").verify().getFirst()).contains("FAILED", "[prize]");
    }

    private static ProcessorFixture hasher() {
        return new ProcessorFixture(new HashDataVaultRecord()).reading(new DelimitedReader());
    }

    private ProcessorFixture documents() {
        return hasher.with("key.doc_hk", "id")
                .with("key.zaak_hk", "zaak")
                .with("link.both_hk", "doc_hk, zaak_hk")
                .with("hashdiff.hd", "title, mime");
    }

    private static ProcessorFixture typed(ProcessorFixture fixture, ControllerService reader) {
        Map<String, String> settings = new HashMap<>(
                reader instanceof DelimitedReader
                        ? Map.of("Schema Access Strategy", "schema-text-property", "Schema Text", TYPED_SCHEMA)
                        : Map.of("schema-access-strategy", "schema-text-property", "schema-text", TYPED_SCHEMA));
        settings.putAll(Map.of("Date Format", "yyyy-MM-dd", "Timestamp Format", "yyyy-MM-dd HH:mm:ss"));
        if (!(reader instanceof JsonTreeReader)) {
            settings.put(reader instanceof CSVReader ? "Skip Header Line" : "Treat First Line as Header", "true");
        }
        return fixture.service("Record Reader", reader, settings);
    }

    /** Each a writer and its reader. */
    private static List<List<ControllerService>> binaryFormats() {
        return List.of(
                List.of(new AvroRecordSetWriter(), new AvroReader()),
                List.of(new DirectParquetWriter(), new DirectParquetReader()));
    }

    private static List<String> hashdiffs(ProcessorFixture fixture, String list, byte[] content) {
        return records(fixture.with("hashdiff.hd", list).run(content, Map.of(), "success")).stream()
                .map(record -> record.replaceAll(".*,hd:|}", ""))
                .toList();
    }

    private String problems() {
        return ((MockProcessContext) hasher.runner.getProcessContext())
                .validate().stream().map(Object::toString).collect(Collectors.joining());
    }

    private static String only(MockFlowFile output) {
        assertThat(records(output)).hasSize(1);
        return records(output).getFirst();
    }

    private static String sha256(String text) {
        return digest("SHA-256", text);
    }

    private static String digest(String algorithm, String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance(algorithm).digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
