package org.nifitpcdi.sample.tpcdi;

import java.io.IOException;
import java.nio.file.Path;

/** Writes three batches of sample data in the file formats of TPC-DI. */
public final class TpcdiSample {
    /** A scale that loads in a few seconds. */
    public static final double DEFAULT_SCALE = 0.1;

    /** The smallest scale that has enough customers for the audit. */
    public static final double MIN_SCALE = 0.1;

    /** The seed to use when the user names none. */
    public static final long DEFAULT_SEED = 1;

    private TpcdiSample() {}

    /** Writes Batch1 to Batch3 and the audit files into the directory. */
    public static void write(Path directory, double scale, long seed) throws IOException {
        throw new IOException("The sample generator is not written yet");
    }
}
