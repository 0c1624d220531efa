package org.nifitpcdi.sandbox.export;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.nifitpcdi.sandbox.flow.SandboxParameter;

/** Reduces a flow definition to what was drawn: nothing of the NiFi or the machine that it came from. */
final class FlowNormalizer {
    private static final String STAND_IN_NAR = "nifi-tpcdi-standard-nar";
    private static final String NIFI_VERSION = "2.3.0";

    private static final List<String> COMPONENT_KINDS = List.of(
            "controllerServices",
            "inputPorts",
            "outputPorts",
            "processors",
            "funnels",
            "labels",
            "connections",
            "processGroups",
            "remoteProcessGroups");
    /** Fields that belong to one NiFi, or that an import works out for itself. */
    private static final Set<String> DERIVED_FIELDS =
            Set.of("instanceIdentifier", "groupIdentifier", "componentType", "controllerServiceApis");
    /** Lists that NiFi holds as sets, and so writes in no particular order. */
    private static final List<String> UNORDERED_LISTS =
            List.of("autoTerminatedRelationships", "retriedRelationships", "selectedRelationships");

    private FlowNormalizer() {}

    /**
     * Returns the definition to store.
     *
     * @param stored the definition that it replaces, or a missing node
     */
    static ObjectNode normalize(JsonNode downloaded, JsonNode stored) {
        ObjectNode flow = downloaded.deepCopy();
        flow.retain(
                "flowContents",
                "parameterContexts",
                "parameterProviders",
                "externalControllerServices",
                "flowEncodingVersion");
        ObjectNode top = flow.withObjectProperty("flowContents");
        top.putObject("position").put("x", 0.0).put("y", 0.0);
        // An import keeps the id of every component but the top group.
        JsonNode storedId = stored.at("/flowContents/identifier");
        if (storedId.isTextual()) {
            top.findParents("groupId").stream()
                    .filter(end -> end.path("groupId").equals(top.path("identifier")))
                    .forEach(end -> ((ObjectNode) end).set("groupId", storedId));
            top.set("identifier", storedId);
        }
        component(top);
        for (Map.Entry<String, JsonNode> context :
                flow.path("parameterContexts").properties()) {
            parameterContext(
                    (ObjectNode) context.getValue(),
                    stored.path("parameterContexts").path(context.getKey()));
        }
        return flow;
    }

    private static void component(ObjectNode component) {
        component.remove(DERIVED_FIELDS).removeNulls();
        if (component.path("comments").asText().isEmpty()) {
            component.remove("comments");
        }
        if (component.path("scheduledState").asText().equals("RUNNING")) {
            component.put("scheduledState", "ENABLED");
        }
        if (component.has("bundle")) {
            properties(component);
            officialBundle(component);
        }
        for (String end : List.of("source", "destination")) {
            if (component.get(end) instanceof ObjectNode connectable) {
                connectable.retain("id", "type", "groupId", "name");
            }
        }
        UNORDERED_LISTS.forEach(list -> sort(component.path(list), Comparator.comparing(JsonNode::asText)));
        for (String kind : COMPONENT_KINDS) {
            sort(component.path(kind), by("identifier"));
            component.path(kind).forEach(child -> component((ObjectNode) child));
        }
    }

    /**
     * Keeps the descriptors that an import reads: it maps a service's id only where one says that the property is a
     * reference, and has no other way to know that a dynamic property is sensitive.
     */
    private static void properties(ObjectNode component) {
        ObjectNode properties = component.withObjectProperty("properties").removeNulls();
        ObjectNode descriptors = component.withObjectProperty("propertyDescriptors");
        descriptors.properties().removeIf(entry -> {
            JsonNode descriptor = entry.getValue();
            boolean needed = descriptor.path("identifiesControllerService").asBoolean()
                    || descriptor.path("sensitive").asBoolean();
            return !needed || !properties.has(entry.getKey());
        });
        descriptors.forEach(d -> ((ObjectNode) d).retain("name", "identifiesControllerService", "sensitive"));
    }

    private static void officialBundle(ObjectNode component) {
        if (component.at("/bundle/artifact").asText().equals(STAND_IN_NAR)) {
            boolean updateAttribute = component.path("type").asText().endsWith(".attributes.UpdateAttribute");
            component
                    .putObject("bundle")
                    .put("group", "org.apache.nifi")
                    .put("artifact", updateAttribute ? "nifi-update-attribute-nar" : "nifi-standard-nar")
                    .put("version", NIFI_VERSION);
        }
    }

    private static void parameterContext(ObjectNode context, JsonNode stored) {
        context.remove(DERIVED_FIELDS).remove(List.of("identifier")).removeNulls();
        sort(context.path("parameters"), by("name"));
        for (JsonNode node : context.path("parameters")) {
            ObjectNode parameter = (ObjectNode) node;
            String name = parameter.path("name").asText();
            if (parameter.path("sensitive").asBoolean()) {
                parameter.remove("value");
            } else if (SandboxParameter.named(name).isPresent()) {
                parameter.set("value", storedValue(stored, name));
            }
            parameter.removeNulls();
        }
    }

    private static JsonNode storedValue(JsonNode context, String name) {
        return context.path("parameters")
                .valueStream()
                .filter(parameter -> parameter.path("name").asText().equals(name) && parameter.has("value"))
                .map(parameter -> parameter.path("value"))
                .findAny()
                .orElse(NullNode.getInstance());
    }

    private static Comparator<JsonNode> by(String field) {
        return Comparator.comparing(node -> node.path(field).asText());
    }

    private static void sort(JsonNode list, Comparator<JsonNode> order) {
        if (list instanceof ArrayNode array) {
            List<JsonNode> sorted = array.valueStream().sorted(order).toList();
            array.removeAll().addAll(sorted);
        }
    }
}
