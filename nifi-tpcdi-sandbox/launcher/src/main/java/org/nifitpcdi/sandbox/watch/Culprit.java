package org.nifitpcdi.sandbox.watch;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.nifitpcdi.sandbox.nifi.NifiClient;

/** Finds the processor that sent a FlowFile to failure. */
final class Culprit {
    /** Failures pass through this group on their way to the {@code failed} queue. */
    static final String REPORTING_GROUP = "Report the failure";

    private Culprit() {}

    /** Bulletins come first, since a processor that changes nothing in a FlowFile leaves no provenance event. */
    static Optional<Component> of(String flowFileUuid, NifiClient nifi) throws IOException, InterruptedException {
        Stream<Component> complained = complaints(flowFileUuid, nifi).map(Bulletin::source);
        for (Component suspect :
                Stream.concat(complained, handlers(flowFileUuid, nifi).stream()).toList()) {
            if (!suspect.groups(nifi).contains(REPORTING_GROUP)) {
                return Optional.of(suspect);
            }
        }
        return Optional.empty();
    }

    /** The errors that name the FlowFile, latest first. */
    static Stream<Bulletin> complaints(String flowFileUuid, NifiClient nifi) throws IOException, InterruptedException {
        return Bulletin.errors(nifi).reversed().stream()
                .filter(bulletin -> bulletin.message().contains(flowFileUuid));
    }

    /** The components in the FlowFile's provenance, latest first. */
    private static List<Component> handlers(String uuid, NifiClient nifi) throws IOException, InterruptedException {
        // Events become searchable a moment after they happen.
        Thread.sleep(1500);
        Map<String, ?> request =
                Map.of("maxResults", 1000, "searchTerms", Map.of("FlowFileUUID", Map.of("value", uuid)));
        return nifi.query("/provenance", "provenance", Map.of("provenance", Map.of("request", request)))
                .at("/results/provenanceEvents")
                .valueStream()
                .filter(event -> event.hasNonNull("groupId"))
                .sorted(Comparator.comparingLong(
                                (JsonNode event) -> event.path("eventId").asLong())
                        .reversed())
                .map(event -> new Component(
                        event.path("componentName").asText(),
                        event.path("groupId").asText()))
                .toList();
    }
}
