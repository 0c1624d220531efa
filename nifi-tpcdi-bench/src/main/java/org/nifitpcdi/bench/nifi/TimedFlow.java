package org.nifitpcdi.bench.nifi;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.sandbox.Poll;
import org.nifitpcdi.sandbox.SandboxException;
import org.nifitpcdi.sandbox.flow.FlowGroup;
import org.nifitpcdi.sandbox.watch.FlowStarter;

/**
 * GetFile, the processor to be timed, and PutFile if its output is wanted. The time is NiFi's own count of the
 * nanoseconds in the processor's tasks. That count covers the last five minutes, so each run has a new processor.
 */
final class TimedFlow {
    private static final Duration LIMIT = Duration.ofHours(6);
    private static final String SUCCESS = "success";
    private static final String FAILED = "failed";

    private final GroupEditor editor;
    private final FlowGroup group;

    TimedFlow(GroupEditor editor) {
        this.editor = editor;
        this.group = editor.group();
    }

    Duration run(Part processor, Path input, @Nullable Path output) throws IOException, InterruptedException {
        long files;
        try (Stream<Path> listing = Files.list(input)) {
            files = listing.count();
        }
        String id = build(processor, input, files, output);
        new FlowStarter(group).start();
        if (!Poll.until(LIMIT, Nifi::pause, () -> isDone(id))) {
            throw new SandboxException(processor + " did not finish within " + LIMIT.toHours() + " hours");
        }
        // A task's time is counted just before its thread ends, so an earlier status may lack it.
        JsonNode status = processorStatus(status(), id);
        if (status.path("flowFilesIn").asLong() != files) {
            throw new SandboxException("Cannot time " + processor + ": NiFi counts " + status.path("flowFilesIn")
                    + " of its " + files + " FlowFiles in the last five minutes");
        }
        bulletins()
                .forEach(bulletin -> System.out.println(
                        "  Warning: " + bulletin.path("message").asText()));
        editor.remove();
        return Duration.ofNanos(status.path("tasksDurationNanos").asLong());
    }

    /** Returns the id of the timed processor. */
    private String build(Part processor, Path input, long files, @Nullable Path output)
            throws IOException, InterruptedException {
        Part getFile = Part.of("GetFile")
                .with("Input Directory", input.toString())
                .with("Keep Source File", "true")
                .with("Batch Size", Long.toString(files));
        Map<String, ?> lastStep = Map.of("autoTerminatedRelationships", List.of(SUCCESS));
        // It fires once, and has all files in NiFi's repository before the processor sees the first.
        JsonNode source = editor.addProcessor(getFile, Map.of("schedulingPeriod", "1 day"));
        JsonNode timed = editor.addProcessor(processor, output == null ? lastStep : Map.of());
        JsonNode failures = editor.addFunnel();
        editor.connect("input", source, List.of(SUCCESS), timed);
        connectFailures(timed, failures);
        if (output != null) {
            JsonNode sink = editor.addProcessor(Part.of("PutFile").with("Directory", output.toString()), lastStep);
            editor.connect("output", timed, List.of(SUCCESS), sink);
            connectFailures(sink, failures);
        }
        return timed.path("id").asText();
    }

    private void connectFailures(JsonNode processor, JsonNode funnel) throws IOException, InterruptedException {
        List<String> others = processor
                .path("relationships")
                .valueStream()
                .map(relationship -> relationship.path("name").asText())
                .filter(name -> !name.equals(SUCCESS))
                .toList();
        editor.connect(FAILED, processor, others, funnel);
    }

    private boolean isDone(String id) throws IOException, InterruptedException {
        JsonNode status = status();
        boolean diverted = status.findValues("connectionStatusSnapshot").stream()
                .anyMatch(queue -> queue.path("name").asText().equals(FAILED)
                        && queue.path("flowFilesQueued").asInt() > 0);
        List<JsonNode> bulletins = bulletins();
        if (diverted
                || bulletins.stream()
                        .anyMatch(bulletin -> bulletin.path("level").asText().equals("ERROR"))) {
            throw new SandboxException(group.name() + " failed: "
                    + (bulletins.isEmpty()
                            ? "a FlowFile did not go to success"
                            : bulletins.stream()
                                    .map(bulletin -> bulletin.path("message").asText())
                                    .collect(joining("\n"))));
        }
        return processorStatus(status, id).path("flowFilesIn").asLong() > 0
                && status.path("flowFilesQueued").asInt() == 0
                && status.path("activeThreadCount").asInt() == 0;
    }

    private JsonNode status() throws IOException, InterruptedException {
        return group.nifi()
                .get("/flow/process-groups/" + group.id() + "/status")
                .at("/processGroupStatus/aggregateSnapshot");
    }

    private static JsonNode processorStatus(JsonNode groupStatus, String id) {
        return groupStatus.findValues("processorStatusSnapshot").stream()
                .filter(processor -> processor.path("id").asText().equals(id))
                .findAny()
                .orElseThrow();
    }

    /** The group's warnings and errors, oldest first. */
    private List<JsonNode> bulletins() throws IOException, InterruptedException {
        return group.nifi().get("/flow/bulletin-board?groupId=" + group.id()).findValues("bulletin").stream()
                .sorted(Comparator.comparingLong(bulletin -> bulletin.path("id").asLong()))
                .toList();
    }
}
