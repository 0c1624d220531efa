package org.nifitpcdi.bench.sheet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.bench.Bench;
import org.nifitpcdi.bench.InputFile;
import org.nifitpcdi.bench.measure.Outcome;
import org.nifitpcdi.bench.measure.Rows;
import org.nifitpcdi.bench.nifi.Part;

/** What the processors that need no database do with a sheet. They write CSV. */
final class RecordWork {
    private final Sheet sheet;
    private final Bench bench;

    RecordWork(Sheet sheet) {
        this.sheet = sheet;
        bench = sheet.bench();
    }

    /** Adds the hash of the key. */
    Work hash() {
        String processor = "HashDataVaultRecord";
        List<String> withHash =
                Stream.concat(sheet.names().stream(), Stream.of("sha")).toList();
        return new Work(
                "hash",
                processor,
                () -> hash(
                        Part.of(processor).with("Record Reader", sheet.reader()).with("key.sha", "id")),
                new Work.Stock(
                        "UpdateRecord",
                        () -> hash(Part.of("UpdateRecord")
                                .with("Record Reader", sheet.delimitedReader(Sheet.textSchema(withHash)))
                                .with("Replacement Value Strategy", "record-path-value")
                                .with("/sha", "hash(toUpperCase(trim(/id)), 'SHA-256')"))),
                () -> Rows.of(sheet.keys()
                        .mapToObj(key -> List.of(
                                key,
                                HexFormat.of()
                                        .formatHex(Rows.sha256()
                                                .digest(Long.toString(key).getBytes(UTF_8)))))));
    }

    private Outcome hash(Part processor) throws IOException, InterruptedException {
        Path output = bench.folder("output");
        return new Outcome(
                bench.nifi()
                        .time(
                                processor.with("Record Writer", bench.csvWriter()),
                                sheet.input().folder(),
                                output),
                Rows.ofCsv(output, List.of("id", "sha")));
    }

    /** Joins each file to one that has a record for each of its keys. */
    Work join() throws IOException {
        LongStream keys = sheet.shape().skewed() ? sheet.keys().distinct() : sheet.keys();
        Path halves = InputFile.write(
                        bench.folder("enrichment"),
                        List.of("id", "twice"),
                        keys.mapToObj(key -> Arrays.<@Nullable Object>asList(key, 2 * key)),
                        sheet.shape().perFlowFile())
                .folder();
        Part ours = Part.of("JoinRecordBatches").with("Join Keys", "id");
        Part stock = Part.of("JoinEnrichment")
                .with("Join Strategy", "SQL")
                .with(
                        "SQL",
                        "SELECT original.*, enrichment.twice FROM original LEFT JOIN enrichment ON original.id = enrichment.id");
        return new Work(
                "join",
                ours.type(),
                () -> join(ours, halves),
                new Work.Stock(stock.type(), () -> join(stock, halves)),
                () -> Rows.of(sheet.keys().mapToObj(key -> List.of(key, 2 * key))));
    }

    private Outcome join(Part processor, Path halves) throws IOException, InterruptedException {
        Part part = processor
                .with("Original Record Reader", sheet.reader())
                .with("Enrichment Record Reader", bench.nifi().share(Part.of("DelimitedReader")))
                .with("Record Writer", bench.csvWriter());
        Path output = bench.folder("output");
        return new Outcome(
                bench.nifi().timeJoin(part, sheet.input().folder(), halves, output),
                Rows.ofCsv(output, List.of("id", "twice")));
    }
}
