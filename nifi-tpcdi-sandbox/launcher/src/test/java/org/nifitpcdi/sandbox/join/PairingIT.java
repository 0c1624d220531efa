package org.nifitpcdi.sandbox.join;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.nifitpcdi.sandbox.cli.Sandbox;
import org.nifitpcdi.sandbox.nifi.NifiClient;
import org.nifitpcdi.sandbox.nifi.NifiServer;

/** Pairing on real queues, which swap past 20,000 FlowFiles. A record matches only within its own batch. */
class PairingIT {
    private static final int BATCHES = 21_000;
    private static final int HEAP_MEGABYTES = 512;

    @TempDir
    Path scratch;

    @Test
    void pairingSurvivesSwappingARestartRepeatedHalvesAndOneThatNeverComes() throws Exception {
        assertThat(Sandbox.run(scratch.resolve("work"), this::pair)).isZero();
    }

    private int pair(Sandbox sandbox) throws IOException, InterruptedException {
        sandbox.launchNifi("join", NifiServer.Start.EMPTY, new NifiServer.Setup(HEAP_MEGABYTES, null));
        NifiClient nifi = sandbox.connect();
        JoinFlow flow = new JoinFlow(nifi, Files.createDirectory(scratch.resolve("in")));
        flow.start(nifi);

        send("ORIGINAL", 1, 1, BATCHES);
        flow.await("splits", BATCHES);
        // The last original is in the swapped part of the queue, and so is its repeat.
        send("ORIGINAL", BATCHES, 1, 1);
        flow.await("failure", 1);
        assertThat(flow.queued("splits")).isEqualTo(BATCHES);

        sandbox.launchNifi("join", NifiServer.Start.RESUMED, new NifiServer.Setup(HEAP_MEGABYTES, null));
        send("ENRICHMENT", BATCHES, -1, BATCHES - 1);
        flow.start(sandbox.connect());
        flow.await("joined", BATCHES - 1);
        send("ENRICHMENT", 2, 1, 1);
        flow.await("failure", 2);
        assertThat(flow.queued("timeout")).isZero();

        flow.restartWithTimeout("1 sec");
        flow.await("timeout", 1);

        assertThat(flow.errors("timeout")).containsExactly("Batch [1] got no ENRICHMENT half within 1 sec");
        assertThat(flow.errors("failure"))
                .containsExactlyInAnyOrder(
                        "Batch [" + BATCHES + "] already has its ORIGINAL half",
                        "Batch [2] was paired before this ENRICHMENT half came");
        assertThat(flow.counter("Records Written")).isEqualTo(10L * (BATCHES - 1));
        assertThat(flow.queued("joined")).isEqualTo(BATCHES - 1);
        assertThat(flow.queued("splits")).isZero();
        return 0;
    }

    /** With a negative step, both the batches and the records in each go backwards. */
    private void send(String role, int first, int step, int halves) throws IOException {
        Path file = Files.write(
                scratch.resolve(role + "_" + (first - step) + "_" + step),
                IntStream.range(0, 10 * halves)
                        .mapToObj(n -> "{\"batch\":" + (first + n / 10 * step) + ",\"id\":"
                                + Math.floorMod(n * step, 10) + "}")
                        .toList());
        Files.move(file, scratch.resolve("in").resolve(file.getFileName()));
    }
}
