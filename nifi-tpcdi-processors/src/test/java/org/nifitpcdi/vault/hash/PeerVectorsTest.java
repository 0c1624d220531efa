package org.nifitpcdi.vault.hash;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.nifitpcdi.testing.ProcessorFixture;
import org.nifitpcdi.vault.HashDataVaultRecord;

/** Hashes that the dbt packages' own SQL gave on PostgreSQL, and ones worked out from Oracle's rules. */
class PeerVectorsTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Map<String, String> TYPES = Map.of("integer", "numeric", "number", "numeric", "raw", "bytes");

    static Stream<Named<JsonNode>> vectors() throws IOException {
        return JSON.readTree(PeerVectorsTest.class.getResource("hash-vectors.json"))
                .valueStream()
                .map(vector -> Named.of(
                        vector.get("recipe").asText() + ": "
                                + vector.get("note").asText(),
                        vector));
    }

    @ParameterizedTest
    @MethodSource("vectors")
    void givesTheHashThatThePeerStored(JsonNode vector) throws IOException {
        ObjectNode record = JSON.createObjectNode();
        StringJoiner inputs = new StringJoiner(", ");
        for (JsonNode column : vector.get("columns")) {
            String type = column.get("type").asText();
            record.set(column.get("name").asText(), column.get("value"));
            inputs.add(column.get("name").asText() + "::" + TYPES.getOrDefault(type, type));
        }

        String output = new ProcessorFixture(new HashDataVaultRecord())
                .readingJson()
                .with("Recipe", vector.get("recipe").asText())
                .with("Algorithm", vector.get("algorithm").asText())
                .with(vector.get("kind").asText() + ".hash", inputs.toString())
                .succeed(record.toString())
                .getContent();

        assertThat(JSON.readTree(output).get("hash")).isEqualTo(vector.get("expected_hex"));
    }
}
