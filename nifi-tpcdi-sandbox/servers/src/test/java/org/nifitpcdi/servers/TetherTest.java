package org.nifitpcdi.servers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TetherTest {
    private Path pidFile;
    private Process server;

    @BeforeEach
    void startServer(@TempDir Path directory) throws IOException {
        pidFile = directory.resolve("server's pid");
        server = new ProcessBuilder("sleep", "600").start();
    }

    @AfterEach
    void killServer() {
        server.destroyForcibly();
    }

    @Test
    void closingSendsTheStopSignal() throws Exception {
        Tether tether = new Tether(pidFile, "TERM");
        Files.writeString(pidFile, server.pid() + "\n");

        tether.close();

        assertThat(server.waitFor()).isEqualTo(128 + 15);
    }

    @Test
    void endsAServerThatAnEarlierCommandLeft() throws IOException {
        Files.writeString(pidFile, server.pid() + "\n");

        try (Tether tether = new Tether(pidFile, "TERM")) {
            assertThat(server.toHandle().isAlive()).isFalse();
        }
    }

    @Test
    void sparesAProcessThatHasInheritedAStaleId() throws IOException {
        Files.writeString(pidFile, server.pid() + "\n");
        Files.setLastModifiedTime(pidFile, FileTime.fromMillis(0));

        new Tether(pidFile, "TERM").close();

        assertThat(server.isAlive()).isTrue();
        assertThat(pidFile).doesNotExist();
    }
}
