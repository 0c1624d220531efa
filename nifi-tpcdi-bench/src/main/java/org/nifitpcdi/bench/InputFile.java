package org.nifitpcdi.bench;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Generated CSV, in one file or several, alone in its folder. */
public record InputFile(Path folder, long records) {
    private static final DateTimeFormatter TIMESTAMP = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

    /** Writes the rows under a header. A null is an empty value. */
    public static InputFile write(Path folder, List<String> header, Stream<List<@Nullable Object>> rows)
            throws IOException {
        return write(folder, header, rows, Integer.MAX_VALUE);
    }

    /** The same in files of at most so many rows. */
    public static InputFile write(Path folder, List<String> header, Stream<List<@Nullable Object>> rows, int perFile)
            throws IOException {
        long records = 0;
        Iterator<List<@Nullable Object>> each = rows.iterator();
        do {
            try (CsvWriter csv =
                    CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(path(folder, records / perFile))) {
                csv.writeRecord(header);
                for (int left = perFile; left > 0 && each.hasNext(); left--, records++) {
                    csv.writeRecord(each.next().stream().map(InputFile::text).toList());
                }
            }
        } while (each.hasNext());
        return new InputFile(folder, records);
    }

    /** The first file. */
    public Path path() {
        return path(folder, 0);
    }

    private static Path path(Path folder, long number) {
        return folder.resolve("input-" + number + ".csv");
    }

    public static String text(@Nullable Object value) {
        return value instanceof LocalDateTime time ? TIMESTAMP.format(time) : Objects.toString(value, "");
    }
}
