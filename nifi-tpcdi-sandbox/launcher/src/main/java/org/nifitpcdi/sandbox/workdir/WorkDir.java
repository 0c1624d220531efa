package org.nifitpcdi.sandbox.workdir;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.apache.commons.io.file.PathUtils;
import org.nifitpcdi.sandbox.Json;
import org.nifitpcdi.sandbox.SandboxException;

/** The layout of a work directory. */
public record WorkDir(Path path) {
    public Path access() {
        return path.resolve("access.json");
    }

    /** Each command has a NiFi of its own, so that a new run never wipes the canvas that {@code up} shows. */
    public Path nifi(String command) {
        return path.resolve("nifi").resolve(command);
    }

    public Path nifiPid() {
        return path.resolve("nifi.pid");
    }

    public Path keystore() {
        return path.resolve("keystore.p12");
    }

    public Path postgresql() {
        return path.resolve("postgresql");
    }

    public Path mysql() {
        return path.resolve("mysql");
    }

    public Path parquet() {
        return path.resolve("parquet");
    }

    public Path sampleData(String workload) {
        return path.resolve("sample-data").resolve(workload);
    }

    public Path logs() {
        return path.resolve("logs");
    }

    public Secrets secrets() throws IOException {
        return Json.read(secretsFile(), Secrets.class);
    }

    /** Deletes a file or a folder, if it exists. Links are not followed. */
    public static void delete(Path path) throws IOException {
        if (Files.exists(path)) {
            PathUtils.delete(path);
        }
    }

    /** Makes the directory this process's own until the channel is closed. */
    FileChannel lock() throws IOException {
        requireUsable();
        Files.createDirectories(path);
        Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
        FileChannel lock = FileChannel.open(lockFile(), CREATE, WRITE);
        if (lock.tryLock() == null) {
            lock.close();
            throw new SandboxException("Another command is using the work directory " + path);
        }
        Files.deleteIfExists(access());
        Files.createDirectories(logs());
        if (!Files.exists(secretsFile())) {
            Json.writePrivate(secretsFile(), Secrets.generate());
        }
        return lock;
    }

    /** Whether another process holds the lock. The holder must not ask: closing a second channel frees the lock. */
    boolean isInUse() throws IOException {
        if (!Files.isWritable(lockFile())) {
            return false;
        }
        try (FileChannel probe = FileChannel.open(lockFile(), WRITE)) {
            return probe.tryLock() == null;
        }
    }

    private void requireUsable() throws IOException {
        // NiFi's web server cannot start from a path that is not ASCII, and PostgreSQL's tools pass paths to a shell.
        if (!path.toString().matches("[\\p{Print}&&[^\"$`\\\\]]*")) {
            throw new SandboxException("Invalid work directory " + path
                    + ": its path must be ASCII, without \" $ ` or \\. Give another with --work-dir.");
        }
        if (Files.exists(path) && !Files.isDirectory(path)) {
            throw new SandboxException("Invalid work directory " + path + ": it is a file");
        }
        if (Files.exists(path) && !Files.exists(lockFile()) && !PathUtils.isEmptyDirectory(path)) {
            throw new SandboxException(
                    "Invalid work directory " + path + ": it holds other files. Give a new or empty directory.");
        }
    }

    private Path lockFile() {
        return path.resolve("sandbox.lock");
    }

    private Path secretsFile() {
        return path.resolve("secrets.json");
    }
}
