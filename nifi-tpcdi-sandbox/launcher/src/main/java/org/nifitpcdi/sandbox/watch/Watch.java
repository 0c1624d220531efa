package org.nifitpcdi.sandbox.watch;

import java.io.IOException;
import java.util.List;

/** Runs a flow as {@link FlowWatcher#run} does, as often as it is asked to. */
@FunctionalInterface
public interface Watch {
    List<Report> untilEnd() throws IOException, InterruptedException;
}
