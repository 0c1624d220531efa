package org.nifitpcdi.sandbox.nifi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.nifitpcdi.sandbox.SandboxException;
import org.nifitpcdi.sandbox.workdir.WorkDir;

/** A work directory's self-signed certificate. */
public final class Keystore {
    private Keystore() {}

    static void createIfMissing(WorkDir workDir) throws IOException, InterruptedException {
        if (Files.exists(workDir.keystore())) {
            return;
        }
        ProcessBuilder keytool = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(), "-genkeypair");
        keytool.command().addAll(List.of("-keyalg", "EC", "-groupname", "secp256r1", "-validity", "3650"));
        keytool.command().addAll(List.of("-dname", "CN=localhost", "-ext", "SAN=dns:localhost,ip:127.0.0.1"));
        keytool.command().addAll(List.of("-keystore", workDir.keystore().toString(), "-storepass:env", "STOREPASS"));
        keytool.environment().put("STOREPASS", workDir.secrets().keystorePassword());
        Process process = keytool.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new SandboxException("Cannot create a certificate for NiFi: " + output.strip());
        }
    }

    /** Trusts this certificate and no other. */
    public static SSLContext trust(WorkDir workDir) throws IOException {
        try {
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(KeyStore.getInstance(
                    workDir.keystore().toFile(),
                    workDir.secrets().keystorePassword().toCharArray()));
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new SandboxException("Cannot read " + workDir.keystore() + ": " + e.getMessage(), e);
        }
    }
}
