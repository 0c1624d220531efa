package org.nifitpcdi.sandbox.workdir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkDirsTest {
    @TempDir
    Path home;

    @TempDir
    Path own;

    private WorkDirs workDirs;

    @BeforeEach
    void create() {
        workDirs = new WorkDirs(home);
    }

    @Test
    void aTemporaryDirectoryGoesWithItsLease() throws IOException {
        try (WorkDirs.Lease lease = workDirs.lease(null)) {
            assertThat(lease.workDir().path()).isDirectory().hasParentRaw(home);
        }
        assertThat(home).isEmptyDirectory();
    }

    @Test
    void aFailureLeavesOnlyTheLogs() throws IOException {
        WorkDir workDir;
        try (WorkDirs.Lease lease = workDirs.lease(null)) {
            workDir = lease.workDir();
            Files.createDirectories(workDir.postgresql());
            lease.keepLogs();
        }
        assertThat(workDir.path().toFile().list()).containsExactly("logs");
    }

    @Test
    void aGivenDirectoryStaysAndKeepsItsSecrets() throws IOException {
        workDirs.lease(own).close();
        Secrets first = new WorkDir(own).secrets();
        workDirs.lease(own).close();

        assertThat(new WorkDir(own).secrets()).isEqualTo(first);
        assertThat(home).isEmptyDirectory();
    }

    @Test
    void refusesAFolderWithOtherFilesAndLeavesItAlone() throws IOException {
        Files.writeString(own.resolve("notes.txt"), "mine");

        assertThatThrownBy(() -> workDirs.lease(own)).hasMessageContaining("holds other files");
        assertThat(own.toFile().list()).containsExactly("notes.txt");
    }

    @Test
    void refusesAPathThatAShellWouldExpand() {
        assertThatThrownBy(() -> workDirs.lease(own.resolve("$HOME"))).hasMessageContaining("without \" $");
    }

    @Test
    void clearsAwayTheFilesOfAKilledCommand() throws IOException {
        WorkDir abandoned = new WorkDir(home.resolve("abandoned"));
        Files.createDirectories(abandoned.postgresql());
        Files.setLastModifiedTime(abandoned.path(), FileTime.fromMillis(0));

        workDirs.lease(null).close();

        assertThat(abandoned.postgresql()).doesNotExist();
    }

    @Test
    void aSandboxThatWasKilledIsNotRunning() throws IOException {
        workDirs.lease(own).close();
        Files.writeString(new WorkDir(own).access(), "{}");

        assertThatThrownBy(() -> workDirs.running(own)).hasMessageContaining("No sandbox is running");
    }
}
