package org.nifitpcdi.sandbox.tpch;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.function.IntConsumer;
import org.nifitpcdi.sample.tpch.TpchSample;
import org.nifitpcdi.sandbox.Checkout;
import org.nifitpcdi.sandbox.SandboxException;
import org.nifitpcdi.sandbox.database.Database;

/**
 * A MySQL database with the TPC-H tables.
 *
 * @param name is stored with the star, so that a later run cannot mix it with another source
 */
public record TpchSource(Database database, String name) {
    /** What the TPC asks to stand beside any time. */
    public static final String FAIR_USE =
            "This workload is derived from the TPC-H Benchmark and as such is not comparable to published "
                    + "TPC-H results, as these results do not comply with the TPC-H Specification.";

    /** The option of {@code mysqld} that {@link #sample} needs. */
    public static final String SERVER_OPTION = "--local-infile=ON";

    /** A database that the user brings. */
    public static TpchSource given(Database database) {
        return new TpchSource(database, database.address());
    }

    /**
     * Generated data, in a database of its own for each scale factor. Fills what is missing of it.
     *
     * @param server any database of the server, by a URL without settings
     * @param progress gets the percentage that is filled, and nothing if all was there
     */
    public static TpchSource sample(Database server, double scale, IntConsumer progress)
            throws IOException, InterruptedException {
        try {
            Database database = server.createSibling("tpch_" + plain(scale).replace('.', '_'));
            new TpchSample(database.url(), database.user(), requireNonNullElse(database.password(), ""), scale)
                    .fill(Files.readString(Checkout.sql(TpchLoad.WORKLOAD).resolve("source.sql")), progress);
            return new TpchSource(database, sampleName(scale));
        } catch (SQLException e) {
            throw new SandboxException("Cannot fill MySQL with " + sampleName(scale) + ": " + e.getMessage(), e);
        }
    }

    public static String sampleName(double scale) {
        return "sample data at scale factor " + plain(scale);
    }

    private static String plain(double scale) {
        return BigDecimal.valueOf(scale).stripTrailingZeros().toPlainString();
    }
}
