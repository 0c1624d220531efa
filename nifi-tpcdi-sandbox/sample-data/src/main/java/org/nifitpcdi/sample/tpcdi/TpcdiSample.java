package org.nifitpcdi.sample.tpcdi;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes three batches of sample data in the file formats of TPC-DI, with the audit files that describe them. */
public final class TpcdiSample {
    /** A scale that loads in a few seconds. */
    public static final double DEFAULT_SCALE = 0.1;

    /** Below this scale, nearly all rows would be reference data and minimum populations. */
    public static final double MIN_SCALE = 0.01;

    /** About 1.5 billion rows. */
    public static final double MAX_SCALE = 1000;

    /** The seed to use when the user names none. */
    public static final long DEFAULT_SEED = 1;

    private TpcdiSample() {}

    /**
     * Writes {@code Batch1} to {@code Batch3} and the audit files. The same scale and seed give the same bytes.
     *
     * @param directory is created if it is missing
     * @param scale gives about the row counts of the TPC-DI scale factor of that number
     * @throws IllegalArgumentException if the scale is not between {@link #MIN_SCALE} and {@link #MAX_SCALE}
     * @throws java.nio.file.FileAlreadyExistsException if the directory holds a batch already
     */
    public static void write(Path directory, double scale, long seed) throws IOException {
        if (!(scale >= MIN_SCALE && scale <= MAX_SCALE)) {
            throw new IllegalArgumentException(
                    "Invalid scale [" + scale + "]: it must be from " + MIN_SCALE + " to " + (int) MAX_SCALE);
        }
        Sample sample = new Sample(directory, scale, seed);
        Files.createDirectories(directory);
        for (Batch batch : Batch.ALL) {
            Files.createDirectory(sample.directory(batch));
        }
        writeSources(sample);
        writeSummaries(sample);
    }

    private static void writeSources(Sample sample) throws IOException {
        Employees employees = new Employees(sample);
        Customers customers = new Customers(sample, employees);
        Companies companies = new Companies(sample);
        Trades trades = new Trades(sample, customers, companies);

        ReferenceFiles.write(sample);
        employees.write();
        FinwireFiles.write(sample, companies);
        CustomerMgmtFile.write(sample, customers);
        for (Batch batch : Batch.ALL) {
            Files.writeString(sample.directory(batch).resolve("BatchDate.txt"), batch.date() + SourceFile.LINE_END);
            if (batch.isIncremental()) {
                CustomerChangeFiles.write(sample, customers, batch);
            }
            new ProspectFile(sample, customers).write(batch);
            TradeFiles.write(sample, trades, batch);
            new WatchFile(sample, customers, companies).write(batch);
            new MarketFile(sample, companies).write(batch);
        }
    }

    /** These files come last, so that a sample whose writing was cut short cannot pass the audit. */
    private static void writeSummaries(Sample sample) throws IOException {
        for (Batch batch : Batch.ALL) {
            AuditFile audit = new AuditFile(sample.directory().resolve(batch.name()), batch);
            audit.date("Batch", "FirstDay", batch.firstDay());
            audit.date("Batch", "LastDay", batch.date());
            audit.write();
        }
        AuditFile audit = new AuditFile(sample.directory().resolve("Generator"), Batch.HISTORY);
        audit.decimal("Generator", "Scale", BigDecimal.valueOf(sample.scale()).setScale(5, RoundingMode.HALF_UP));
        audit.write();
    }
}
