package org.nifitpcdi.sandbox.flow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.nifitpcdi.sandbox.Json;
import org.nifitpcdi.sandbox.SandboxException;
import org.nifitpcdi.sandbox.nifi.NifiClient;

/** NiFi's root group, which holds one group per flow. */
public final class Canvas {
    private static final int GROUP_SPACING = 420;

    private final NifiClient nifi;

    public Canvas(NifiClient nifi) {
        this.nifi = nifi;
    }

    public List<FlowGroup> groups() throws IOException, InterruptedException {
        List<FlowGroup> groups = new ArrayList<>();
        for (JsonNode group : nifi.get("/process-groups/root/process-groups").path("processGroups")) {
            groups.add(group(group));
        }
        return groups;
    }

    public Optional<FlowGroup> find(FlowDefinition definition) throws IOException, InterruptedException {
        return groups().stream().filter(group -> group.comesFrom(definition)).findFirst();
    }

    public FlowGroup findOrAdd(FlowDefinition definition) throws IOException, InterruptedException {
        Optional<FlowGroup> existing = find(definition);
        return existing.isPresent() ? existing.get() : add(definition);
    }

    /** Imports a flow, stopped, beside the others. */
    public FlowGroup add(FlowDefinition definition) throws IOException, InterruptedException {
        Map<String, Object> upload = Map.of(
                "groupName", definition.groupName(),
                "positionDTO", Map.of("x", groups().size() * GROUP_SPACING, "y", 0),
                "revisionDTO", Map.of("version", 0, "clientId", "sandbox"),
                "flowSnapshot", definition.json());
        try {
            return group(nifi.post("/process-groups/root/process-groups/import", upload));
        } catch (SandboxException e) {
            throw new SandboxException("Cannot import " + definition.file() + ": " + e.getMessage(), e);
        }
    }

    /** Sets those of the parameters that the flow declares. The flow must be stopped. */
    public void setParameters(FlowDefinition definition, Map<SandboxParameter, String> values)
            throws IOException, InterruptedException {
        // A restart enables the services again, and NiFi refuses to change a parameter that an enabled one uses.
        for (FlowGroup group : groups()) {
            group.setServices(FlowGroup.ServiceState.DISABLED);
        }
        for (JsonNode context : nifi.get("/flow/parameter-contexts").path("parameterContexts")) {
            if (definition
                    .json()
                    .path("parameterContexts")
                    .has(context.at("/component/name").asText())) {
                String id = context.path("id").asText();
                Map<String, Object> component = Map.of("id", id, "parameters", changes(context, values));
                nifi.put(
                        "/parameter-contexts/" + id,
                        Map.of("id", id, "revision", context.path("revision"), "component", component));
            }
        }
    }

    private static ArrayNode changes(JsonNode context, Map<SandboxParameter, String> values) {
        ArrayNode changes = Json.MAPPER.createArrayNode();
        for (JsonNode entity : context.at("/component/parameters")) {
            JsonNode parameter = entity.path("parameter");
            String name = parameter.path("name").asText();
            String value = SandboxParameter.named(name).map(values::get).orElse(null);
            if (value == null || parameter.path("inherited").asBoolean()) {
                continue;
            }
            if (value.contains("${")) {
                throw new SandboxException(
                        "Invalid " + name + ": it contains ${, which NiFi would evaluate as an expression");
            }
            changes.addObject()
                    .putObject("parameter")
                    .put("name", name)
                    .put("value", value)
                    .put("sensitive", parameter.path("sensitive").asBoolean())
                    .put("description", parameter.path("description").textValue());
        }
        return changes;
    }

    private FlowGroup group(JsonNode entity) {
        JsonNode component = entity.path("component");
        return new FlowGroup(
                nifi, component.path("id").asText(), component.path("name").asText());
    }
}
