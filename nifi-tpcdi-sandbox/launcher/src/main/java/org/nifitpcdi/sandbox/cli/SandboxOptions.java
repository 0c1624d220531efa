package org.nifitpcdi.sandbox.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.sandbox.Checkout;
import picocli.CommandLine.Option;

/** The options that every command takes. */
final class SandboxOptions {
    @Option(
            names = "--work-dir",
            paramLabel = "DIR",
            order = 90,
            description = "Holds the files of NiFi and the embedded database; using it again resumes. "
                    + "Default: a temporary directory.")
    @Nullable
    Path workDir;

    @Option(
            names = "--flows",
            paramLabel = "DIR",
            order = 91,
            description = "Holds the flow definitions. Default: the project's flows/.")
    @Nullable
    Path flows;

    Path flows() {
        return flows == null ? Checkout.flows() : flows;
    }
}
