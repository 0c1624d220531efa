package org.nifitpcdi.sandbox.flow;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.nifitpcdi.sandbox.Poll;
import org.nifitpcdi.sandbox.SandboxException;
import org.nifitpcdi.sandbox.nifi.NifiClient;

/** A flow's top group on the canvas. */
public record FlowGroup(NifiClient nifi, String id, String name) {
    private static final Duration SERVICE_LIMIT = Duration.ofSeconds(20);
    private static final Duration STOP_LIMIT = Duration.ofMinutes(2);

    /** The states in which a controller service comes to rest. */
    public enum ServiceState {
        ENABLED,
        DISABLED
    }

    public boolean comesFrom(FlowDefinition definition) {
        return name.equals(definition.groupName());
    }

    /** The flow definition, as NiFi writes it. */
    public JsonNode download() throws IOException, InterruptedException {
        return nifi.get("/process-groups/" + id + "/download");
    }

    /** Stops the flow and empties its queues, so that its next start is a new run. */
    public void reset() throws IOException, InterruptedException {
        String path = "/process-groups/" + id;
        nifi.put("/flow" + path, Map.of("id", id, "state", "STOPPED"));
        if (!Poll.until(
                STOP_LIMIT,
                () -> nifi.get(path)
                                .at("/status/aggregateSnapshot/activeThreadCount")
                                .asInt()
                        == 0)) {
            throw new SandboxException(name + " did not stop");
        }
        nifi.query(path + "/empty-all-connections-requests", "dropRequest", Map.of());
    }

    /** Stops a processor of the top group, if it is running, and waits until it can be started again. */
    public void stop(String processor) throws IOException, InterruptedException {
        String path = "/processors/" + child("processors", processor);
        JsonNode entity = nifi.get(path);
        if (entity.at("/component/state").asText().equals("RUNNING")) {
            nifi.put(path + "/run-status", Map.of("revision", entity.path("revision"), "state", "STOPPED"));
            if (!Poll.until(
                    STOP_LIMIT,
                    () -> nifi.get(path)
                                    .at("/status/aggregateSnapshot/activeThreadCount")
                                    .asInt()
                            == 0)) {
                throw new SandboxException(processor + " did not stop");
            }
        }
    }

    /** Drops the FlowFiles in a connection of the top group. */
    public void empty(String connection) throws IOException, InterruptedException {
        nifi.query("/flowfile-queues/" + child("connections", connection) + "/drop-requests", "dropRequest", Map.of());
    }

    private String child(String kind, String childName) throws IOException, InterruptedException {
        return nifi.get("/process-groups/" + id + "/" + kind)
                .path(kind)
                .valueStream()
                .filter(entity -> entity.at("/component/name").asText().equals(childName))
                .map(entity -> entity.path("id").asText())
                .findFirst()
                .orElseThrow(() -> new SandboxException(name + " has no '" + childName + "' among its " + kind));
    }

    /** Brings every controller service of the flow to the state, and returns those that did not get there in time. */
    public List<JsonNode> setServices(ServiceState state) throws IOException, InterruptedException {
        // NiFi passes over a service that it has yet to validate, so one request is not enough.
        Poll.until(SERVICE_LIMIT, () -> {
            List<JsonNode> pending = servicesNotIn(state);
            if (!pending.isEmpty()) {
                nifi.put(servicesPath(), Map.of("id", id, "state", state));
            }
            return pending.isEmpty();
        });
        return servicesNotIn(state);
    }

    private List<JsonNode> servicesNotIn(ServiceState state) throws IOException, InterruptedException {
        String query = "?includeAncestorGroups=false&includeDescendantGroups=true&includeReferencingComponents=false";
        return nifi.get(servicesPath() + query)
                .path("controllerServices")
                .valueStream()
                .map(entity -> entity.path("component"))
                .filter(service -> !service.path("state").asText().equals(state.name()))
                .toList();
    }

    private String servicesPath() {
        return "/flow/process-groups/" + id + "/controller-services";
    }
}
