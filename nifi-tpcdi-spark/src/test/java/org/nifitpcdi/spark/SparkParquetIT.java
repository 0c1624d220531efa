package org.nifitpcdi.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.airlift.compress.Compressor;
import java.io.File;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.record.Record;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.io.LocalInputFile;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nifitpcdi.parquet.DirectParquetReader;
import org.nifitpcdi.sandbox.Checkout;
import org.nifitpcdi.sandbox.database.Database;
import org.nifitpcdi.sandbox.workdir.WorkDir;

/** Spark reads what DirectParquetWriter writes, and DirectParquetReader reads what Spark writes. */
class SparkParquetIT {
    private static Spark spark;

    @TempDir
    Path folder;

    @BeforeAll
    static void startSpark(@TempDir Path work) throws Exception {
        spark = Spark.start("local", Map.of("spark.sql.datetime.java8API.enabled", "true"), new WorkDir(work));
    }

    @AfterAll
    static void stopSpark() throws Exception {
        spark.close();
    }

    @Test
    void theLibrariesUnderTestAreThoseOfTheNar() throws Exception {
        String bundled = Files.readString(Checkout.root().resolve("nifi-tpcdi-processors/target/classpath"));

        assertThat(Stream.of(ParquetFileWriter.class, ColumnWriteStore.class, Compressor.class)
                        .map(type -> Database.driverLocation(type).toString()))
                .isSubsetOf(bundled.split(File.pathSeparator));
    }

    @ParameterizedTest
    @ValueSource(strings = {"ZSTD", "SNAPPY"})
    void sparkReadsEveryTypeThatWeWrite(String codec) throws Exception {
        Path file = Samples.write(folder, Samples.SHARED, Map.of("Compression Type", codec, "instant", "instant"));

        assertThat(chunks(file)).extracting(chunk -> chunk.getCodec().name()).containsOnly(codec);
        assertSparkReads(file, Samples.SHARED);
    }

    @Test
    void sparkReadsTypesThatItLacksAsTheNearestThatItHas() throws Exception {
        Map<String, String> unsigned = new HashMap<>();
        Stream.of("uint8", "uint16", "uint32", "uint64").forEach(type -> unsigned.put(type, type));

        assertSparkReads(Samples.write(folder, Samples.FOREIGN, unsigned), Samples.FOREIGN);
    }

    @Test
    void sparkReadsOurFileWithNoRows() throws Exception {
        List<Sample> empty = Samples.SHARED.stream().map(Sample::withoutValues).toList();

        assertSparkReads(Samples.write(folder, empty, Map.of("instant", "instant")), empty);
    }

    /** Spark passes over row groups and pages by their statistics and dictionaries, so wrong ones would lose rows. */
    @Test
    void sparkFiltersManyRowGroupsWithoutLosingARow() throws Exception {
        List<Sample> samples = List.of(
                Sample.of(
                        "amount",
                        Samples.decimal(30, 2),
                        "decimal(30,2)",
                        series(i -> BigDecimal.valueOf(i - 2500, 2))),
                Sample.of(
                        "word",
                        Samples.type("STRING"),
                        "string",
                        series(i -> List.of("a", "é", "😀").get(i / 700 % 3))));
        Path file = Samples.write(folder, samples, Map.of("Row Group Size", "4 KB"));
        Dataset<Row> rows = spark.session().read().parquet(file.toString());

        assertThat(chunks(file)).hasSizeGreaterThan(6).anyMatch(ColumnChunkMetaData::hasDictionaryPage);
        assertThat(rows.where("amount BETWEEN -0.02 AND 0.01").collectAsList()).hasSize(4);
        assertThat(rows.where("word = 'é'").collectAsList()).hasSize(1400);
    }

    @ParameterizedTest
    @CsvSource({"snappy, false, PARQUET_1_0, INT96", "zstd, true, PARQUET_2_0, TIMESTAMP_MICROS"})
    void weReadEveryTypeThatSparkWrites(String codec, String legacyLayout, String version, String timestamps)
            throws Exception {
        spark.session().conf().set("spark.sql.parquet.writeLegacyFormat", legacyLayout);
        spark.session().conf().set("spark.sql.parquet.outputTimestampType", timestamps);

        Path file = sparkWrites(Samples.SHARED, Map.of("compression", codec, "parquet.writer.version", version));

        assertThat(chunks(file))
                .allMatch(chunk -> chunk.getCodec().name().equalsIgnoreCase(codec))
                .filteredOn(chunk -> chunk.getPath().toDotString().equals("instant"))
                .extracting(
                        chunk -> chunk.getPrimitiveType().getPrimitiveTypeName().name())
                .containsExactly(timestamps.equals("INT96") ? "INT96" : "INT64");
        assertWeRead(file, Samples.SHARED);
    }

