package org.nifitpcdi.sandbox.watch;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Optional;
import org.nifitpcdi.sandbox.flow.FlowGroup;

/**
 * A flow at one moment, from one cheap request.
 *
 * @param queued all FlowFiles in the flow, those in the three result queues included
 * @param busyGroup the child group that has work, if any does
 */
record FlowStatus(
        ResultQueue reports,
        ResultQueue succeeded,
        ResultQueue failed,
        long queued,
        long queuedBytes,
        int activeThreads,
        Optional<String> busyGroup) {

    static FlowStatus of(FlowGroup group) throws IOException, InterruptedException {
        JsonNode top = group.nifi()
                .get("/flow/process-groups/" + group.id() + "/status")
                .at("/processGroupStatus/aggregateSnapshot");
        Optional<String> busyGroup = top.path("processGroupStatusSnapshots")
                .valueStream()
                .map(entity -> entity.path("processGroupStatusSnapshot"))
                .filter(child -> child.path("flowFilesQueued").asInt() > 0)
                .map(child -> child.path("name").asText())
                .filter(name -> !name.equals(Culprit.REPORTING_GROUP))
                .sorted()
                .findFirst();
        return new FlowStatus(
                find(top, "reports").orElse(ResultQueue.NONE),
                queue(top, "succeeded"),
                queue(top, "failed"),
                top.path("flowFilesQueued").asLong(),
                top.path("bytesQueued").asLong(),
                top.path("activeThreadCount").asInt(),
                busyGroup);
    }

    boolean hasEnded() {
        return succeeded.size() > 0 || failed.size() > 0;
    }

    private static ResultQueue queue(JsonNode top, String name) {
        return find(top, name)
                .orElseThrow(() ->
                        new FlowFailure("The flow's top group has no connection named '" + name + "' into a funnel"));
    }

    private static Optional<ResultQueue> find(JsonNode top, String name) {
        return top.path("connectionStatusSnapshots")
                .valueStream()
                .map(entity -> entity.path("connectionStatusSnapshot"))
                .filter(connection -> connection.path("name").asText().equals(name)
                        && connection.path("destinationName").asText().equals("Funnel"))
                .map(connection -> new ResultQueue(
                        connection.path("id").asText(),
                        connection.path("flowFilesQueued").asInt()))
                .findFirst();
    }
}
