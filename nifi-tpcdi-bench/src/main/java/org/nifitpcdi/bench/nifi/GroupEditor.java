package org.nifitpcdi.bench.nifi;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.nifitpcdi.sandbox.Poll;
import org.nifitpcdi.sandbox.SandboxException;
import org.nifitpcdi.sandbox.flow.FlowGroup;
import org.nifitpcdi.sandbox.nifi.NifiClient;

/** Puts components into a process group. */
final class GroupEditor {
    private static final Map<String, Object> NEW = Map.of("version", 0);

    private final FlowGroup group;
    private final Map<String, JsonNode> types;

    /** Takes NiFi's processor and service types by their simple names. */
    GroupEditor(FlowGroup group, Map<String, JsonNode> types) {
        this.group = group;
        this.types = types;
    }

    FlowGroup group() {
        return group;
    }

    GroupEditor addGroup(String name) throws IOException, InterruptedException {
        String id = add("process-groups", Map.of("name", name)).path("id").asText();
        return new GroupEditor(new FlowGroup(group.nifi(), id, name), types);
    }

    /** Returns the service's id. */
    String addService(Part service) throws IOException, InterruptedException {
        return addTyped("controller-services", service, Map.of("properties", properties(service)))
                .path("id")
                .asText();
    }

    /** Adds a processor with the settings that NiFi calls its config. */
    JsonNode addProcessor(Part processor, Map<String, ?> settings) throws IOException, InterruptedException {
        Map<String, Object> config = new HashMap<>(settings);
        config.put("properties", properties(processor));
        return addTyped("processors", processor, Map.of("config", config));
    }

    JsonNode addFunnel() throws IOException, InterruptedException {
        return add("funnels", Map.of());
    }

    void connect(String name, JsonNode from, List<String> relationships, JsonNode to)
            throws IOException, InterruptedException {
        add(
                "connections",
                Map.of(
                        "name",
                        name,
                        "source",
                        end(from),
                        "destination",
                        end(to),
                        "selectedRelationships",
                        relationships));
    }

    /** Stops the group and deletes it. Its queues must be empty. */
    void remove() throws IOException, InterruptedException {
        NifiClient nifi = group.nifi();
        String path = "/process-groups/" + group.id();
        nifi.put("/flow" + path, Map.of("id", group.id(), "state", "STOPPED"));
        Poll.until(
                Duration.ofMinutes(1),
                Nifi::pause,
                () -> nifi.get(path)
                                .at("/status/aggregateSnapshot/activeThreadCount")
                                .asInt()
                        == 0);
        group.setServices(FlowGroup.ServiceState.DISABLED);
        nifi.delete(path + "?version=" + nifi.get(path).at("/revision/version").asLong());
    }

    private Map<String, String> properties(Part part) throws IOException, InterruptedException {
        Map<String, String> properties = new HashMap<>(part.properties());
        for (Map.Entry<String, Part> service : part.services().entrySet()) {
            properties.put(service.getKey(), addService(service.getValue()));
        }
        return properties;
    }

    private JsonNode addTyped(String kind, Part part, Map<String, ?> settings)
            throws IOException, InterruptedException {
        JsonNode type = types.get(part.type());
        if (type == null) {
            throw new SandboxException("NiFi has no " + part.type());
        }
        Map<String, Object> component = new HashMap<>(settings);
        component.put("type", type.path("type"));
        component.put("bundle", type.path("bundle"));
        return add(kind, component);
    }

    private JsonNode add(String kind, Map<String, ?> component) throws IOException, InterruptedException {
        return group.nifi()
                .post("/process-groups/" + group.id() + "/" + kind, Map.of("revision", NEW, "component", component))
                .path("component");
    }

    private Map<String, String> end(JsonNode component) {
        return Map.of(
                "id",
                component.path("id").asText(),
                "groupId",
                group.id(),
                "type",
                component.has("type") ? "PROCESSOR" : "FUNNEL");
    }
}
