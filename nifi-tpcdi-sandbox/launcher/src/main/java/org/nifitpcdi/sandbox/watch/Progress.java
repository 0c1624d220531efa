package org.nifitpcdi.sandbox.watch;

import java.time.Duration;

/** Hears how a run is getting on. */
public interface Progress extends AutoCloseable {
    Progress SILENT = new Progress() {};

    /** The work has moved to the child group of this name. */
    default void busy(String group) {}

    default void finished(Report phase) {}

    @Override
    default void close() {}

    /** How long to wait between two looks at the flow, each of which costs NiFi some work. */
    default Duration interval() {
        return Duration.ofMillis(500);
    }
}
