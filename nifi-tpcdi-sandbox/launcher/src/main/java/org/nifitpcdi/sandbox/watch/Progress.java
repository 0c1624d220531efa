package org.nifitpcdi.sandbox.watch;

/** Hears how a run is getting on. */
public interface Progress extends AutoCloseable {
    /** The work has moved to the child group of this name. */
    void busy(String group);

    void finished(Report phase);

    @Override
    default void close() {}
}
