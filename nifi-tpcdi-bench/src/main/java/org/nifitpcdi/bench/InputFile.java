package org.nifitpcdi.bench;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A generated CSV file, alone in its folder. */
public record InputFile(Path folder, long records) {
    private static final DateTimeFormatter TIMESTAMP = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

    /** Writes the rows under a header. A null is an empty value. */
    public static InputFile write(Path folder, List<String> header, Stream<List<@Nullable Object>> rows)
            throws IOException {
        long records = 0;
        try (CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(path(folder))) {
            csv.writeRecord(header);
            for (var each = rows.iterator(); each.hasNext(); records++) {
                csv.writeRecord(each.next().stream().map(InputFile::text).toList());
            }
        }
        return new InputFile(folder, records);
    }

    public Path path() {
        return path(folder);
    }

    private static Path path(Path folder) {
        return folder.resolve("input.csv");
    }

    private static String text(@Nullable Object value) {
        return value instanceof LocalDateTime time ? TIMESTAMP.format(time) : Objects.toString(value, "");
    }
}
