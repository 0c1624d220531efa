package org.nifitpcdi.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.nifitpcdi.parquet.Fixtures.arrayOf;
import static org.nifitpcdi.parquet.Fixtures.choiceOf;
import static org.nifitpcdi.parquet.Fixtures.decimal;
import static org.nifitpcdi.parquet.Fixtures.duck;
import static org.nifitpcdi.parquet.Fixtures.field;
import static org.nifitpcdi.parquet.Fixtures.mapOf;
import static org.nifitpcdi.parquet.Fixtures.record;
import static org.nifitpcdi.parquet.Fixtures.recordOf;
import static org.nifitpcdi.parquet.Fixtures.schema;
import static org.nifitpcdi.parquet.Fixtures.type;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.nifi.json.JsonTreeReader;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.RecordSetWriter;
import org.apache.nifi.serialization.record.DataType;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.apache.nifi.serialization.record.RecordSchema;
import org.apache.nifi.util.NoOpProcessor;
import org.apache.nifi.util.TestRunner;
import org.apache.nifi.util.TestRunners;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nifitpcdi.record.RowReader;
import org.nifitpcdi.record.RowWriter;

/** What DuckDB finds in the files that we write. */
class DirectParquetWriterTest {
    private static final String ORDER = """
            {"type": "record", "name": "order", "fields": [
              {"name": "id", "type": "long", "aliases": ["key"]},
              {"name": "price", "type": ["null", {"type": "bytes", "logicalType": "decimal", "precision": 15, "scale": 2}]},
              {"name": "at", "type": ["null", {"type": "long", "logicalType": "local-timestamp-micros"}]},
              {"name": "days", "type": {"type": "array", "items": {"type": "int", "logicalType": "date"}}, "default": []}
            ]}""";

    private Path file;

    @BeforeEach
    void nameFile(@TempDir Path directory) {
        file = directory.resolve("test.parquet");
    }

    private void write(RecordSchema schema, List<Record> records, String... properties) throws Exception {
        Files.write(file, Fixtures.write(Fixtures.writer(properties), schema, records));
    }

    /** Writes one column named v, and gives DuckDB's name for its type, then its values. */
    private List<String> column(DataType type, List<?> values, String... properties) throws Exception {
        RecordSchema schema = schema(field("v", type));
        write(
                schema,
                values.stream()
                        .map(value -> record(schema, new Object[] {value}))
                        .toList(),
                properties);
        List<String> found = new ArrayList<>(duck(file, "SELECT typeof(v) FROM FILE LIMIT 1"));
        found.addAll(duck(file, "FROM FILE"));
        return found;
    }

    @Test
    void bigAndUnsignedIntegersStayExactAndNumeric() throws Exception {
        BigInteger largest = new BigInteger("18446744073709551615");
        assertThat(column(type("LONG"), List.of(4294967295L, Long.MIN_VALUE)))
                .containsExactly("BIGINT", "4294967295", "-9223372036854775808");
        assertThat(column(type("BIGINT"), List.of(7, largest)))
                .containsExactly("DECIMAL(38,0)", "7", "18446744073709551615");
        // ExecuteSQLRecord declares an unsigned BIGINT as text.
        assertThat(column(type("STRING"), List.of(BigInteger.TWO, largest), "v", "uint64"))
                .containsExactly("UBIGINT", "2", "18446744073709551615");
        assertThat(duck(file, "SELECT stats_min_value, stats_max_value FROM parquet_metadata(FILE)"))
                .containsExactly("2|18446744073709551615");
        assertThat(column(type("STRING"), List.of(largest), "V", "decimal(20,0)"))
                .containsExactly("DECIMAL(20,0)", "18446744073709551615");
        assertThat(column(type("LONG"), List.of(4294967295L), "v", "uint32")).containsExactly("UINTEGER", "4294967295");
    }

    @Test
    void decimalsKeepTheirTypeWhenTheFirstIsNull() throws Exception {
        assertThat(column(
                        decimal(22, 4),
                        Arrays.asList(null, new BigDecimal("-0.0100"), new BigDecimal("123456789012345678.9012"))))
                .containsExactly("DECIMAL(22,4)", "null", "-0.0100", "123456789012345678.9012");
        assertThat(column(decimal(5, 0), List.of(new BigDecimal("7")))).containsExactly("DECIMAL(5,0)", "7");
        assertThat(column(decimal(1, 3), List.of(new BigDecimal("0.001"))).getFirst())
                .isEqualTo("DECIMAL(3,3)");
    }

