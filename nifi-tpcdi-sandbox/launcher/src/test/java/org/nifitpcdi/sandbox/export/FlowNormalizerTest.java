package org.nifitpcdi.sandbox.export;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.nifitpcdi.sandbox.Json;

class FlowNormalizerTest {
    private static final String DOWNLOADED = """
            {"latest": false,
             "flowContents": {"identifier": "new-top", "instanceIdentifier": "i1", "name": "Load",
              "connections": [{"identifier": "c", "selectedRelationships": ["retry", "failure"],
                "source": {"id": "b", "groupId": "new-top", "instanceIdentifier": "i2"}}],
              "processors": [
               {"identifier": "b", "type": "org.apache.nifi.processors.standard.ExecuteSQL", "scheduledState": "RUNNING",
                "bundle": {"artifact": "nifi-tpcdi-standard-nar"},
                "properties": {"Pool": "s", "Query": "", "Unset": null, "comments": ""},
                "propertyDescriptors": {"Pool": {"name": "Pool", "displayName": "P", "identifiesControllerService": true},
                                        "Query": {"name": "Query"}}},
               {"identifier": "a", "type": "org.apache.nifi.processors.attributes.UpdateAttribute",
                "scheduledState": "DISABLED", "bundle": {"artifact": "nifi-tpcdi-standard-nar"}},
               {"identifier": "c", "bundle": {"artifact": "nifi-tpcdi-nar"}}]},
             "parameterContexts": {"Load": {"parameters": [
               {"name": "Row Limit", "value": "20"},
               {"name": "Database URL", "value": "jdbc:postgresql://127.0.0.1:40001/postgres"},
               {"name": "Data Directory", "value": "/somewhere"},
               {"name": "Token", "value": "hidden", "sensitive": true}]}}}
            """;
    private static final String STORED = """
            {"flowContents": {"identifier": "old-top"},
             "parameterContexts": {"Load": {"parameters": [
               {"name": "Row Limit", "value": "10"}, {"name": "Database URL", "value": "jdbc:postgresql:warehouse"}]}}}
            """;

    private final JsonNode flow = FlowNormalizer.normalize(json(DOWNLOADED), json(STORED));
    private final JsonNode processors = flow.at("/flowContents/processors");

    FlowNormalizerTest() throws IOException {}

    @Test
    void givesStockProcessorsTheirOfficialBundles() {
        assertThat(processors.findValuesAsText("artifact"))
                .containsExactly("nifi-update-attribute-nar", "nifi-standard-nar", "nifi-tpcdi-nar");
    }

    @Test
    void dropsInstanceIdsAndRunningState() {
        assertThat(flow.findValues("instanceIdentifier")).isEmpty();
        assertThat(processors.findValuesAsText("scheduledState")).containsExactly("DISABLED", "ENABLED");
    }

    @Test
    void keepsEverySetPropertyAndTheDescriptorsOfReferences() throws IOException {
        assertThat(processors.at("/1/properties")).isEqualTo(json("""
                {"Pool": "s", "Query": "", "comments": ""}"""));
        assertThat(processors.at("/1/propertyDescriptors")).isEqualTo(json("""
                {"Pool": {"name": "Pool", "identifiesControllerService": true}}"""));
    }

    @Test
    void exportsTheUsersParametersButNotTheSandboxsOrSensitiveOnes() throws IOException {
        assertThat(flow.at("/parameterContexts/Load/parameters")).isEqualTo(json("""
                [{"name": "Data Directory"}, {"name": "Database URL", "value": "jdbc:postgresql:warehouse"},
                 {"name": "Row Limit", "value": "20"}, {"name": "Token", "sensitive": true}]"""));
    }

    @Test
    void keepsTheTopGroupsStoredId() {
        assertThat(flow.toString()).doesNotContain("new-top");
        assertThat(flow.at("/flowContents/connections/0/source/groupId").asText())
                .isEqualTo("old-top");
    }

    @Property(seed = "1", tries = 50)
    void textDoesNotDependOnTheOrderInWhichNifiWrites(@ForAll Random random) throws IOException {
        JsonNode shuffled = json(DOWNLOADED);
        shuffle(shuffled, random);

        assertThat(text(shuffled)).isEqualTo(text(json(DOWNLOADED)));
    }

    @Property(seed = "1", tries = 200)
    void layoutKeepsAnyText(@ForAll Map<String, List<String>> content) throws IOException {
        JsonNode tree = Json.MAPPER.valueToTree(content);

        assertThat(json(FlowFormat.format(tree))).isEqualTo(tree);
    }

    @Test
    void aNewGroupGetsAFileInTheFolderFromItsName() {
        assertThat(FlowExport.fileName("TPC-DI")).isEqualTo("tpcdi.json");
        assertThat(FlowExport.fileName("../My first  flow!")).isEqualTo("my-first-flow.json");
    }

    private static String text(JsonNode downloaded) {
        return FlowFormat.format(FlowNormalizer.normalize(downloaded, MissingNode.getInstance()));
    }

    private static void shuffle(JsonNode node, Random random) {
        node.forEach(child -> shuffle(child, random));
        if (node instanceof ArrayNode array) {
            List<JsonNode> items = new ArrayList<>(array.valueStream().toList());
            Collections.shuffle(items, random);
            array.removeAll().addAll(items);
        } else if (node instanceof ObjectNode object) {
            List<String> names = new ArrayList<>();
            object.fieldNames().forEachRemaining(names::add);
            Collections.shuffle(names, random);
            names.forEach(name -> object.set(name, object.remove(name)));
        }
    }

    private static JsonNode json(String text) throws IOException {
        return Json.MAPPER.readTree(text);
    }
}
