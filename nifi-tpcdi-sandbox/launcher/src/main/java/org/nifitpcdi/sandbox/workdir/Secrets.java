package org.nifitpcdi.sandbox.workdir;

import java.security.SecureRandom;
import java.util.HexFormat;

/** The passwords and keys of one work directory. */
public record Secrets(
        String nifiPassword, String keystorePassword, String sensitivePropertiesKey, String databasePassword) {
    private static final SecureRandom RANDOM = new SecureRandom();

    static Secrets generate() {
        return new Secrets(random(), random(), random(), random());
    }

    private static String random() {
        byte[] bytes = new byte[16];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    @Override
    public String toString() {
        return "Secrets";
    }
}
