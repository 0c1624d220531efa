package org.nifitpcdi.sandbox.nifi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.sandbox.Checkout;
import org.nifitpcdi.sandbox.workdir.Secrets;
import org.nifitpcdi.sandbox.workdir.WorkDir;

/** Writes NiFi's {@code conf} folder from the templates beside this class. */
final class NifiConfiguration {
    static final String USERNAME = "admin";

    private static final List<String> XML_FILES =
            List.of("authorizers.xml", "login-identity-providers.xml", "logback.xml", "state-management.xml");

    private NifiConfiguration() {}

    static void write(Path conf, WorkDir workDir, int port, @Nullable Path moreNars) throws IOException {
        Secrets secrets = workDir.secrets();
        Files.createDirectories(conf);
        for (String name : XML_FILES) {
            Files.writeString(
                    conf.resolve(name),
                    template(name).replace("@username@", USERNAME).replace("@password@", secrets.nifiPassword()));
        }
        Properties properties = new Properties();
        properties.load(new StringReader(template("nifi.properties")));
        properties.setProperty("nifi.web.https.port", Integer.toString(port));
        properties.setProperty(
                "nifi.nar.library.directory", Checkout.nifiLibraries().toString());
        if (moreNars != null) {
            properties.setProperty("nifi.nar.library.directory.more", moreNars.toString());
        }
        properties.setProperty("nifi.sensitive.props.key", secrets.sensitivePropertiesKey());
        for (String store : List.of("nifi.security.keystore", "nifi.security.truststore")) {
            properties.setProperty(store, workDir.keystore().toString());
            properties.setProperty(store + "Passwd", secrets.keystorePassword());
        }
        try (OutputStream out = Files.newOutputStream(conf.resolve("nifi.properties"))) {
            properties.store(out, "Written anew at every start");
        }
    }

    private static String template(String name) throws IOException {
        return IOUtils.resourceToString("/org/nifitpcdi/sandbox/nifi/" + name, UTF_8);
    }
}