    @Test
    void aWallClockInADaylightSavingGapIsNotShifted() throws Exception {
        List<?> values = List.of(
                LocalDateTime.parse("2024-03-10T02:30"),
                "2024-03-10 02:30:00.000001",
                "2024-03-31 02:30:00",
                Timestamp.valueOf("1969-12-31 23:59:59.999999"));
        assertThat(column(type("TIMESTAMP"), values))
                .containsExactly(
                        "TIMESTAMP",
                        "2024-03-10 02:30:00",
                        "2024-03-10 02:30:00.000001",
                        "2024-03-31 02:30:00",
                        "1969-12-31 23:59:59.999999");
    }

    @Test
    void instantsAreAdjustedToUtcOnRequest() throws Exception {
        List<?> values = List.of("2024-07-01 12:00:00", "2024-07-01T12:00:00-01:00", Timestamp.from(Instant.EPOCH));
        assertThat(column(type("TIMESTAMP"), values, "Timestamp Type", "instant", "Time Zone", "Europe/Oslo"))
                .containsExactly(
                        "TIMESTAMP WITH TIME ZONE",
                        "2024-07-01 10:00:00+00",
                        "2024-07-01 13:00:00+00",
                        "1970-01-01 00:00:00+00");
    }

    @Test
    void theTimeUnitCanBeFinerOrCoarser() throws Exception {
        assertThat(column(type("TIMESTAMP"), List.of("2024-01-01 00:00:00.123456789"), "Time Unit", "NANOSECONDS"))
                .containsExactly("TIMESTAMP_NS", "2024-01-01 00:00:00.123456789");
        assertThat(column(type("TIME"), List.of("23:59:59.123"), "v", "time", "Time Unit", "MILLISECONDS"))
                .containsExactly("TIME", "23:59:59.123");
        assertThatThrownBy(() -> column(type("TIMESTAMP"), List.of("9999-12-31"), "Time Unit", "NANOSECONDS"))
                .hasMessageContaining("1678 to 2261");
    }

    @Test
    void everyOtherSingleValueHasItsOwnType() throws Exception {
        RecordSchema schema = schema(
                field("a", type("BOOLEAN")),
                field("b", type("BYTE")),
                field("c", type("SHORT")),
                field("d", type("FLOAT")),
                field("e", type("DATE")),
                field("f", type("TIME")),
                field("g", type("UUID")),
                field("h", RecordFieldType.ENUM.getEnumDataType(List.of("ON"))),
                field("i", arrayOf(type("BYTE"))),
                field("j k", type("STRING")));
        String id = "f0000000-0000-4000-8000-000000000001";
        write(
                schema,
                List.of(record(
                        schema,
                        true,
                        (byte) -1,
                        (short) 2,
                        0.1f,
                        java.sql.Date.valueOf("1500-01-01"),
                        LocalTime.parse("01:02:03.000004"),
                        id,
                        "ON",
                        new Object[] {(byte) -1},
                        "é😀")),
                "UUID and Time Type",
                "logical");

        assertThat(duck(file, "SELECT typeof(COLUMNS(*)) FROM FILE"))
                .containsExactly("BOOLEAN|TINYINT|SMALLINT|FLOAT|DATE|TIME|UUID|VARCHAR|BLOB|VARCHAR");
        assertThat(duck(file, "FROM FILE"))
                .containsExactly("true|-1|2|0.1|1500-01-01|01:02:03.000004|" + id + "|ON|\\xFF|é😀");
    }

    @Test
    void uuidsAndTimesAreCheckedTextByDefault() throws Exception {
        assertThat(column(type("TIME"), List.of(java.sql.Time.valueOf("10:00:00"), "23:59:59.123456789")))
                .containsExactly("VARCHAR", "10:00:00", "23:59:59.123456789");
        assertThat(column(type("UUID"), List.of("F0000000-0000-4000-8000-000000000001")))
                .containsExactly("VARCHAR", "f0000000-0000-4000-8000-000000000001");
        assertThatThrownBy(() -> column(type("TIME"), List.of("25:00"))).hasMessageContaining("[25:00]");
        assertThatThrownBy(() -> column(type("UUID"), List.of("1-1"))).hasMessageContaining("[1-1]");
    }

    @Test
    void nestedValuesTellNullFromEmpty() throws Exception {
        RecordSchema item = schema(field("n", type("INT")), field("m", mapOf(arrayOf(type("INT")))));
        Object[] items = {record(item, 1, Map.of("b", new int[] {2, 3}, "a", List.of())), null, Map.of("m", Map.of())};
        assertThat(column(arrayOf(recordOf(item)), Arrays.asList(items, null, List.of())))
                .containsExactly(
                        "STRUCT(n INTEGER, m MAP(VARCHAR, INTEGER[]))[]",
                        "[{'n': 1, 'm': {a=[], b=[2, 3]}}, NULL, {'n': NULL, 'm': {}}]",
                        "null",
                        "[]");
    }

