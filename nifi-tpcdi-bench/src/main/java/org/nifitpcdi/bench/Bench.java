package org.nifitpcdi.bench;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.bench.database.Server;
import org.nifitpcdi.bench.measure.Round;
import org.nifitpcdi.bench.nifi.Nifi;
import org.nifitpcdi.bench.nifi.Part;
import org.nifitpcdi.sandbox.database.Database;
import org.nifitpcdi.sandbox.workdir.WorkDir;

/**
 * What a benchmark has to work with.
 *
 * @param directory holds its files, and is deleted afterwards
 * @param runs how many rounds count
 * @param tpcdiData the official generator's output; null for sample data
 */
public record Bench(
        Nifi nifi,
        Server server,
        Path directory,
        double scale,
        long seed,
        int runs,
        @Nullable Path tpcdiData) {
    /** A number of rows at this scale, and at least 1. */
    public int scaled(int fullSize) {
        return Math.toIntExact(Math.max(1, Math.round(fullSize * scale)));
    }

    /** The warm-up, then the rounds that count. */
    public List<Round> rounds() {
        return IntStream.rangeClosed(0, runs).mapToObj(Round::new).toList();
    }

    /** An empty folder of this name, in place of any earlier one. */
    public Path folder(String name) throws IOException {
        WorkDir.delete(directory.resolve(name));
        return Files.createDirectories(directory.resolve(name));
    }

    /** The id of the fastest of NiFi's own writers of text. */
    public String csvWriter() throws IOException, InterruptedException {
        return nifi.share(
                Part.of("CSVRecordSetWriter").with("csv-writer", "fast-csv").with("CSV Format", "rfc-4180"));
    }

    /** The id of a connection pool with default settings. */
    public String pool() throws IOException, InterruptedException {
        return pool("");
    }

    /** The id of a connection pool whose URL ends in more of the driver's settings, each as {@code &name=value}. */
    public String pool(String driverSettings) throws IOException, InterruptedException {
        return pool(server.database(), driverSettings);
    }

    /** The same for another database of the server. */
    public String pool(Database database, String driverSettings) throws IOException, InterruptedException {
        Class<?> driver = server.driver();
        String url = database.url()
                + (database.url().contains("?") ? driverSettings : driverSettings.replaceFirst("&", "?"));
        return nifi.share(Part.of("DBCPConnectionPool")
                .with("Database Connection URL", url)
                .with("Database Driver Class Name", driver.getName())
                .with(
                        "database-driver-locations",
                        Database.driverLocation(driver).toString())
                .with("Database User", database.user())
                .with("Password", requireNonNull(database.password())));
    }
}
