package org.nifitpcdi.sandbox.watch;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.nifitpcdi.sandbox.nifi.NifiClient;

/** A connection in which a flow leaves FlowFiles for whoever is watching. */
record ResultQueue(String id, int size) {
    /** Stands for a queue that the flow does without. */
    static final ResultQueue NONE = new ResultQueue("", 0);

    /** The attributes of each FlowFile, in order of arrival. NiFi lists at most 100. */
    List<JsonNode> read(NifiClient nifi) throws IOException, InterruptedException {
        if (size == 0) {
            return List.of();
        }
        String queue = "/flowfile-queues/" + id;
        List<JsonNode> summaries = nifi.query(queue + "/listing-requests", "listingRequest", Map.of())
                .path("flowFileSummaries")
                .valueStream()
                .sorted(Comparator.comparingLong(
                        summary -> -summary.path("queuedDuration").asLong()))
                .toList();
        List<JsonNode> attributes = new ArrayList<>();
        for (JsonNode summary : summaries) {
            attributes.add(nifi.get(queue + "/flowfiles/" + summary.path("uuid").asText())
                    .at("/flowFile/attributes"));
        }
        return attributes;
    }
}
