package org.nifitpcdi.bench;

import java.io.IOException;
import java.util.List;
import org.nifitpcdi.bench.database.Server;
import org.nifitpcdi.bench.measure.Trial;
import org.nifitpcdi.sandbox.nifi.NifiServer;

/** Measures one piece of work, in one or more trials, on one database. */
public interface Benchmark {
    /** What the command line calls it. */
    String name();

    default boolean runsOn(Server server) {
        return true;
    }

    /** One that does not runs once, whichever databases are chosen. */
    default boolean usesDatabase() {
        return true;
    }

    default int heapMegabytes() {
        return NifiServer.DEFAULT_HEAP_MEGABYTES;
    }

    /** Returns its trials, each with all of its rounds run. */
    List<Trial> run(Bench bench) throws IOException, InterruptedException;
}
