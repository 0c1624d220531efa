package org.nifitpcdi.sample.tpcdi;

import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** A source file that is being written. Closing it writes its audit file. */
final class SourceFile implements Closeable {
    static final String LINE_END = "\r\n";

    private static final long SEQUENCE_NUMBERS_PER_BATCH = 1_000_000_000;

    private final Batch batch;
    private final boolean csv;
    private final Writer writer;
    private final AuditFile audit;
    private final StringBuilder line = new StringBuilder();
    private long sequenceNumber;

    SourceFile(Sample sample, Batch batch, String name) throws IOException {
        Path path = sample.directory(batch).resolve(name);
        this.batch = batch;
        csv = name.endsWith(".csv");
        writer = Files.newBufferedWriter(path, StandardCharsets.US_ASCII);
        audit = new AuditFile(path, batch);
        sequenceNumber = batch.id() * SEQUENCE_NUMBERS_PER_BATCH;
    }

    AuditFile.Counter counter(String dataSet, String attribute) {
        return audit.counter(dataSet, attribute);
    }

    /** For content that is not delimited. */
    Writer writer() {
        return writer;
    }

    /** Comma-separated files quote a field where they must. Pipe-separated files know no quoting. */
    void row(Object... fields) throws IOException {
        line.setLength(0);
        for (Object field : fields) {
            line.append(csv ? quoted(field.toString()) : field).append(csv ? ',' : '|');
        }
        line.setLength(line.length() - 1);
        writer.append(line.append(LINE_END));
    }

    void insert(Object... fields) throws IOException {
        change(true, fields);
    }

    /** A row that starts with a change flag and a sequence number in the incremental batches. */
    void change(boolean isNew, Object... fields) throws IOException {
        if (batch.isIncremental()) {
            writer.write((isNew ? "I|" : "U|") + sequenceNumber++ + '|');
        }
        row(fields);
    }

    private static String quoted(String field) {
        return field.contains(",") || field.contains("\"") ? '"' + field.replace("\"", "\"\"") + '"' : field;
    }

    @Override
    public void close() throws IOException {
        writer.close();
        audit.write();
    }
}
