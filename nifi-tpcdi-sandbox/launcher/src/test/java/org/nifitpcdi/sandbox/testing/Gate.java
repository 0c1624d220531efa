package org.nifitpcdi.sandbox.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Map;
import org.nifitpcdi.sandbox.Poll;
import org.nifitpcdi.sandbox.flow.Canvas;
import org.nifitpcdi.sandbox.flow.FlowGroup;
import org.nifitpcdi.sandbox.nifi.NifiClient;

/** Holds a run up before one processor, so that a test can change the source at that point. */
public record Gate(NifiClient nifi, String path) {
    public static Gate before(String processor, NifiClient nifi) throws IOException, InterruptedException {
        for (FlowGroup group : new Canvas(nifi).groups()) {
            group.reset();
        }
        String id = nifi.get("/flow/search-results?q=" + URLEncoder.encode(processor, UTF_8))
                .at("/searchResultsDTO/processorResults/0/id")
                .asText();
        Gate gate = new Gate(nifi, "/processors/" + id);
        gate.set("DISABLED");
        return gate;
    }

    public void awaitQueued(int flowFiles) throws IOException, InterruptedException {
        String group = "/process-groups/"
                + nifi.get(path).at("/component/parentGroupId").asText();
        assertThat(Poll.until(
                        Duration.ofMinutes(2),
                        () -> nifi.get(group)
                                        .at("/status/aggregateSnapshot/flowFilesQueued")
                                        .asInt()
                                == flowFiles))
                .isTrue();
    }

    public void letOneThrough() throws IOException, InterruptedException {
        set("STOPPED");
        awaitState("validationStatus", "VALID");
        set("RUN_ONCE");
        awaitState("state", "STOPPED");
    }

    public void open() throws IOException, InterruptedException {
        set("RUNNING");
    }

    private void awaitState(String field, String value) throws IOException, InterruptedException {
        Poll.until(
                Duration.ofMinutes(1),
                () -> nifi.get(path).at("/component/" + field).asText().equals(value));
    }

    private void set(String state) throws IOException, InterruptedException {
        nifi.put(path + "/run-status", Map.of("revision", nifi.get(path).path("revision"), "state", state));
    }
}
