package org.nifitpcdi.bench.hash;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.bench.Bench;
import org.nifitpcdi.bench.Benchmark;
import org.nifitpcdi.bench.InputFile;
import org.nifitpcdi.bench.measure.Baseline;
import org.nifitpcdi.bench.measure.Outcome;
import org.nifitpcdi.bench.measure.Round;
import org.nifitpcdi.bench.measure.Rows;
import org.nifitpcdi.bench.measure.Trial;
import org.nifitpcdi.bench.nifi.Part;

/** Adds a hash key and a hashdiff to records, beside UpdateRecord with the same reader and writer. */
public final class HashBenchmark implements Benchmark {
    private static final int RECORDS = 1_000_000;
    private static final Baseline STOCK = Baseline.atMostTimesAsLongAs(0.33, "UpdateRecord");
    private static final List<String> FIELDS = List.of("document_id", "author", "department", "mime_type", "title");
    private static final List<String> PAYLOAD = FIELDS.subList(1, FIELDS.size());
    private static final List<String> WITH_HASHES =
            Stream.concat(FIELDS.stream(), Stream.of("hk", "hd")).toList();
    private static final List<String> MIME_TYPES = List.of("application/pdf", "text/plain", "image/tiff");

    @Override
    public String name() {
        return "hash";
    }

    @Override
    public boolean usesDatabase() {
        return false;
    }

    @Override
    public List<Trial> run(Bench bench) throws IOException, InterruptedException {
        return List.of(measure(bench, documents(bench)));
    }

    /** No value is null or needs an escape, so that the baseline can do without the functions for those. */
    private static InputFile documents(Bench bench) throws IOException {
        SplittableRandom random = new SplittableRandom(bench.seed());
        return InputFile.write(
                bench.folder("documents"),
                FIELDS,
                IntStream.rangeClosed(1, bench.scaled(RECORDS))
                        .mapToObj(document -> Arrays.<@Nullable Object>asList(
                                "doc-" + document,
                                "user" + random.nextInt(5_000),
                                "Department " + random.nextInt(40),
                                MIME_TYPES.get(random.nextInt(MIME_TYPES.size())),
                                "Report " + Long.toHexString(random.nextLong()))));
    }

    private static Trial measure(Bench bench, InputFile input) throws IOException, InterruptedException {
        Part ours = Part.of("HashDataVaultRecord")
                .with("Record Reader", reader(bench, FIELDS))
                .with("key.hk", "document_id")
                .with("hashdiff.hd", String.join(", ", PAYLOAD));
        // With the hashes in the reader's schema, UpdateRecord need not derive a new schema for every record.
        Part stock = Part.of(STOCK.name())
                .with("Record Reader", reader(bench, WITH_HASHES))
                .with("Replacement Value Strategy", "record-path-value")
                .with("/hk", "hash(toUpperCase(trim(/document_id)), 'SHA-256')")
                .with(
                        "/hd",
                        PAYLOAD.stream()
                                .map(field -> field + "=', /" + field)
                                .collect(joining(", '|", "hash(concat('", "), 'SHA-256')")));
        Trial trial = new Trial("a key and a hashdiff", input.records(), ours.type(), STOCK);
        for (Round round : bench.rounds()) {
            trial.compare(round, () -> hash(bench, ours, input), () -> hash(bench, stock, input));
        }
        return trial;
    }

    private static Outcome hash(Bench bench, Part processor, InputFile input) throws IOException, InterruptedException {
        Path output = bench.folder("output");
        Duration time = bench.nifi().time(processor.with("Record Writer", bench.csvWriter()), input.folder(), output);
        return new Outcome(time, Rows.ofCsv(output, WITH_HASHES));
    }

    private static String reader(Bench bench, List<String> fields) throws IOException, InterruptedException {
        String schema = fields.stream()
                .map(field -> "{\"name\": \"" + field + "\", \"type\": [\"null\", \"string\"]}")
                .collect(joining(", ", "{\"type\": \"record\", \"name\": \"document\", \"fields\": [", "]}"));
        return bench.nifi()
                .share(Part.of("DelimitedReader")
                        .with("Schema Access Strategy", "schema-text-property")
                        .with("Schema Text", schema)
                        .with("Treat First Line as Header", "true")
                        .with("Ignore CSV Header Column Names", "false"));
    }
}
