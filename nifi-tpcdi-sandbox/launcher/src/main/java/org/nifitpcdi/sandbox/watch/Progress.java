package org.nifitpcdi.sandbox.watch;

/** Hears how a run is getting on. */
public interface Progress extends AutoCloseable {
    Progress SILENT = new Progress() {
        @Override
        public void busy(String group) {}

        @Override
        public void finished(Report phase) {}
    };

    /** The work has moved to the child group of this name. */
    void busy(String group);

    void finished(Report phase);

    @Override
    default void close() {}
}
