package org.nifitpcdi.sandbox.watch;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.nifitpcdi.sandbox.Checkout;
import org.nifitpcdi.sandbox.flow.Canvas;
import org.nifitpcdi.sandbox.flow.FlowDefinition;
import org.nifitpcdi.sandbox.flow.FlowGroup;
import org.nifitpcdi.sandbox.flow.SandboxParameter;
import org.nifitpcdi.sandbox.nifi.NifiClient;

/** Runs a flow until a FlowFile reaches its {@code succeeded} or {@code failed} queue. */
public final class FlowWatcher {

    private final FlowGroup group;
    private final NifiClient nifi;
    private final Progress progress;
    private final StallDetector stalls = new StallDetector();
    private final List<Report> reports = new ArrayList<>();
    private Optional<String> busyGroup = Optional.empty();

    public FlowWatcher(FlowGroup group, Progress progress) {
        this.group = group;
        this.nifi = group.nifi();
        this.progress = progress;
    }

    /** Makes a new run of one of the project's flows, and discards what an earlier one left in its queues. */
    public static List<Report> runAnew(
            NifiClient nifi, String workload, Map<SandboxParameter, String> parameters, Progress progress)
            throws IOException, InterruptedException {
        FlowDefinition flow = FlowDefinition.read(Checkout.flows().resolve(workload + ".json"));
        Canvas canvas = new Canvas(nifi);
        FlowGroup group = canvas.findOrAdd(flow);
        group.reset();
        canvas.setParameters(flow, parameters);
        return new FlowWatcher(group, progress).run();
    }

    /**
     * Starts the flow, unless it has ended already, and returns the report of each phase.
     *
     * @throws FlowFailure if the flow is invalid, fails or stalls
     */
    public List<Report> run() throws IOException, InterruptedException {
        FlowStatus status = FlowStatus.of(group);
        if (!status.hasEnded()) {
            new FlowStarter(group).start();
        }
        long start = System.nanoTime();
        while (!status.hasEnded()) {
            show(status);
            requireAlive(status, Duration.ofNanos(System.nanoTime() - start));
            Thread.sleep(progress.interval());
            status = FlowStatus.of(group);
        }
        collect(status.reports());
        if (status.failed().size() > 0) {
            throw failure(status.failed().read(nifi).getFirst());
        }
        reports.sort(Comparator.comparingInt(Report::order));
        Report last = Report.of(status.succeeded().read(nifi).getFirst());
        progress.finished(last);
        reports.add(last);
        return reports;
    }

    private void show(FlowStatus status) throws IOException, InterruptedException {
        if (status.reports().size() > reports.size()) {
            collect(status.reports());
        }
        if (status.busyGroup().isPresent() && !status.busyGroup().equals(busyGroup)) {
            busyGroup = status.busyGroup();
            busyGroup.ifPresent(progress::busy);
        }
    }

    private void collect(ResultQueue queue) throws IOException, InterruptedException {
        List<Report> fresh = queue.read(nifi).stream()
                .map(Report::of)
                .filter(report -> !reports.contains(report))
                .sorted(Comparator.comparingInt(Report::order))
                .toList();
        reports.addAll(fresh);
        fresh.forEach(progress::finished);
    }

    private void requireAlive(FlowStatus status, Duration now) throws IOException, InterruptedException {
        boolean idle = stalls.isIdle(status, now);
        if (!idle && !stalls.isErrorCheckDue(now)) {
            return;
        }
        List<Bulletin> errors = Bulletin.errors(nifi);
        if (idle && errors.isEmpty()) {
            throw new FlowFailure("The flow came to a halt without reaching 'succeeded' or 'failed'"
                    + busyGroup.map(name -> ". It was last busy in " + name).orElse(""));
        }
        if (idle || stalls.keepsFailing(errors.isEmpty() ? -1 : errors.getLast().id(), now)) {
            throw errors.getLast().toFailure(nifi);
        }
    }

    private FlowFailure failure(JsonNode attributes) throws IOException, InterruptedException {
        Optional<Component> culprit = Culprit.of(attributes.path("uuid").asText(), nifi);
        String subject = culprit.isPresent() ? culprit.get().describe(nifi) : group.name();
        String cause = attributes.path("run.error").asText();
        if (cause.isEmpty()) {
            cause = Culprit.complaints(attributes.path("uuid").asText(), nifi)
                    .findFirst()
                    .map(Bulletin::message)
                    .orElse("it gave no reason");
        }
        return new FlowFailure(subject + " failed: " + cause);
    }
}
