package org.nifitpcdi.bench.measure;

import java.time.Duration;

/** How long one side took over its work, and the rows that came of it. */
public record Outcome(Duration time, Rows rows) {}
