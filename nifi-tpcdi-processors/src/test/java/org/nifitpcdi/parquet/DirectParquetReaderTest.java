package org.nifitpcdi.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.nifitpcdi.parquet.Fixtures.decimal;
import static org.nifitpcdi.parquet.Fixtures.duck;
import static org.nifitpcdi.parquet.Fixtures.field;
import static org.nifitpcdi.parquet.Fixtures.record;
import static org.nifitpcdi.parquet.Fixtures.schema;
import static org.nifitpcdi.parquet.Fixtures.type;

import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.nifi.json.JsonRecordSetWriter;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.RecordSetWriter;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordSchema;
import org.apache.nifi.util.NoOpProcessor;
import org.apache.nifi.util.TestRunner;
import org.apache.nifi.util.TestRunners;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What we find in the files that DuckDB writes. */
class DirectParquetReaderTest {
    private Path file;

    @BeforeEach
    void nameFile(@TempDir Path directory) {
        file = directory.resolve("test.parquet");
    }

    private byte[] export(String query, String options) throws Exception {
        duck(file, "COPY (" + query + ") TO FILE (FORMAT parquet" + options + ")");
        return Files.readAllBytes(file);
    }

    private List<Object> row(String values) throws Exception {
        return new ArrayList<>(
                (List<?>) Fixtures.rows(export("SELECT " + values, "")).getFirst());
    }

    @Test
    void unsignedIntegersStayExactAndNumeric() throws Exception {
        assertThat(
                        row(
                                "255::UTINYINT, 65535::USMALLINT, 4294967295::UINTEGER, 18446744073709551615::UBIGINT, (-128)::TINYINT"))
                .containsExactly((short) 255, 65535, 4294967295L, new BigDecimal("18446744073709551615"), (byte) -128);
    }

    @Test
    void decimalsOfEveryWidthKeepTheirScale() throws Exception {
        assertThat(row("7::DECIMAL(5,0), -1.5::DECIMAL(15,2), -0.01::DECIMAL(22,4), NULL::DECIMAL(22,4)"))
                .containsExactly(new BigDecimal("7"), new BigDecimal("-1.50"), new BigDecimal("-0.0100"), null);
    }

    @Test
    void timestampsOfEveryUnitStayExact() throws Exception {
        assertThat(
                        row(
                                "'1969-12-31 23:59:59.123'::TIMESTAMP_MS, '2024-03-10 02:30:00.123456'::TIMESTAMP, '1969-12-31 23:59:59.123456789'::TIMESTAMP_NS, '2024-11-03 01:30:00-05'::TIMESTAMPTZ"))
                .containsExactly(
                        LocalDateTime.parse("1969-12-31T23:59:59.123"),
                        LocalDateTime.parse("2024-03-10T02:30:00.123456"),
                        LocalDateTime.parse("1969-12-31T23:59:59.123456789"),
                        Instant.parse("2024-11-03T06:30:00Z"));
    }

    @Test
    void recordsKeepWhatJavaSqlTypesWouldChange() throws Exception {
        byte[] content = export(
                "SELECT '2024-03-10 02:30:00'::TIMESTAMP a, '01:02:03.000004'::TIME b, '1582-10-10'::DATE c, '2024-01-01 10:00:00'::TIMESTAMP d",
                "");
        Record record = Fixtures.records(content).getFirst();
        assertThat(record.getValue("d")).isEqualTo(Timestamp.valueOf("2024-01-01 10:00:00"));

        Files.write(file, Fixtures.write(Fixtures.writer(), record.getSchema(), List.of(record)));
        assertThat(duck(file, "FROM FILE"))
                .containsExactly("2024-03-10 02:30:00|01:02:03.000004|1582-10-10|2024-01-01 10:00:00");
    }

    @Test
    void stockWritersTakeTheRecords() throws Exception {
        Record record = Fixtures.records(export(
                        "SELECT '01:02:03.000004'::TIME t, '2024-03-10 02:30:00'::TIMESTAMP gap, [{'d': DATE '2024-01-02'}] l, MAP {1: 1.50} m, 'a'::BLOB b",
                        ""))
                .getFirst();
        TestRunner runner = TestRunners.newTestRunner(NoOpProcessor.class);
        JsonRecordSetWriter json = new JsonRecordSetWriter();
        runner.addControllerService("json", json);
        runner.setProperty(json, "Date Format", "yyyy-MM-dd");
        runner.setProperty(json, "Time Format", "HH:mm:ss");
        runner.setProperty(json, "Timestamp Format", "yyyy-MM-dd");
        runner.enableControllerService(json);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (RecordSetWriter writer = json.createWriter(runner.getLogger(), record.getSchema(), out, Map.of())) {
            writer.write(record);
        }
        assertThat(out.toString(StandardCharsets.UTF_8)).isEqualTo("""
                {"t":"01:02:03","gap":"2024-03-10","l":[{"d":"2024-01-02"}],"m":{"1":1.50},"b":[97]}""");
    }

