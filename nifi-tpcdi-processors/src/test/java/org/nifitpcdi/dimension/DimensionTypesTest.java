package org.nifitpcdi.dimension;

import static org.assertj.core.api.Assertions.assertThat;
import static org.nifitpcdi.testing.ProcessorFixture.counts;
import static org.nifitpcdi.testing.ProcessorFixture.json;
import static org.nifitpcdi.testing.ProcessorFixture.records;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.apache.nifi.avro.AvroReader;
import org.apache.nifi.avro.AvroRecordSetWriter;
import org.apache.nifi.util.MockFlowFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nifitpcdi.format.DelimitedReader;
import org.nifitpcdi.testing.ProcessorFixture;
import org.nifitpcdi.testing.QueryResults;

/** Takes the extremes of each type through every path of the loader and the lookup: insert, compare, update and key. */
class DimensionTypesTest extends DimensionContract {
    private static String quoted(String value) {
        return '"' + value.replace("\"", "\"\"") + '"';
    }

    private ProcessorFixture lookup(String keys, String outputs) {
        return new ProcessorFixture(new LookupDimension(), schema)
                .with("d.table", "dim")
                .with("d.keys", keys)
                .with("d.outputs", outputs);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            smallint       | tinyint                | -128                 | 127
            integer        | smallint unsigned      | 0                    | 65535
            bigint         | int unsigned           | 0                    | 4294967295
            bigint         | bigint                 | -9223372036854775808 | 9223372036854775807
            numeric(20)    | bigint unsigned        | 9223372036854775808  | 18446744073709551615
            numeric(22,4)  | decimal(22,4)          | -0.0100              | 123456789012345678.9012
            real           | float                  | 1.2345678            | 3.4028234e38
            float8         | double                 | 5e-324               | 1.7976931348623157e308
            boolean        | boolean                | 0                    | 1
            varchar(2)     | varchar(2)             | 🐀🐀                 | \\N
            char(3)        | char(3)                | a                    | A
            text           | longtext               | {"a\\\\}               | NULL
            date           | date                   | 1000-01-01           | 9999-12-31
            time           | time(6)                | 00:00:00             | 23:59:59.999999
            timestamp      | datetime(6)            | 2025-03-09 02:30:00  | 9999-12-31 23:59:59.999999
            timestamptz    | timestamp(6)           | 2025-11-02 05:30:00  | 2025-11-02 06:30:00.000001
            uuid           | char(36)               | 00000000-0000-4000-8000-000000000000 | ffffffff-0000-4000-8000-00000000000a
            jsonb          | json                   | {"bb": [1, 2.5, null], "c": {"é": true}} | "text"
            """)
    void extremesAndNullSurviveAndMakeNoFalseChange(String postgresql, String mysql, String one, String other) {
        String type = vendor.pick(postgresql, mysql);
        schema.execute("ALTER TABLE dim ADD v " + type + "; CREATE TABLE expected (n int, v " + type + ");"
                + "INSERT INTO expected VALUES (1, '" + one + "'), (2, '" + other + "'), (3, '" + other
                + "'), (4, NULL)");
        loader.with("Cleared Columns Field", "cleared");
        String header = "id,at,city,v,cleared";

        loader.succeed(header, dated("k,1,a," + quoted(one) + ",", "k,5,b,,", "k,7,,,v"));
        assertThat(counts(loader.succeed(header, dated("k,2,," + quoted(one) + ","))))
                .contains("1 unchanged");
        loader.succeed(header, dated("k,3,," + quoted(other) + ","));

        assertThat(schema.rows("SELECT v FROM dim ORDER BY valid_from"))
                .isEqualTo(schema.rows("SELECT v FROM expected ORDER BY n"));
        byte[] lookedUp = lookup("id", "v")
                .with("d.time", "at")
                .service("Record Writer", new AvroRecordSetWriter(), Map.of())
                .succeed("id,at", "k,2025-03-02", "k,2025-03-06")
                .toByteArray();
        assertThat(counts(loader.reading(new AvroReader()).run(lookedUp, Map.of(), "success")))
                .contains("2 unchanged");

        schema.execute("DELETE FROM dim");
        loader.reading(new DelimitedReader()).with("Natural Key Columns", "v");
        loader.succeed("v,at,city", quoted(one) + ",2025-03-01,a", quoted(other) + ",2025-03-01,b");
        loader.succeed("v,at,city", quoted(one) + ",2025-03-02,c", quoted(other) + ",2025-03-02,b");

        assertThat(records(lookup("v", "city").succeed("v", quoted(one), quoted(other))))
                .map(record -> record.replaceAll(".*city:", ""))
                .containsExactly("c}", "b}");
        assertThat(schema.rows("SELECT count(*), count(valid_to) FROM dim")).containsExactly("3|1");
    }

    @Test
    void bytesServeAsKeyAndValue() throws IOException {
        schema.execute("ALTER TABLE dim ADD k {bytes}, ADD v {bytes}");
        loader.reading(new AvroReader()).with("Natural Key Columns", "k");
        List<String> fields = List.of("k bytes", "at string", "city string", "v bytes");
        byte[] key = {0, -1, 92};

        for (Object[] row : new Object[][] {
            {ByteBuffer.wrap(key), "2025-03-01", "a", ByteBuffer.allocate(0)},
            {ByteBuffer.wrap(key), "2025-03-02", "a", ByteBuffer.allocate(0)},
            {ByteBuffer.wrap(key), "2025-03-05", "b"},
            {ByteBuffer.wrap(key), "2025-03-03", null, ByteBuffer.wrap(key)}
        }) {
            loader.run(QueryResults.avro(fields, row), Map.of(), "success");
        }

        assertThat(schema.rows("SELECT k, v FROM dim ORDER BY valid_from"))
                .containsExactly("\\x00ff5c|\\x", "\\x00ff5c|\\x00ff5c", "\\x00ff5c|\\x00ff5c");
    }

    @Test
    void documentInAnotherSpellingIsNoChange() {
        schema.execute("ALTER TABLE dim ADD v {json}");
        loader.succeed("id,at,v", "k,2025-03-01," + quoted("{\"b\": 1,  \"a\": [true]}"));

        MockFlowFile load = loader.readingJson().succeed(json("{'id':'k','at':'2025-03-02','v':{'a':[true],'b':1}}"));

        assertThat(counts(load)).contains("1 unchanged");
    }
}
