package org.nifitpcdi.sandbox.watch;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.nifitpcdi.sandbox.Poll;
import org.nifitpcdi.sandbox.flow.FlowGroup;
import org.nifitpcdi.sandbox.nifi.NifiClient;

/** Enables a flow's services and starts it: all of it, or nothing if any part is invalid. */
public final class FlowStarter {
    /** NiFi validates in the background, every five seconds. */
    private static final Duration LIMIT = Duration.ofSeconds(20);

    private final FlowGroup group;
    private final NifiClient nifi;
    private final String id;

    public FlowStarter(FlowGroup group) {
        this.group = group;
        this.nifi = group.nifi();
        this.id = group.id();
    }

    public void start() throws IOException, InterruptedException {
        List<JsonNode> inactive = group.setServices(FlowGroup.ServiceState.ENABLED);
        if (!inactive.isEmpty()) {
            throw explain(inactive, "The flow's controller services could not be enabled");
        }
        if (!Poll.until(LIMIT, () -> invalidComponents().isEmpty())) {
            throw explain(invalidComponents(), "NiFi did not finish validating the flow");
        }
        nifi.put("/flow/process-groups/" + id, Map.of("id", id, "state", "RUNNING"));
    }

    private List<JsonNode> invalidComponents() throws IOException, InterruptedException {
        List<JsonNode> invalid = new ArrayList<>();
        collectInvalid(
                nifi.get("/flow/process-groups/" + id + "/status?recursive=true")
                        .at("/processGroupStatus/aggregateSnapshot"),
                invalid);
        return invalid;
    }

    private void collectInvalid(JsonNode status, List<JsonNode> invalid) throws IOException, InterruptedException {
        for (Map.Entry<String, String> kind : List.of(
                Map.entry("processorStatusSnapshots", "/processors/"),
                Map.entry("inputPortStatusSnapshots", "/input-ports/"),
                Map.entry("outputPortStatusSnapshots", "/output-ports/"))) {
            for (JsonNode entity : status.path(kind.getKey())) {
                if (List.of("Invalid", "Validating")
                        .contains(entity.findPath("runStatus").asText())) {
                    invalid.add(nifi.get(kind.getValue() + entity.path("id").asText())
                            .path("component"));
                }
            }
        }
        for (JsonNode child : status.path("processGroupStatusSnapshots")) {
            collectInvalid(child.path("processGroupStatusSnapshot"), invalid);
        }
    }

    private FlowFailure explain(List<JsonNode> components, String otherwise) throws IOException, InterruptedException {
        for (JsonNode component : components) {
            String errors = component
                    .path("validationErrors")
                    .valueStream()
                    .map(JsonNode::asText)
                    .collect(joining("; "));
            if (!errors.isEmpty()) {
                Component invalid = new Component(
                        component.path("name").asText(),
                        component.path("parentGroupId").asText());
                return new FlowFailure(invalid.describe(nifi) + " is invalid: " + errors);
            }
        }
        List<Bulletin> errors = Bulletin.errors(nifi);
        return errors.isEmpty() ? new FlowFailure(otherwise) : errors.getFirst().toFailure(nifi);
    }
}
