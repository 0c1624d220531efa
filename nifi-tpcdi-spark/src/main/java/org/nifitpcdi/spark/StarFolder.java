package org.nifitpcdi.spark;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.nifitpcdi.sandbox.SandboxException;

/**
 * The Parquet output of the TPC-H flow.
 *
 * @param description the flow's sentence about the schema and the source
 */
record StarFolder(Path path, String description) {
    /** Those that the query reads. Both schemas have them. */
    static final List<String> TABLES = List.of("fact_lineorder", "dim_customer", "dim_supplier");

    /** Passes over a file that is still being written. */
    static final String FILES = "part-*.parquet";

    private static final Pattern SAMPLE = Pattern.compile(" star of sample data at scale factor (\\d+(?:\\.\\d+)?),");

    /** Fails unless every table that the query reads is finished. */
    static StarFolder open(Path path) throws IOException {
        Path label = path.resolve("_star.txt");
        if (!Files.isRegularFile(label)) {
            throw new SandboxException("Cannot find a star in " + path + ". Build one with ./run tpch, and give the "
                    + "same --work-dir or --out here.");
        }
        for (String table : TABLES) {
            requireFinished(path.resolve(table));
        }
        return new StarFolder(path, Files.readString(label).strip());
    }

    /** The scale factor, if the star was built from sample data. */
    OptionalDouble sampleScale() {
        Matcher sample = SAMPLE.matcher(description);
        return sample.find() ? OptionalDouble.of(Double.parseDouble(sample.group(1))) : OptionalDouble.empty();
    }

    private static void requireFinished(Path table) throws IOException {
        if (!Files.exists(table.resolve("_SUCCESS"))) {
            throw new SandboxException("The table in " + table + " is not finished: it has no _SUCCESS. Let the flow "
                    + "end, or run ./run tpch again.");
        }
        try (DirectoryStream<Path> files = Files.newDirectoryStream(table, FILES)) {
            if (!files.iterator().hasNext()) {
                throw new SandboxException("The table in " + table + " has no files, so there is nothing to analyse");
            }
        }
    }
}