    @Test
    void nestedValuesTellNullFromEmpty() throws Exception {
        assertThat(
                        row(
                                "[[1, NULL], [], NULL], {'a': NULL::INT, 'b': MAP {'k': [{'x': 'y'}], 'e': []}}, NULL::STRUCT(a INT), [1::TINYINT], 'f0000000-0000-4000-8000-000000000001'::UUID"))
                .hasToString(
                        "[[[1, null], [], null], {a=null, b={e=[], k=[{x=y}]}}, null, [1], f0000000-0000-4000-8000-000000000001]");
    }

    @ParameterizedTest
    @CsvSource({"zstd, V1", "snappy, V2", "gzip, V1", "lz4_raw, V2", "uncompressed, V1"})
    void readsEveryCodecAndEncodingOverSeveralRowGroups(String codec, String version) throws Exception {
        byte[] content = export(
                "SELECT i, 'n' || i, i / 2, i % 3 = 0, 'k' || i % 5 FROM range(10000) t(i)",
                ", COMPRESSION " + codec + ", PARQUET_VERSION " + version + ", ROW_GROUP_SIZE 4096");
        assertThat(Fixtures.rows(content))
                .isEqualTo(IntStream.range(0, 10000)
                        .mapToObj(i -> List.of((long) i, "n" + i, i / 2.0, i % 3 == 0, "k" + i % 5))
                        .toList());
    }

    @Test
    void readsAFileTooLargeToKeepOnTheHeap() throws Exception {
        byte[] content = export(
                "SELECT i, repeat('x', 1000) || i FROM range(6000) t(i)",
                ", COMPRESSION uncompressed, ROW_GROUP_SIZE 2048");
        assertThat(content.length).isGreaterThan(5 << 20);
        assertThat(Fixtures.rows(content))
                .isEqualTo(IntStream.range(0, 6000)
                        .mapToObj(i -> List.of((long) i, "x".repeat(1000) + i))
                        .toList());
    }

    @Test
    void aFileWithNoRowsHasASchema() throws Exception {
        try (RecordReader reader = Fixtures.open(export("SELECT 1::DECIMAL(15,2) price WHERE false", ""))) {
            assertThat(reader.getSchema().getDataType("price")).contains(decimal(15, 2));
            assertThat(reader.nextRecord()).isNull();
        }
    }

    @Test
    void refusesByNameWhatItCannotRead() {
        assertThatThrownBy(() -> Fixtures.rows(export("SELECT 1", ", COMPRESSION brotli")))
                .hasMessageContaining("compressed with BROTLI");
        assertThatThrownBy(() -> row("INTERVAL 1 DAY wait")).hasMessageContaining("field [wait]: type INTERVAL");
        assertThatThrownBy(() -> row("'24:00:00'::TIME t")).hasMessageStartingWith("Record 1: field [t]: value");
    }

    @Test
    void aForeignOrTruncatedFileIsAClearError() throws Exception {
        byte[] whole = export("SELECT 1", "");
        assertThatThrownBy(() -> Fixtures.open(new byte[0])).hasMessageContaining("not a Parquet file: it is empty");
        assertThatThrownBy(() -> Fixtures.open("a,b\n1,2".getBytes(StandardCharsets.UTF_8)))
                .hasMessageContaining("not a Parquet file");
        for (int length = 4; length < whole.length; length++) {
            byte[] cut = Arrays.copyOf(whole, length);
            assertThatThrownBy(() -> Fixtures.open(cut))
                    .isInstanceOf(MalformedRecordException.class)
                    .hasMessageContaining("cut short");
        }
    }

    @Test
    void aDamagedPageFailsItsChecksum() throws Exception {
        RecordSchema schema = schema(field("v", type("STRING")));
        byte[] content = Fixtures.write(
                Fixtures.writer("Compression Type", "UNCOMPRESSED"), schema, List.of(record(schema, "intact")));
        content[new String(content, StandardCharsets.ISO_8859_1).indexOf("intact")]++;
        assertThatThrownBy(() -> Fixtures.rows(content))
                .isInstanceOf(MalformedRecordException.class)
                .hasMessageContaining("checksum");
    }
}
