package org.nifitpcdi.join;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.nifi.controller.ControllerService;
import org.apache.nifi.json.JsonTreeReader;
import org.apache.nifi.util.MockFlowFile;
import org.apache.nifi.util.TestRunner;
import org.nifitpcdi.testing.ProcessorFixture;

/** A join that reads JSON, written with single quotes, and infers its schema. */
final class JoinFixture {
    static final Map<String, String> SCHEMA_FROM_ATTRIBUTE = Map.of("schema-access-strategy", "schema-text-property");

    final ProcessorFixture processor = new ProcessorFixture(new JoinRecordBatches());
    final TestRunner runner = processor.runner;

    private final Map<Role, String> schemas = new HashMap<>();

    JoinFixture(String keys) {
        with("Join Keys", keys);
        reading(Role.ORIGINAL, new JsonTreeReader(), Map.of());
        reading(Role.ENRICHMENT, new JsonTreeReader(), Map.of());
    }

    JoinFixture with(String property, String value) {
        processor.with(property, value);
        return this;
    }

    JoinFixture reading(Role half, ControllerService reader, Map<String, String> settings) {
        processor.service(
                half == Role.ORIGINAL ? "Original Record Reader" : "Enrichment Record Reader", reader, settings);
        return this;
    }

    /** Gives a half a schema, whose fields are each a name, a colon and an Avro type. */
    JoinFixture typed(Role half, String... fields) {
        schemas.put(half, schema(fields));
        return reading(half, new JsonTreeReader(), SCHEMA_FROM_ATTRIBUTE);
    }

    static String schema(String... fields) {
        return ProcessorFixture.json(Stream.of(fields)
                .map(field -> field.split(":", 2))
                .map(field -> "{'name':'" + field[0] + "','type':" + field[1] + "}")
                .collect(Collectors.joining(",", "{'type':'record','name':'half','fields':[", "]}")));
    }

    void enqueue(String batch, Role half, String content) {
        Map<String, String> attributes =
                new HashMap<>(Map.of("enrichment.group.id", batch, "enrichment.role", half.name()));
        if (schemas.containsKey(half)) {
            attributes.put("avro.schema", schemas.get(half));
        }
        runner.enqueue(ProcessorFixture.json(content), attributes);
    }

    MockFlowFile joined(String original, String enrichment) {
        run(original, enrichment);
        assertThat(attributes("failure", "error.message")).isEmpty();
        runner.assertTransferCount("original", 2);
        runner.assertTransferCount("joined", 1);
        return runner.getFlowFilesForRelationship("joined").getFirst();
    }

    List<String> records(String original, String enrichment) {
        return ProcessorFixture.records(joined(original, enrichment));
    }

    /** The records, which must be the same bytes in memory and on disk. */
    List<String> recordsBothWays(String original, String enrichment) {
        MockFlowFile inMemory = with("Memory Limit", "64 MB").joined(original, enrichment);
        MockFlowFile onDisk = with("Memory Limit", "1 B").joined(original, enrichment);
        inMemory.assertAttributeEquals("join.spilled", "false");
        onDisk.assertAttributeEquals("join.spilled", "true");
        assertThat(onDisk.getContent()).isEqualTo(inMemory.getContent());
        return ProcessorFixture.records(onDisk);
    }

    /** The message with which both halves fail. */
    String failure(String original, String enrichment) {
        run(original, enrichment);
        runner.assertAllFlowFilesTransferred("failure", 2);
        assertThat(attributes("failure", "join.problem")).containsOnly("join-failed");
        return attributes("failure", "error.message").getFirst();
    }

    List<String> attributes(String relationship, String name) {
        return runner.getFlowFilesForRelationship(relationship).stream()
                .map(flowFile -> flowFile.getAttribute(name))
                .toList();
    }

    private void run(String original, String enrichment) {
        runner.clearTransferState();
        enqueue("7", Role.ENRICHMENT, enrichment);
        enqueue("7", Role.ORIGINAL, original);
        runner.run();
    }
}
