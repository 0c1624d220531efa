package org.nifitpcdi.sandbox;

import java.nio.file.Path;

/** Where the project's sources and build output are. */
public final class Checkout {
    private Checkout() {}

    public static Path root() {
        String home = System.getProperty("nifitpcdi.home");
        if (home == null) {
            throw new SandboxException("The system property nifitpcdi.home is not set. Start the sandbox with ./run.");
        }
        return Path.of(home);
    }

    public static Path flows() {
        return root().resolve("flows");
    }

    public static Path sql(String workload) {
        return root().resolve("sql").resolve(workload);
    }

    public static Path nifiLibraries() {
        return root().resolve("nifi-tpcdi-sandbox/nifi/target/lib");
    }

    public static Path postgresqlBinaries() {
        return root().resolve("target/postgresql");
    }

    /** Holds the temporary work directories, and a link to each other one that is in use. */
    public static Path sandboxes() {
        return root().resolve("target/sandboxes");
    }
}
