package org.nifitpcdi.sandbox.cli;

import org.nifitpcdi.sandbox.watch.Progress;
import org.nifitpcdi.sandbox.watch.Report;

/** Progress for a log or a pipe. */
final class ProgressLines implements Progress {
    @Override
    public void busy(String group) {
        System.out.println("Running: " + group);
    }

    @Override
    public void finished(Report phase) {
        System.out.println("Finished: " + phase.phase());
    }
}
