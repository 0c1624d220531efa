package org.nifitpcdi.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.nifitpcdi.testing.ProcessorFixture.json;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.nifi.avro.AvroReader;
import org.apache.nifi.csv.CSVReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.nifitpcdi.testing.ProcessorFixture;
import org.nifitpcdi.testing.QueryResults;
import org.nifitpcdi.testing.TestSchema;
import org.nifitpcdi.testing.Vendor;

class BulkTypesTest {
    private TestSchema schema;

    private ProcessorFixture loader(Vendor vendor, String columns) {
        schema = new TestSchema(vendor, "CREATE TABLE t (n {identity}, " + columns + ")");
        return new ProcessorFixture(new PutBulkDatabaseRecord(), schema).with("Table Name", "t");
    }

    private List<String> stored(String columns) {
        return schema.rows("SELECT " + columns + " FROM t ORDER BY n");
    }

    /** The server spells the stored values, so an error that reading would undo shows here. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                       | smallint        | -32768;32767;0
                       | bigint          | -9223372036854775808;9223372036854775807
                       | numeric(22,4)   | -0.0100;123456789012345678.9012;0.0000;-999999999999999999.9999
                       | boolean         | true;false
                       | varchar(2)      | 🐀🐀;\\N;\\.;İı
                       | date            | 0001-01-01;1582-10-10;1999-12-31;9999-12-31
                       | {time}          | 00:00:00;23:59:59.999999
                       | {timestamp}     | 0001-01-01 00:00:00;2025-03-09 02:30:00;9999-12-31 23:59:59.999999
                       | {instant}       | 1970-01-01 00:00:01.000001;2025-11-02 05:30:00
                       | {uuid}          | ffffffff-0000-4000-8000-00000000000a
            POSTGRESQL | numeric(2,-3)   | 99000;0
            POSTGRESQL | numeric         | 18446744073709551615;0.00000000000000000001;10000;12.50
            POSTGRESQL | real            | 3.4028235e+38;1e-45;NaN;-Infinity;0.1
            POSTGRESQL | float8          | 1.7976931348623157e+308;5e-324;Infinity;0.1
            POSTGRESQL | timestamptz     | 1969-12-31 23:59:59.000001
            MYSQL      | bigint unsigned | 0;18446744073709551615
            """)
    void extremesAndNullSurvive(Vendor only, String type, String values) {
        for (Vendor vendor : vendors(only)) {
            loader(vendor, "k text, v " + type).succeed("k,v", "x," + values.replace(";", "\nx,"), "x,");

            assertThat(stored("v")).containsExactly((values + ";null").split(";"));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                       | smallint                | 32768
                       | integer                 | 1.5
                       | bigint                  | 9223372036854775808
                       | numeric(4,2)            | 1.005
                       | numeric(4,2)            | 100
                       | {float}                 | 1e39
                       | boolean                 | maybe
                       | varchar(2)              | abc
                       | date                    | 2025-02-29
                       | date                    | 2025-03-01 00:00:01
                       | time(0)                 | 12:00:00.5
                       | {timestamp}             | 2025-03-01 12:00:00.0000001
                       | {timestamp}             | +999999999-12-31T23:59:59-18:00
                       | {instant}               | +999999999-12-31T23:59:59-18:00
                       | {json}                  | [1] 2
            POSTGRESQL | uuid                    | 1-1-1-1-1
            MYSQL      | tinyint unsigned        | -1
            MYSQL      | bigint unsigned         | 18446744073709551616
            MYSQL      | double                  | NaN
            MYSQL      | year                    | 25
            MYSQL      | timestamp               | 2038-01-19T03:14:08Z
            MYSQL      | enum('a','b')           | A
            MYSQL      | char(3) CHARSET latin1  | İ
            MYSQL      | char(3) CHARSET utf8mb3 | 🐀
            MYSQL      | json                    | [0.12345678901234567890123]
            """)
    void misfitNamesLineFieldAndValue(Vendor only, String type, String value) {
        for (Vendor vendor : vendors(only)) {
            assertThat(loader(vendor, "k text, v " + type).failure("k,v", "x,", "", "y," + value))
                    .startsWith("Line 4: field [v]: value [" + value + "] ");
            assertThat(stored("v")).isEmpty();
        }
    }

    private static List<Vendor> vendors(Vendor only) {
        return only == null ? List.of(Vendor.values()) : List.of(only);
    }

    @Test
    void laxMySqlSessionCutsAndInventsNothing() {
        ProcessorFixture loader = loader(Vendor.MYSQL, "a tinytext, b char(3) CHARSET greek, c int NOT NULL");
        loader.connectedTo(schema.url() + "&jdbcCompliantTruncation=false&sessionVariables=sql_mode=''")
                .rejecting();

        loader.succeed("a,b,c", "é".repeat(127) + "  ,,1", ",漢,2", ",β,", ",α,4");
        assertThat(loader.rejected()).hasSize(3);
        loader.succeed("a", "x");

        assertThat(loader.rejected()).singleElement().asString().contains("doesn't have a default value");
        assertThat(stored("b, c")).containsExactly("α|4");
    }

    @ParameterizedTest
    @EnumSource
    void nestedRecordsAndJsonTextGiveTheSameDocument(Vendor vendor) {
        ProcessorFixture loader = loader(vendor, "v {json}").readingJson();

        loader.succeed(json("{'v':{'b':[1,2],'a':{'x':'é','y':null}}}"));
        loader.succeed(json("{'v':'{ \\'a\\':{\\'y\\':null,\\'x\\':\\'é\\'}, \\'b\\':[1.0,2]}'}"));

        String document = json("{'a': {'x': 'é', 'y': null}, 'b': [1, 2]}");
        assertThat(stored("v")).containsExactly(document, document);
    }

    @ParameterizedTest
    @EnumSource
    void timeZoneStandsInWhereValueOrColumnLacksOne(Vendor vendor) {
        ProcessorFixture loader =
                loader(vendor, "wall {timestamp}, instant {instant}").with("Time Zone", "Europe/Oslo");

        loader.succeed("wall,instant", "2025-07-01T10:00:00Z,2025-07-01 10:00:00");

        assertThat(stored("wall, instant")).containsExactly("2025-07-01 12:00:00|2025-07-01 08:00:00");
        assertThat(loader.failure("instant", "2025-03-30 02:30:00")).contains("does not occur in Europe/Oslo");
    }

    @ParameterizedTest
    @EnumSource
    void unsupportedTypeIsRefusedByNameOnlyWhenAFieldNeedsIt(Vendor vendor) {
        ProcessorFixture loader = loader(vendor, "k text, v point");

        assertThat(loader.failure("k,v", "x,{}")).contains("[v]", "[point]");
        assertThat(loader.verify().getLast()).contains("v point", "not supported");
        assertThat(loader.with("Field Mapping", "w=v").verify().getLast()).contains("FAILED", "[v]", "[point]");
        loader.succeed("k", "x");
        assertThat(stored("k, v")).containsExactly("x|null");
    }

    @ParameterizedTest
    @EnumSource
    void stockReadersGiveTheSameRowsAsOurs(Vendor vendor) throws Exception {
        ProcessorFixture loader =
                loader(vendor, "id bigint, price numeric(22,4), day date, at {timestamp}, ok boolean, s text");
        String price = "123456789012345678.9012";
        String at = "2025-03-09 02:30:00.000001";
        byte[] avro = QueryResults.avro(
                List.of("ID long", "PRICE string", "DAY string", "AT string", "OK boolean", "S string"),
                new Object[] {7L, price, "2025-03-09", at, true, ""},
                new Object[] {8L});

        loader.succeed("id,price,day,at,ok,s", "7," + price + ",2025-03-09," + at + ",true,\"\"", "8,,,,,");
        loader.reading(new CSVReader()).succeed("id,s", "8,");
        loader.readingJson()
                .succeed(json(
                        "{'id':7,'price':'" + price + "','day':'2025-03-09','at':'" + at + "','ok':true,'s':''}",
                        "{'id':8,'s':null}"));
        loader.reading(new AvroReader()).run(avro, Map.of(), "success");

        String full = "7|" + price + "|2025-03-09|" + at + "|true|";
        String empty = "8|null|null|null|null|null";
        assertThat(stored("id, price, day, at, ok, s")).containsExactly(full, empty, empty, full, empty, full, empty);
    }

    @ParameterizedTest
    @EnumSource
    void avroBytesSurvive(Vendor vendor) throws Exception {
        byte[] avro = QueryResults.avro(List.of("v bytes"), new Object[] {ByteBuffer.wrap(new byte[] {0, -1, 92})});

        loader(vendor, "v {bytes}").reading(new AvroReader()).run(avro, Map.of(), "success");

        assertThat(stored("v")).containsExactly("\\x00ff5c");
    }

    @ParameterizedTest
    @EnumSource
    void nulCharacterIsRejected(Vendor vendor) {
        ProcessorFixture loader = loader(vendor, "v text").rejecting();

        loader.succeed("v", "a\0b", "c");

        assertThat(stored("v")).containsExactly("c");
        assertThat(loader.rejected()).singleElement().asString().contains("Line 2", "NUL");
    }

    @Provide
    Arbitrary<List<BigDecimal>> decimals() {
        BigInteger limit = BigInteger.TEN.pow(40);
        return Combinators.combine(
                        Arbitraries.bigIntegers().between(limit.negate(), limit),
                        Arbitraries.integers().between(-40, 40))
                .as(BigDecimal::new)
                .list()
                .ofSize(200);
    }

    @Property(seed = "1", tries = 8)
    void anyDecimalSurvives(@ForAll("decimals") List<BigDecimal> values) {
        loader(Vendor.POSTGRESQL, "v numeric")
                .succeed("v", values.stream().map(BigDecimal::toString).collect(Collectors.joining("\n")));

        assertThat(stored("v"))
                .isEqualTo(values.stream().map(BigDecimal::toPlainString).toList());
    }

    @Provide
    Arbitrary<List<String>> texts() {
        return Arbitraries.of(
                        "x",
                        "é",
                        "漢",
                        "🐀",
                        " ",
                        ",",
                        "\"",
                        "'",
                        "\\",
                        "\\N",
                        "\\.",
                        "\t",
                        "\n",
                        "\r\n",
                        "y".repeat(5000))
                .list()
                .ofMaxSize(5)
                .map(parts -> String.join("", parts))
                .list()
                .ofSize(100);
    }

    @Property(seed = "2", tries = 8)
    void anyTextSurvives(@ForAll Vendor vendor, @ForAll("texts") List<String> values) {
        String rows = values.stream()
                .map(value -> "x,\"" + value.replace("\"", "\"\"") + "\"")
                .collect(Collectors.joining("\n"));

        loader(vendor, "k text, v text").succeed("k,v", rows);

        assertThat(stored("v")).isEqualTo(values);
    }
}
