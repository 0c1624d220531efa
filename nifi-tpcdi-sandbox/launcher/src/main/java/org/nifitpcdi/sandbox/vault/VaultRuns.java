package org.nifitpcdi.sandbox.vault;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.nifitpcdi.sandbox.database.Database;
import org.nifitpcdi.sandbox.flow.FlowGroup;
import org.nifitpcdi.sandbox.flow.SandboxParameter;
import org.nifitpcdi.sandbox.watch.Watch;

/**
 * Makes runs of the vault flow, one after another. Each call returns once the flow has nothing left to do, and throws a
 * {@link org.nifitpcdi.sandbox.watch.FlowFailure} if a run fails.
 *
 * @param dataDirectory holds the inbox for change events
 */
public record VaultRuns(FlowGroup group, Watch watch, Path dataDirectory) {
    /** The name of the flow's file, and of its folder under {@code sql/}. */
    public static final String WORKLOAD = "vault";

    private static final String TRIGGER = "Start a poll";
    private static final String SUCCEEDED = "succeeded";

    /** The parameters under which the flow polls once at each start, and creates the inbox that they name. */
    public static Map<SandboxParameter, String> parameters(Database source, String sourceName, Path dataDirectory)
            throws IOException {
        Files.createDirectories(inbox(dataDirectory));
        Map<SandboxParameter, String> values = new EnumMap<>(SandboxParameter.ofSource(source));
        values.put(SandboxParameter.SOURCE_NAME, sourceName);
        values.put(SandboxParameter.DATA_DIRECTORY, dataDirectory.toString());
        values.put(SandboxParameter.POLL_INTERVAL, "36500 days");
        return values;
    }

    public static Path inbox(Path dataDirectory) {
        return dataDirectory.resolve("inbox");
    }

    /** Reads what has changed in the source. */
    public void poll() throws IOException, InterruptedException {
        // The watch starts the trigger again, which fires it, unless it finds the result of an earlier run.
        group.stop(TRIGGER);
        group.empty(SUCCEEDED);
        drain();
    }

    /** Loads change events, after at least one poll. */
    public void send(List<String> events) throws IOException, InterruptedException {
        if (!events.isEmpty()) {
            Path draft = Files.write(dataDirectory.resolve("draft"), events);
            Files.move(draft, inbox(dataDirectory).resolve(UUID.randomUUID() + ".jsonl"), ATOMIC_MOVE);
            drain();
        }
    }

    /** An interrupted run, or a file that the user has put into the inbox, may come before the run that is wanted. */
    private void drain() throws IOException, InterruptedException {
        do {
            watch.untilEnd();
            group.empty(SUCCEEDED);
        } while (hasWork());
    }

    private boolean hasWork() throws IOException, InterruptedException {
        try (var files = Files.newDirectoryStream(inbox(dataDirectory), "[!.]*.{json,jsonl,ndjson}")) {
            if (files.iterator().hasNext()) {
                return true;
            }
        }
        JsonNode status = group.nifi().get("/process-groups/" + group.id()).at("/status/aggregateSnapshot");
        return status.path("flowFilesQueued").asInt() > 0;
    }
}
