package org.nifitpcdi.bench.sheet;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.bench.Bench;
import org.nifitpcdi.bench.InputFile;
import org.nifitpcdi.bench.measure.Outcome;
import org.nifitpcdi.bench.measure.ParquetRows;
import org.nifitpcdi.bench.measure.Rows;
import org.nifitpcdi.bench.nifi.Part;
import org.nifitpcdi.bench.nifi.Pipeline;

/**
 * What the readers and writers do with a sheet, in ConvertRecord. Its other side is the quickest that there is: Parquet
 * without compression or dictionaries.
 */
final class FormatWork {
    private static final Part PLAIN = Part.of("DirectParquetWriter")
            .with("Compression Type", "UNCOMPRESSED")
            .with("Dictionary Encoding", "false")
            .with("Timestamp Type", "instant");
    private static final Part READER = Part.of("DirectParquetReader");
    /** Has the timestamps of the way through Avro, so that both files hold the same. */
    private static final Part WRITER =
            Part.of("DirectParquetWriter").with("Timestamp Type", "instant").with("Time Unit", "MILLISECONDS");

    private static final Part AVRO_WRITER = Part.of("ParquetThroughAvroWriter");
    private static final String THROUGH_AVRO = "parquet-avro";

    private final Sheet sheet;
    private final Bench bench;

    FormatWork(Sheet sheet) {
        this.sheet = sheet;
        bench = sheet.bench();
    }

    /** Both sides compress with Zstandard. */
    Work writeParquet() throws IOException, InterruptedException {
        Path input = asParquet(PLAIN);
        String reader = bench.nifi().share(READER);
        return new Work(
                "writing Parquet",
                WRITER.type(),
                () -> convert(reader, input, WRITER, true),
                new Work.Stock(THROUGH_AVRO, () -> convert(reader, input, AVRO_WRITER, true)),
                this::keysAndHashes);
    }

    /** Both sides read what parquet-avro wrote. */
    Work readParquet() throws IOException, InterruptedException {
        Path input = asParquet(AVRO_WRITER);
        return read(
                "reading Parquet",
                READER.type(),
                bench.nifi().share(READER),
                input,
                new Work.Stock(
                        THROUGH_AVRO,
                        () -> convert(bench.nifi().share(Part.of("ParquetThroughAvroReader")), input, PLAIN, false)));
    }

    /** Both sides give text. */
    Work readFixedWidth() throws IOException, InterruptedException {
        List<Sheet.Type> types = sheet.types();
        StringBuilder layout = new StringBuilder();
        int end = 0;
        for (int i = 0; i < types.size(); i++) {
            layout.append(sheet.names().get(i)).append(' ').append(end + 1).append('-');
            end += types.get(i).width;
            layout.append(end).append('\n');
        }
        Path input =
                write("", "", (column, text) -> text + " ".repeat(types.get(column).width - text.length()), "", "");
        Part reader = Part.of("FixedWidthReader").with("Layout", layout.toString());
        return read(
                "reading fixed widths",
                reader.type(),
                bench.nifi().share(reader),
                input,
                new Work.Stock(
                        "DelimitedReader",
                        () -> convert(
                                bench.nifi().share(Part.of("DelimitedReader")),
                                sheet.input().folder(),
                                PLAIN,
                                false)));
    }

    /** Both sides give text, and a null is an element that is left out. */
    Work readXml() throws IOException, InterruptedException {
        List<String> names = sheet.names();
        Path input = write(
                "<rows>",
                "<row>",
                (column, text) ->
                        text.isEmpty() ? "" : "<" + names.get(column) + ">" + text + "</" + names.get(column) + ">",
                "</row>",
                "</rows>");
        Part ours = Part.of("XmlChangeReader").with("Record Element", "row");
        for (String name : names) {
            ours = ours.with(name, name);
        }
        Part stock = Part.of("XMLReader")
                .with("schema-access-strategy", "schema-text-property")
                .with("schema-text", Sheet.textSchema(names))
                .with("record_format", "true");
        return read(
                "reading XML",
                ours.type(),
                bench.nifi().share(ours),
                input,
                new Work.Stock(stock.type(), () -> convert(bench.nifi().share(stock), input, PLAIN, false)));
    }

    private Work read(String name, String subject, String reader, Path input, Work.Stock stock) {
        return new Work(name, subject, () -> convert(reader, input, PLAIN, false), stock, this::keysAndHashes);
    }

    /** DuckDB gives types of its own, so a model has only the columns whose text is the same in all. */
    private Rows keysAndHashes() {
        return Rows.of(sheet.rows().map(row -> Arrays.asList(row.get(0), row.get(1), row.get(3))));
    }

    private Outcome convert(String reader, Path input, Part writer, boolean sizeCounts)
            throws IOException, InterruptedException {
        Path output = bench.folder("output");
        Duration time = bench.nifi().time(converter(reader, writer), input, output);
        Rows.Builder rows = new Rows.Builder();
        long bytes = 0;
        for (Path file : Pipeline.files(output)) {
            bytes += Files.size(file);
        }
        ParquetRows.read(
                output.resolve("*"), sheet.shape().isHuge() ? List.of("id", "hk", "diff") : sheet.names(), rows);
        return new Outcome(time, rows.build(), sizeCounts ? bytes : 0);
    }

    private Path asParquet(Part writer) throws IOException, InterruptedException {
        Path folder = bench.folder("converted");
        bench.nifi()
                .time(
                        converter(sheet.delimitedReader(sheet.schema()), writer),
                        sheet.input().folder(),
                        folder);
        return folder;
    }

    private Part converter(String reader, Part writer) throws IOException, InterruptedException {
        return Part.of("ConvertRecord")
                .with("Record Reader", reader)
                .with("Record Writer", bench.nifi().share(writer));
    }

    /** Writes the sheet's values in another syntax, in which none of them needs an escape. */
    private Path write(String head, String before, BiFunction<Integer, String, String> cell, String after, String tail)
            throws IOException {
        Path folder = bench.folder("converted");
        Iterator<List<@Nullable Object>> rows = sheet.rows().iterator();
        for (int file = 0; rows.hasNext(); file++) {
            try (Writer out = Files.newBufferedWriter(folder.resolve("input-" + file))) {
                out.write(head);
                for (int left = sheet.shape().perFlowFile(); left > 0 && rows.hasNext(); left--) {
                    List<@Nullable Object> row = rows.next();
                    out.write(IntStream.range(0, row.size())
                            .mapToObj(i -> cell.apply(i, InputFile.text(row.get(i))))
                            .collect(joining("", before, after + "\n")));
                }
                out.write(tail);
            }
        }
        return folder;
    }
}
