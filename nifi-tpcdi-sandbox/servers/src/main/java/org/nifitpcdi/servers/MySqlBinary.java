package org.nifitpcdi.servers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;

/** Finds a {@code mysqld} on the PATH, or else installs conda-forge's in the user's cache directory. */
final class MySqlBinary {
    /** MariaDB's server has the same name, and versions from 10. */
    private static final Pattern SUPPORTED = Pattern.compile("Ver (8|9|[1-9]\\d)\\.(?!.*MariaDB)");

    private static final String PACKAGE = "mysql-server=9";

    private MySqlBinary() {}

    static synchronized Path find(Map<String, String> environment) throws IOException {
        for (Path candidate : onPath("mysqld", environment)) {
            if (SUPPORTED.matcher(run(candidate.toString(), "--version")).find()) {
                return candidate.toRealPath();
            }
        }
        Path cache = Path.of(environment.getOrDefault("XDG_CACHE_HOME", System.getProperty("user.home") + "/.cache"))
                .resolve("nifi-tpcdi");
        Path prefix = cache.resolve("mysql");
        Path installed = prefix.resolve("installed");
        if (!Files.exists(installed)) {
            List<Path> installers = onPath("micromamba", environment);
            if (installers.isEmpty()) {
                throw new IOException("Cannot find a MySQL server. Put the mysqld of MySQL 8 or later (not MariaDB) on "
                        + "the PATH, or micromamba, which then installs one. Or give the URL of a running server.");
            }
            Files.createDirectories(cache);
            try (FileChannel guard = FileChannel.open(cache.resolve("mysql.lock"), CREATE, WRITE)) {
                guard.lock();
                if (!Files.exists(installed)) {
                    FileUtils.deleteDirectory(prefix.toFile());
                    String installer = installers.getFirst().toString();
                    run(installer, "create", "-qy", "-p", prefix.toString(), "-c", "conda-forge", PACKAGE);
                    Files.createFile(installed);
                }
            }
        }
        return prefix.resolve("bin/mysqld");
    }

    private static List<Path> onPath(String program, Map<String, String> environment) {
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(environment.getOrDefault("PATH", ""))
                .filter(directory -> !directory.isEmpty())
                .map(directory -> Path.of(directory, program))
                .filter(Files::isExecutable)
                .toList();
    }

    private static String run(String... command) throws IOException {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException("[" + String.join(" ", command) + "] failed: " + output.strip());
        }
        return output;
    }
}
