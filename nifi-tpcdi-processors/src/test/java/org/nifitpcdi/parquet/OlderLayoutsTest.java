package org.nifitpcdi.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.GroupWriter;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Layouts that Spark, Hive and Avro write and DuckDB does not, made with parquet-java's own record writer. */
class OlderLayoutsTest {
    @TempDir
    Path directory;

    private List<Object> read(String fields, ParquetProperties.WriterVersion version, Consumer<Group> filler)
            throws Exception {
        MessageType schema = MessageTypeParser.parseMessageType("message m {" + fields + "}");
        ParquetProperties properties =
                ParquetProperties.builder().withWriterVersion(version).build();
        ColumnChunkPageWriteStore pages =
                new ColumnChunkPageWriteStore(Compression.SNAPPY.compressor(), schema, properties.getAllocator(), 64);
        ColumnWriteStore columns = properties.newColumnWriteStore(schema, pages);
        RecordConsumer consumer = new ColumnIOFactory().getColumnIO(schema).getRecordWriter(columns);
        Group group = new SimpleGroup(schema);
        filler.accept(group);
        new GroupWriter(consumer, schema).write(group);
        consumer.flush();
        columns.flush();
        Path path = Files.createTempFile(directory, "", ".parquet");
        ParquetFileWriter file = new ParquetFileWriter(
                new LocalOutputFile(path), schema, ParquetFileWriter.Mode.OVERWRITE, 1 << 20, 0, null, properties);
        file.start();
        file.startBlock(1);
        pages.flushToFileWriter(file);
        file.endBlock();
        file.end(Map.of());
        return new ArrayList<>((List<?>) Fixtures.rows(Files.readAllBytes(path)).getFirst());
    }

    private List<Object> read(String fields, Consumer<Group> filler) throws Exception {
        List<Object> row = read(fields, ParquetProperties.WriterVersion.PARQUET_1_0, filler);
        assertThat(read(fields, ParquetProperties.WriterVersion.PARQUET_2_0, filler))
                .isEqualTo(row);
        return row;
    }

    @Test
    void int96IsAnInstant() throws Exception {
        assertThat(read("optional int96 t;", row -> row.add("t", new NanoTime(2_440_587, 86_399_999_999_999L))))
                .containsExactly(Instant.parse("1969-12-31T23:59:59.999999999Z"));
    }

    @Test
    void decimalsMayBeBytesOfAnyLength() throws Exception {
        Binary minusTwo = Binary.fromConstantByteArray(new byte[] {-1, -2});
        assertThat(read(
                        "optional binary a (DECIMAL(30,2)); optional fixed_len_byte_array(2) b (DECIMAL(4,1));",
                        row -> row.append("a", minusTwo).append("b", minusTwo)))
                .containsExactly(new BigDecimal("-0.02"), new BigDecimal("-0.2"));
    }

    @Test
    void listsMayHaveOneTwoOrThreeLevels() throws Exception {
        String fields = """
                repeated int32 bare;
                optional group two (LIST) { repeated int32 array; }
                optional group avro (LIST) { repeated group array { required int32 x; } }
                optional group thrift (LIST) { repeated group thrift_tuple { required int32 x; } }
                optional group hive (LIST) { repeated group bag { optional int32 array_element; } }
                optional group deep (LIST) { repeated group array (LIST) { repeated int32 array; } }
                optional group old (MAP) { repeated group map (MAP_KEY_VALUE) { required int32 key; optional int32 value; } }
                repeated int32 none;""";
        assertThat(read(fields, row -> {
                    row.append("bare", 1).append("bare", 2);
                    row.addGroup("two").append("array", 3).append("array", 4);
                    row.addGroup("avro").addGroup("array").append("x", 5);
                    row.addGroup("thrift").addGroup("thrift_tuple").append("x", 6);
                    row.addGroup("hive").addGroup("bag").append("array_element", 7);
                    row.addGroup("deep").addGroup("array").append("array", 8).append("array", 9);
                    row.addGroup("old").addGroup("map").append("key", 10).append("value", 11);
                }))
                .hasToString("[[1, 2], [3, 4], [{x=5}], [{x=6}], [7], [[8, 9]], {10=11}, []]");
    }

    @Test
    void textThatIsNotUtf8IsAnError() {
        assertThatThrownBy(() -> read(
                        "optional binary s (STRING);",
                        row -> row.append("s", Binary.fromConstantByteArray(new byte[] {-1}))))
                .hasMessageContaining("Record 1: field [s]")
                .hasMessageContaining("is not UTF-8");
    }
}