    @Test
    void choicesAreWidenedExactlyOrRefused() throws Exception {
        assertThat(column(choiceOf(type("LONG"), type("INT")), List.of(1, 1L << 40)))
                .containsExactly("BIGINT", "1", "1099511627776");
        assertThat(column(choiceOf(type("INT"), decimal(3, 2)), List.of(12, new BigDecimal("1.25"))))
                .containsExactly("DECIMAL(12,2)", "12.00", "1.25");
        assertThat(column(choiceOf(type("INT"), type("STRING")), List.of(1, "x")))
                .containsExactly("VARCHAR", "1", "x");
        DataType number = choiceOf(type("LONG"), type("FLOAT"));
        assertThat(column(number, List.of(1L, 0.1f))).containsExactly("DOUBLE", "1.0", "0.1");
        assertThatThrownBy(() -> column(number, List.of((1L << 53) + 1)))
                .hasMessageContaining("value [9007199254740993] would be rounded");
        assertThatThrownBy(() -> column(choiceOf(type("INT"), arrayOf(type("INT"))), List.of(1)))
                .hasMessageContaining("field [v]: no column type holds");
    }

    @Test
    void takesTheSchemaThatJsonTreeReaderInfers() throws Exception {
        TestRunner runner = TestRunners.newTestRunner(NoOpProcessor.class);
        JsonTreeReader json = new JsonTreeReader();
        runner.addControllerService("json", json);
        runner.enableControllerService(json);
        byte[] text = """
                {"a": 1, "b": {"x": 1}, "c": [], "d": null}
                {"a": 2.5, "b": {"y": "z"}, "c": [{"k": 1}, {"l": true}]}""".getBytes(StandardCharsets.UTF_8);
        try (RecordReader reader =
                json.createRecordReader(Map.of(), new ByteArrayInputStream(text), text.length, runner.getLogger())) {
            write(reader.getSchema(), List.of(reader.nextRecord(), reader.nextRecord()));
        }
        assertThat(duck(file, "SELECT a, b.x, b.y, len(c), c[1].k, c[2].l FROM FILE"))
                .containsExactly("1.0|1|null|0|null|null", "2.5|null|z|2|1|true");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "decimal(4,2)|1.005",
                "decimal(4,2)|100",
                "decimal(30,0)|0.5",
                "int8|128",
                "int32|1.5",
                "uint16|-1",
                "uint64|18446744073709551616",
                "float|16777217",
                "date|2024-01-01 10:00:00",
                "time|10:00:00.0000001",
                "timestamp|2024-01-01 10:00:00.0000001",
                "uuid|1-1-1-1-1",
                "string|a\uD800"
            })
    void aValueThatDoesNotFitIsAnErrorThatNamesIt(String type, String value) {
        assertThatThrownBy(() -> column(type("STRING"), Arrays.asList(null, value), "v", type))
                .isInstanceOf(IOException.class)
                .hasMessageStartingWith("Record 2: field [v]: value [" + value + "]");
    }

    @Test
    void aNumberOfTheColumnsOwnKindIsCheckedToo() {
        Map.of(
                        "decimal(4,2)",
                        new BigDecimal("100.00"),
                        "decimal(12,2)",
                        new BigDecimal("1.005"),
                        "int32",
                        1L << 31,
                        "int16",
                        1 << 15,
                        "uint64",
                        -1L)
                .forEach((type, value) -> assertThatThrownBy(() -> column(type("STRING"), List.of(value), "v", type))
                        .hasMessageStartingWith("Record 1: field [v]: value [" + value + "]"));
    }

    @Test
    void anExplicitSchemaFromAnAttributeConvertsText() throws Exception {
        DirectParquetWriter service = Fixtures.writer("Schema Text", "${layout}");
        RecordSchema text = schema(
                field("AT", type("STRING")),
                field("key", type("STRING")),
                field("price", type("STRING")),
                field("days", arrayOf(type("STRING"))));
        try (RecordSetWriter writer = service.createWriter(
                null, service.getSchema(Map.of("layout", ORDER), text), Files.newOutputStream(file), Map.of())) {
            writer.write(record(text, "2024-03-10T02:30:00", "1", "9999999999999.9", new Object[] {"1998-12-01"}));
            writer.write(record(text, null, "2"));
        }
        assertThat(duck(file, "FROM FILE"))
                .containsExactly("1|9999999999999.90|2024-03-10 02:30:00|[1998-12-01]", "2|null|null|[]");
        assertThatThrownBy(() -> service.getSchema(Map.of(), text)).hasMessageContaining("Schema Text is empty");
    }

    @Test
    void aFieldWithNoColumnIsDroppedOnlyOnRequest() throws Exception {
        RecordSchema wider = schema(field("id", type("INT")), field("note", type("STRING")));
        List<Record> records = List.of(record(wider, 1, "keep"));
        assertThatThrownBy(() -> write(wider, records, "Schema Text", ORDER))
                .hasMessageStartingWith("Record 1: field [note]: value [keep] has no column");
        write(wider, records, "Schema Text", ORDER, "Unmatched Fields", "ignore");
        assertThat(duck(file, "SELECT id FROM FILE")).containsExactly("1");
    }

    @Test
    void refusesSettingsThatCannotWork() throws Exception {
        assertThatThrownBy(() -> Fixtures.writer("v", "decimal(2,3)")).hasMessageContaining("is not a type");
        assertThatThrownBy(() -> Fixtures.writer("Time Zone", "Oslo")).hasMessageContaining("Oslo");
        assertThatThrownBy(() -> Fixtures.writer(
                        "Schema Text", ORDER.replace("\"long\", \"aliases\"", "\"order\", \"aliases\"")))
                .hasMessageContaining("in itself");
        assertThatThrownBy(() -> column(type("INT"), List.of(1), "w", "int8")).hasMessageContaining("no field [w]");
        assertThatThrownBy(() -> write(schema(), List.of())).hasMessageContaining("no fields");
    }

    @Test
    void aFailedRecordLeavesNoFileThatLooksWhole() throws Exception {
        RecordSchema schema = schema(field("a", type("INT")), new RecordField("b", type("INT"), false));
        try (RecordSetWriter writer =
                Fixtures.writer().createWriter(null, schema, Files.newOutputStream(file), Map.of())) {
            assertThatThrownBy(() -> writer.write(record(schema, 1, null)))
                    .hasMessageContaining("field [b]: has no value");
            assertThatThrownBy(() -> writer.write(record(schema, 1, 2)))
                    .hasMessageContaining("after a write has failed");
            assertThatThrownBy(writer::finishRecordSet).hasMessageContaining("after a write has failed");
        }
        assertThatThrownBy(() -> duck(file, "FROM FILE")).isInstanceOf(SQLException.class);
    }

    @Test
    void aFileWithNoRowsKeepsItsSchema() throws Exception {
        write(schema(field("price", decimal(15, 2))), List.of());
        assertThat(duck(file, "SELECT count(*), typeof(max(price)) FROM FILE")).containsExactly("0|DECIMAL(15,2)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ZSTD", "SNAPPY", "UNCOMPRESSED"})
    void writesDictionariesAndStatisticsInEveryCodec(String codec) throws Exception {
        column(
                decimal(15, 2),
                IntStream.range(0, 1000)
                        .mapToObj(i -> i == 0 ? null : i % 3 - 1)
                        .toList(),
                "Compression Type",
                codec);
        assertThat(
                        duck(
                                file,
                                "SELECT compression, stats_min_value, stats_max_value, stats_null_count, encodings FROM parquet_metadata(FILE)"))
                .containsExactly(codec + "|-1.00|1.00|1|PLAIN_DICTIONARY, RLE, BIT_PACKED");
    }

    @Test
    void rowGroupsLeaveTheHeapAsTheyFill() throws Exception {
        Random random = new Random(1);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (RowWriter writer = (RowWriter) Fixtures.writer("Row Group Size", "100 KB")
                .createWriter(null, schema(field("v", arrayOf(type("BYTE")))), out, Map.of())) {
            byte[] reused = new byte[30_000];
            for (int i = 1; i <= 50; i++) {
                random.nextBytes(reused);
                writer.writeRow(new Object[] {reused});
                assertThat(i * reused.length - out.size()).isLessThan(150_000);
            }
        }
        Files.write(file, out.toByteArray());
        assertThat(duck(file, "SELECT count(DISTINCT v) FROM FILE")).containsExactly("50");
    }

    @Test
    void everyWayThatProcessorsCallAWriterGivesTheSameBytes() throws Exception {
        RecordSchema schema = schema(field("n", type("INT")), new RecordField("unit", type("STRING"), "kg"));
        List<Record> records = List.of(record(schema, 1), record(schema, 2, null));
        DirectParquetWriter service = Fixtures.writer();
        ByteArrayOutputStream merged = new ByteArrayOutputStream();
        RecordSetWriter unclosed = service.createWriter(null, schema, merged, Map.of());
        unclosed.beginRecordSet();
        for (Record record : records) {
            unclosed.write(record);
            unclosed.flush();
        }
        assertThat(unclosed.finishRecordSet().getRecordCount()).isEqualTo(2);
        ByteArrayOutputStream rows = new ByteArrayOutputStream();
        try (RowWriter unfinished = (RowWriter) service.createWriter(null, schema, rows, Map.of())) {
            unfinished.writeRow(new Object[] {1, RowReader.ABSENT});
            unfinished.writeRow(new Object[] {2, null});
        }

        write(schema, records);
        assertThat(duck(file, "FROM FILE")).containsExactly("1|kg", "2|null");
        assertThat(file).hasBinaryContent(merged.toByteArray()).hasBinaryContent(rows.toByteArray());
    }
}
