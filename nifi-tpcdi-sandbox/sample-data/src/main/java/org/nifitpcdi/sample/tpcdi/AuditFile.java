package org.nifitpcdi.sample.tpcdi;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The {@code _audit.csv} file that states what a source file or a batch holds. */
final class AuditFile {
    private static final String HEADER = "DataSet, BatchID ,Date , Attribute , Value, DValue";

    private final Path path;
    private final String batchId;
    private final List<Supplier<String>> lines = new ArrayList<>();

    /** Describes the subject, whose extension is not part of the audit file's name. */
    AuditFile(Path subject, Batch batch) {
        path = subject.resolveSibling(subject.getFileName().toString().replaceFirst("\\..*", "") + "_audit.csv");
        batchId = Integer.toString(batch.id());
    }

    /** Adds a line that states the counter's final value. */
    Counter counter(String dataSet, String attribute) {
        Counter counter = new Counter();
        lines.add(() -> String.join(",", dataSet, batchId, "", attribute, Long.toString(counter.value), ""));
        return counter;
    }

    void date(String dataSet, String attribute, LocalDate date) {
        lines.add(() -> String.join(",", dataSet, batchId, date.toString(), attribute, "", ""));
    }

    void decimal(String dataSet, String attribute, BigDecimal value) {
        lines.add(() -> String.join(",", dataSet, batchId, "", attribute, "", value.toPlainString()));
    }

    void write() throws IOException {
        StringBuilder text = new StringBuilder(HEADER).append(SourceFile.LINE_END);
        lines.forEach(line -> text.append(line.get()).append(SourceFile.LINE_END));
        Files.writeString(path, text, StandardOpenOption.CREATE_NEW);
    }

    /** A number that grows while the source file is written. */
    static final class Counter {
        private long value;

        void add(long amount) {
            value += amount;
        }

        void increment() {
            value++;
        }

        void incrementIf(boolean condition) {
            value += condition ? 1 : 0;
        }
    }
}
