package org.nifitpcdi.bench.nifi;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.nifitpcdi.sandbox.Poll;
import org.nifitpcdi.sandbox.SandboxException;
import org.nifitpcdi.sandbox.flow.FlowGroup;
import org.nifitpcdi.sandbox.watch.FlowStarter;

/** A group of new processors that is run once and then removed. A FlowFile that takes no stated way fails the run. */
public final class Pipeline {
    public static final String SUCCESS = "success";

    private static final Duration LIMIT = Duration.ofHours(6);
    private static final String FAILED = "failed";

    private final GroupEditor editor;
    private final FlowGroup group;
    private final List<Step> steps = new ArrayList<>();

    /** A processor on the canvas. */
    public final class Step {
        private final JsonNode processor;
        private final Set<String> unused = new LinkedHashSet<>();

        private Step(JsonNode processor) {
            this.processor = processor;
            for (JsonNode relationship : processor.path("relationships")) {
                if (!relationship.path("autoTerminate").asBoolean()) {
                    unused.add(relationship.path("name").asText());
                }
            }
        }

        /** Connects a relationship, and returns the step that it leads to. */
        public Step to(String relationship, Step next) throws IOException, InterruptedException {
            editor.connect(relationship, processor, List.of(relationship), next.processor);
            unused.remove(relationship);
            return next;
        }

        private JsonNode in(JsonNode groupStatus) {
            return groupStatus.findValues("processorStatusSnapshot").stream()
                    .filter(status -> status.path("id").equals(processor.path("id")))
                    .findAny()
                    .orElseThrow();
        }
    }

    /** A run that has ended, with NiFi's counts of its last five minutes. */
    public record Run(Instant start, JsonNode status) {
        /** NiFi's own count of the nanoseconds in a step's tasks, which must cover so many FlowFiles. */
        public Duration taskTime(Step step, long flowFiles) {
            JsonNode counts = step.in(status);
            if (counts.path("flowFilesIn").asLong() != flowFiles) {
                throw new SandboxException("Cannot time " + counts.path("name").asText() + ": NiFi counts "
                        + counts.path("flowFilesIn") + " of its " + flowFiles + " FlowFiles in the last five minutes");
            }
            return Duration.ofNanos(counts.path("tasksDurationNanos").asLong());
        }

        /** The time from the start until the last file of a folder was written. */
        public Duration timeToFill(Path folder) throws IOException {
            Instant end = start;
            for (Path file : files(folder)) {
                Instant written = Files.getLastModifiedTime(file).toInstant();
                end = written.isAfter(end) ? written : end;
            }
            return Duration.between(start, end);
        }
    }

    Pipeline(GroupEditor editor) {
        this.editor = editor;
        this.group = editor.group();
    }

    public static List<Path> files(Path folder) throws IOException {
        try (Stream<Path> listing = Files.list(folder)) {
            return listing.toList();
        }
    }

    /** Adds a processor that fires once. */
    public Step source(Part processor) throws IOException, InterruptedException {
        return add(processor, Map.of("schedulingPeriod", "1 day"));
    }

    /** Adds a source that has all files of a folder in NiFi's repository before it passes on the first. */
    public Step read(Path folder) throws IOException, InterruptedException {
        return source(Part.of("GetFile")
                .with("Input Directory", folder.toString())
                .with("Keep Source File", "true")
                .with("Batch Size", Integer.toString(files(folder).size())));
    }

    public Step write(Path folder) throws IOException, InterruptedException {
        return add(Part.of("PutFile").with("Directory", folder.toString()), 1, SUCCESS);
    }

    /** Adds a processor with so many concurrent tasks, and with relationships whose FlowFiles are dropped. */
    public Step add(Part processor, int tasks, String... dropped) throws IOException, InterruptedException {
        // By default, a processor that has found nothing to do may rest for a second.
        return add(
                processor,
                Map.of(
                        "yieldDuration",
                        "25 millis",
                        "concurrentlySchedulableTaskCount",
                        tasks,
                        "autoTerminatedRelationships",
                        List.of(dropped)));
    }

    /** Runs until the last step has had a FlowFile and nothing is left to do. */
    public Run run(Step last) throws IOException, InterruptedException {
        JsonNode failures = editor.addFunnel();
        for (Step step : steps) {
            if (!step.unused.isEmpty()) {
                editor.connect(FAILED, step.processor, List.copyOf(step.unused), failures);
            }
        }
        new FlowStarter(group).start();
        Instant start = Instant.now();
        if (!Poll.until(LIMIT, Nifi::pause, () -> isDone(last))) {
            throw new SandboxException(group.name() + " did not finish within " + LIMIT.toHours() + " hours");
        }
        // A task's time is counted just before its thread ends, so an earlier status may lack it.
        Run run = new Run(start, status());
        bulletins()
                .forEach(bulletin -> System.out.println(
                        "  Warning: " + bulletin.path("message").asText()));
        editor.remove();
        return run;
    }

    private Step add(Part processor, Map<String, ?> settings) throws IOException, InterruptedException {
        steps.add(new Step(editor.addProcessor(processor, settings)));
        return steps.getLast();
    }

    private boolean isDone(Step last) throws IOException, InterruptedException {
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
        return last.in(status).path("flowFilesIn").asLong() > 0
                && status.path("flowFilesQueued").asInt() == 0
                && status.path("activeThreadCount").asInt() == 0;
    }

    private JsonNode status() throws IOException, InterruptedException {
        return group.nifi()
                .get("/flow/process-groups/" + group.id() + "/status")
                .at("/processGroupStatus/aggregateSnapshot");
    }

    /** The group's warnings and errors, oldest first. */
    private List<JsonNode> bulletins() throws IOException, InterruptedException {
        return group.nifi().get("/flow/bulletin-board?groupId=" + group.id()).findValues("bulletin").stream()
                .sorted(Comparator.comparingLong(bulletin -> bulletin.path("id").asLong()))
                .toList();
    }
}