    @Test
    void weReadAHighZstandardLevel() throws Exception {
        List<Sample> samples = List.of(Sample.of("word", Samples.type("STRING"), "string", "a", "b"));

        assertWeRead(
                sparkWrites(samples, Map.of("compression", "zstd", "parquet.compression.codec.zstd.level", "20")),
                samples);
    }

    @Test
    void aDateThatSparksOldCalendarShiftsIsRefused() throws Exception {
        List<Sample> samples = List.of(
                Sample.of("day", Samples.type("DATE"), "date", LocalDate.of(1582, 10, 15), LocalDate.of(1000, 1, 1)));
        spark.session().conf().set("spark.sql.parquet.datetimeRebaseModeInWrite", "LEGACY");
        try {
            Path file = sparkWrites(samples, Map.of());

            assertThatThrownBy(() -> assertWeRead(file, samples)).hasMessageContainingAll("Record 2", "old calendar");
        } finally {
            spark.session().conf().unset("spark.sql.parquet.datetimeRebaseModeInWrite");
        }
    }

    @Test
    void weReadSparksFileWithNoRows() throws Exception {
        List<Sample> empty = Samples.SHARED.stream().map(Sample::withoutValues).toList();

        assertWeRead(sparkWrites(empty, Map.of()), empty);
    }

    private static void assertSparkReads(Path file, List<Sample> samples) {
        Dataset<Row> read = spark.session().read().parquet(file.toString());
        List<Row> rows = read.collectAsList();
        assertThat(read.schema()).isEqualTo(sparkSchema(samples));
        for (Sample sample : samples) {
            assertThat(rows.stream().map(row -> Values.plain(row.getAs(sample.name()))))
                    .as(sample.name())
                    .containsExactlyElementsOf(sample.expected());
        }
    }

    private static void assertWeRead(Path file, List<Sample> samples) throws Exception {
        try (InputStream in = Files.newInputStream(file);
                RecordReader reader = new DirectParquetReader().createRecordReader(Map.of(), in, -1, null)) {
            List<Record> records = new ArrayList<>();
            for (Record record = reader.nextRecord(); record != null; record = reader.nextRecord()) {
                records.add(record);
            }
            assertThat(reader.getSchema().getFields())
                    .containsExactlyElementsOf(Samples.schema(samples).getFields());
            for (Sample sample : samples) {
                assertThat(records.stream().map(record -> Values.plain(sample.inRecord(record))))
                        .as(sample.name())
                        .containsExactlyElementsOf(sample.expected());
            }
        }
    }

    private Path sparkWrites(List<Sample> samples, Map<String, String> options) throws Exception {
        List<Row> rows = IntStream.range(0, samples.getFirst().values().size())
                .mapToObj(i -> RowFactory.create(samples.stream()
                        .map(sample -> Values.forSpark(sample.values().get(i)))
                        .toArray()))
                .toList();
        Path table = folder.resolve("table");
        spark.session()
                .createDataFrame(rows, sparkSchema(samples))
                .write()
                .options(options)
                .parquet(table.toString());
        try (Stream<Path> files = Files.list(table)) {
            return files.filter(file -> file.toString().endsWith(".parquet"))
                    .findFirst()
                    .orElseThrow();
        }
    }

    private static StructType sparkSchema(List<Sample> samples) {
        return StructType.fromDDL(String.join(
                ", ",
                samples.stream()
                        .map(sample -> "`" + sample.name() + "` " + sample.sparkType())
                        .toList()));
    }

    private static List<ColumnChunkMetaData> chunks(Path file) throws Exception {
        try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(file))) {
            return reader.getRowGroups().stream()
                    .flatMap(group -> group.getColumns().stream())
                    .toList();
        }
    }

    private static Object[] series(IntFunction<Object> value) {
        return IntStream.range(0, 4200).mapToObj(value).toArray();
    }
}
