package org.nifitpcdi.sandbox.join;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.nifitpcdi.sandbox.Poll;
import org.nifitpcdi.sandbox.flow.FlowGroup;
import org.nifitpcdi.sandbox.nifi.NifiClient;
import org.nifitpcdi.sandbox.watch.FlowStarter;

/**
 * Splits each file of a folder into halves of ten records, and queues them all on one connection before a join. A file
 * named {@code ROLE_start_step} gives its n-th half the key {@code start + n * step}.
 */
final class JoinFlow {
    private static final Duration LIMIT = Duration.ofMinutes(5);
    private static final String ROOT = "/process-groups/root";
    private static final String KEY = "${fragment.index:multiply(${filename:getDelimitedField(3, '_')})"
            + ":plus(${filename:getDelimitedField(2, '_')})}";
    private static final String SCHEMA = """
            {"type": "record", "name": "half", "fields": [{"name": "batch", "type": "int"}, {"name": "id", "type": "int"}]}""";

    private final Map<String, String> queues = new HashMap<>();
    private final String group;
    private final String join;
    private NifiClient nifi;

    JoinFlow(NifiClient nifi, Path folder) throws IOException, InterruptedException {
        this.nifi = nifi;
        group = nifi.get(ROOT).path("id").asText();
        String reader = add(
                "controller-services",
                Map.of(
                        "type",
                        "org.apache.nifi.json.JsonTreeReader",
                        "properties",
                        Map.of("schema-access-strategy", "schema-text-property", "schema-text", SCHEMA)));
        String writer = add("controller-services", Map.of("type", "org.apache.nifi.json.JsonRecordSetWriter"));
        String get = processor(
                "org.apache.nifi.processors.standard.GetFile",
                Map.of("schedulingPeriod", "100 millis", "properties", Map.of("Input Directory", folder.toString())));
        String split = processor(
                "org.apache.nifi.processors.standard.SplitText",
                Map.of(
                        "autoTerminatedRelationships", List.of("original", "failure"),
                        "properties", Map.of("Line Split Count", "10")));
        join = processor(
                "org.nifitpcdi.join.JoinRecordBatches",
                Map.of(
                        "concurrentlySchedulableTaskCount",
                        4,
                        "properties",
                        Map.of(
                                "Original Record Reader",
                                reader,
                                "Enrichment Record Reader",
                                reader,
                                "Record Writer",
                                writer,
                                "Batch Key",
                                KEY,
                                "Batch Role",
                                "${filename:substringBefore('_')}",
                                "Join Keys",
                                "batch, id",
                                "Join Type",
                                "inner")));
        connect(get, "success", split, "PROCESSOR");
        connect(split, "splits", join, "PROCESSOR");
        for (String relationship : List.of("joined", "timeout", "failure")) {
            connect(join, relationship, add("funnels", Map.of()), "FUNNEL");
        }
    }

    /** Starts the flow, on the NiFi that now runs. */
    void start(NifiClient current) throws IOException, InterruptedException {
        nifi = current;
        new FlowStarter(new FlowGroup(nifi, group, "Join")).start();
    }

    void restartWithTimeout(String timeout) throws IOException, InterruptedException {
        String path = "/processors/" + join;
        nifi.put("/flow/process-groups/" + group, Map.of("id", group, "state", "STOPPED"));
        assertThat(Poll.until(
                        LIMIT,
                        () -> nifi.get(path)
                                        .at("/status/aggregateSnapshot/activeThreadCount")
                                        .asInt()
                                == 0))
                .isTrue();
        nifi.put(
                path,
                Map.of(
                        "revision", nifi.get(path).path("revision"),
                        "component", Map.of("id", join, "config", Map.of("properties", Map.of("Timeout", timeout)))));
        start(nifi);
    }

    /** Waits until the connection of a relationship has so many FlowFiles, those that the join holds included. */
    void await(String relationship, int count) throws IOException, InterruptedException {
        Poll.until(LIMIT, waited -> Duration.ofMillis(500), () -> queued(relationship) >= count);
        assertThat(queued(relationship)).as(relationship).isEqualTo(count);
    }

    int queued(String relationship) throws IOException, InterruptedException {
        return nifi.get("/connections/" + queues.get(relationship))
                .at("/status/aggregateSnapshot/flowFilesQueued")
                .asInt();
    }

    /** The error messages of the FlowFiles that went to a relationship. */
    List<String> errors(String relationship) throws IOException, InterruptedException {
        String queue = "/flowfile-queues/" + queues.get(relationship);
        List<String> errors = new ArrayList<>();
        for (JsonNode summary : nifi.query(queue + "/listing-requests", "listingRequest", Map.of())
                .path("flowFileSummaries")) {
            errors.add(nifi.get(queue + "/flowfiles/" + summary.path("uuid").asText())
                    .at("/flowFile/attributes/error.message")
                    .asText());
        }
        return errors;
    }

    long counter(String name) throws IOException, InterruptedException {
        return nifi.get("/counters")
                .at("/counters/aggregateSnapshot/counters")
                .valueStream()
                .filter(counter -> counter.path("name").asText().equals(name)
                        && counter.path("context").asText().contains(join))
                .mapToLong(counter -> counter.path("valueCount").asLong())
                .sum();
    }

    private String processor(String type, Map<String, ?> config) throws IOException, InterruptedException {
        return add("processors", Map.of("type", type, "config", config));
    }

    private void connect(String from, String relationship, String to, String kind)
            throws IOException, InterruptedException {
        queues.put(
                relationship,
                add(
                        "connections",
                        Map.of(
                                "source", Map.of("id", from, "groupId", group, "type", "PROCESSOR"),
                                "destination", Map.of("id", to, "groupId", group, "type", kind),
                                "selectedRelationships", List.of(relationship),
                                "backPressureObjectThreshold", 100_000)));
    }

    private String add(String kind, Map<String, ?> component) throws IOException, InterruptedException {
        return nifi.post(ROOT + "/" + kind, Map.of("revision", Map.of("version", 0), "component", component))
                .path("id")
                .asText();
    }
}
