package org.nifitpcdi.sandbox.workdir;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.sandbox.SandboxException;

/** The work directories of a checkout: temporary ones are folders in its home, and others in use are links there. */
public final class WorkDirs {
    /** Long enough for a new directory to be locked, and for the servers of a killed command to stop. */
    private static final Duration SETTLING_TIME = Duration.ofMinutes(1);

    private final Path home;

    public WorkDirs(Path home) {
        this.home = home;
    }

    /** Takes the given directory, or else a new temporary one. */
    public Lease lease(@Nullable Path directory) throws IOException {
        Files.createDirectories(home);
        sweep();
        Path entry = home.resolve(UUID.randomUUID().toString().substring(0, 8));
        WorkDir workDir = new WorkDir(
                directory == null ? entry : directory.toAbsolutePath().normalize());
        FileChannel lock = workDir.lock();
        if (directory != null) {
            Files.createSymbolicLink(entry, workDir.path());
        }
        return new Lease(workDir, entry, lock);
    }

    /** Finds the running sandbox in the given directory, or else the only one that is running. */
    public WorkDir running(@Nullable Path directory) throws IOException {
        List<Path> found = new ArrayList<>();
        for (Path candidate : directory == null ? entries() : List.of(directory)) {
            WorkDir workDir = new WorkDir(candidate);
            if (Files.exists(workDir.access()) && workDir.isInUse() && !found.contains(candidate.toRealPath())) {
                found.add(candidate.toRealPath());
            }
        }
        if (found.isEmpty()) {
            String place = directory == null ? "" : " in " + directory;
            throw new SandboxException("No sandbox is running" + place + ". Start one with ./run up.");
        }
        if (found.size() > 1) {
            throw new SandboxException("Several sandboxes are running. Choose one with --work-dir: " + found);
        }
        return new WorkDir(found.getFirst());
    }

    /** Clears away what killed commands left. */
    private void sweep() throws IOException {
        Instant settled = Instant.now().minus(SETTLING_TIME);
        for (Path entry : entries()) {
            try {
                if (Files.getLastModifiedTime(entry, NOFOLLOW_LINKS).toInstant().isBefore(settled)
                        && !new WorkDir(entry).isInUse()) {
                    discard(entry, true);
                }
            } catch (NoSuchFileException e) {
                // Another command has cleared it first.
            }
        }
    }

    private List<Path> entries() throws IOException {
        return Files.isDirectory(home) ? list(home) : List.of();
    }

    private static void discard(Path entry, boolean keepLogs) throws IOException {
        if (Files.isSymbolicLink(entry)) {
            Files.delete(entry);
        } else if (keepLogs) {
            for (Path child : list(entry)) {
                if (!child.equals(new WorkDir(entry).logs())) {
                    WorkDir.delete(child);
                }
            }
        } else {
            WorkDir.delete(entry);
        }
    }

    private static List<Path> list(Path directory) throws IOException {
        try (Stream<Path> children = Files.list(directory)) {
            return children.sorted().toList();
        }
    }

    /** The sole use of a work directory. Closing it deletes a temporary one. */
    public static final class Lease implements AutoCloseable {
        private final WorkDir workDir;
        private final Path entry;
        private final FileChannel lock;
        private boolean keepLogs;

        private Lease(WorkDir workDir, Path entry, FileChannel lock) {
            this.workDir = workDir;
            this.entry = entry;
            this.lock = lock;
        }

        public WorkDir workDir() {
            return workDir;
        }

        public boolean isTemporary() {
            return entry.equals(workDir.path());
        }

        /** Lets the logs outlive a temporary directory's other files. */
        public void keepLogs() {
            keepLogs = true;
        }

        @Override
        public void close() throws IOException {
            try (lock) {
                Files.deleteIfExists(workDir.access());
                discard(entry, keepLogs);
            }
        }
    }
}
