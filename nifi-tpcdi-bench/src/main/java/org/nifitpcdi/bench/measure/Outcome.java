package org.nifitpcdi.bench.measure;

import java.time.Duration;

/**
 * How long one side took over its work, and the rows that came of it.
 *
 * @param bytes the size of its files where that is compared, else 0
 */
public record Outcome(Duration time, Rows rows, long bytes) {
    public Outcome(Duration time, Rows rows) {
        this(time, rows, 0);
    }
}
