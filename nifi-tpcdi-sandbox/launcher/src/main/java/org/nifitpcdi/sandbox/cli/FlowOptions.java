package org.nifitpcdi.sandbox.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of a command that runs a flow. */
final class FlowOptions {
    @Option(
            names = "--jdbc-url",
            paramLabel = "URL",
            description = "The PostgreSQL database to load, as jdbc:postgresql://HOST:PORT/DATABASE?user=USER. "
                    + "The password is best given in PGPASSWORD. Default: an embedded database.")
    @Nullable
    String jdbcUrl;

    @Option(names = "--replace", description = "Drops and recreates the flow's tables if they exist.")
    boolean replace;

    @Option(names = "--keep", description = "Leaves NiFi and the embedded database up after the result, until Ctrl-C.")
    boolean keep;
}
