package org.nifitpcdi.bench.measure;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.sandbox.SandboxException;

/**
 * The fingerprint of some rows, whatever their order.
 *
 * @param checksum the sum of the rows' hashes
 */
public record Rows(long count, long checksum) {
    /** Fails unless the rows are those expected, and there are some. */
    public void requireSame(Rows expected, String what) {
        if (!equals(expected)) {
            throw new SandboxException(what + " are not the same rows: " + this + " against " + expected);
        }
        if (count == 0) {
            throw new SandboxException(what + " have no rows to compare");
        }
    }

    public static Rows of(Stream<? extends List<? extends @Nullable Object>> rows) {
        Builder all = new Builder();
        rows.forEach(all::add);
        return all.build();
    }

    public Rows plus(Rows other) {
        return new Rows(count + other.count, checksum + other.checksum);
    }

    /** The named columns of every CSV file in a folder. */
    public static Rows ofCsv(Path folder, List<String> columns) throws IOException {
        Builder rows = new Builder();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                try (CsvReader<NamedCsvRecord> csv = CsvReader.builder().ofNamedCsvRecord(file)) {
                    csv.forEach(
                            row -> rows.add(columns.stream().map(row::getField).toList()));
                }
            }
        }
        return rows.build();
    }

    public static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public String toString() {
        return count + " with checksum " + HexFormat.of().toHexDigits(checksum);
    }

    /** Takes rows one by one. Values are the same if their text is. */
    public static final class Builder {
        private final MessageDigest hash = sha256();
        private long count;
        private long checksum;

        public void add(List<? extends @Nullable Object> row) {
            StringBuilder text = new StringBuilder();
            for (Object value : row) {
                if (value == null) {
                    text.append('-');
                } else {
                    String shown = value.toString();
                    text.append(shown.length()).append(':').append(shown);
                }
            }
            count++;
            checksum += ByteBuffer.wrap(hash.digest(text.toString().getBytes(UTF_8)))
                    .getLong();
        }

        public Rows build() {
            return new Rows(count, checksum);
        }
    }
}
