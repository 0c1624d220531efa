package org.nifitpcdi.bench.nifi;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.nifitpcdi.sandbox.flow.Canvas;
import org.nifitpcdi.sandbox.flow.FlowGroup;
import org.nifitpcdi.sandbox.nifi.NifiClient;
import org.nifitpcdi.sandbox.watch.FlowStarter;
import org.nifitpcdi.sandbox.watch.Progress;

/** A running NiFi with an empty canvas, on which processors are timed. */
public final class Nifi {
    private static final long LONGEST_PAUSE_MILLIS = 2_000;

    /** Watches one of the project's flows no more often than a long {@link Pipeline}. */
    public static final Progress UNWATCHED = new Progress() {
        @Override
        public Duration interval() {
            return Duration.ofMillis(LONGEST_PAUSE_MILLIS);
        }
    };

    private final GroupEditor root;
    private final Map<Part, String> shared = new HashMap<>();

    public Nifi(NifiClient client) throws IOException, InterruptedException {
        Map<String, JsonNode> types = new HashMap<>();
        for (JsonNode type : client.get("/flow/processor-types").path("processorTypes")) {
            types.put(simpleName(type), type);
        }
        for (JsonNode type : client.get("/flow/controller-service-types").path("controllerServiceTypes")) {
            types.put(simpleName(type), type);
        }
        String id = client.get("/process-groups/root").path("id").asText();
        root = new GroupEditor(new FlowGroup(client, id, "Benchmarks"), types);
    }

    /** The most heap that NiFi's JVM says it will use. */
    public long maxHeapBytes() throws IOException, InterruptedException {
        return root.group()
                .nifi()
                .get("/system-diagnostics")
                .at("/systemDiagnostics/aggregateSnapshot/maxHeapBytes")
                .asLong();
    }

    /** Returns the id of a service that stays enabled from run to run, as it would in a long-running flow. */
    public String share(Part service) throws IOException, InterruptedException {
        String id = shared.get(service);
        if (id == null) {
            id = root.addService(service);
            new FlowStarter(root.group()).start();
            shared.put(service, id);
        }
        return id;
    }

    /** Gives each file of a folder to a new processor as a FlowFile, and returns the time that it worked. */
    public Duration time(Part processor, Path input) throws IOException, InterruptedException {
        Pipeline flow = pipeline(processor.type());
        Pipeline.Step timed = flow.read(input).to(Pipeline.SUCCESS, flow.add(processor, 1, Pipeline.SUCCESS));
        return flow.run(timed).taskTime(timed, Pipeline.files(input).size());
    }

    /** The same, and writes the FlowFiles that succeed to a folder. */
    public Duration time(Part processor, Path input, Path output) throws IOException, InterruptedException {
        Pipeline flow = pipeline(processor.type());
        Pipeline.Step timed = flow.read(input).to(Pipeline.SUCCESS, flow.add(processor, 1));
        return flow.run(timed.to(Pipeline.SUCCESS, flow.write(output)))
                .taskTime(timed, Pipeline.files(input).size());
    }

    /** The same for a join, whose halves are the files of one name in two folders. */
    public Duration timeJoin(Part processor, Path originals, Path enrichments, Path output)
            throws IOException, InterruptedException {
        Pipeline flow = pipeline(processor.type());
        Pipeline.Step fork = flow.read(originals).to(Pipeline.SUCCESS, flow.add(Part.of("ForkEnrichment"), 1));
        Pipeline.Step join = fork.to("original", flow.add(processor, 1, "original"));
        Part fetch = Part.of("FetchFile").with("File to Fetch", enrichments + "/${filename}");
        fork.to("enrichment", flow.add(fetch, 1)).to(Pipeline.SUCCESS, join);
        return flow.run(join.to("joined", flow.write(output)))
                .taskTime(join, 2L * Pipeline.files(originals).size());
    }

    /** An empty group, for work that takes several processors. */
    public Pipeline pipeline(String name) throws IOException, InterruptedException {
        return new Pipeline(root.addGroup(name));
    }

    /** For running one of the project's flows. */
    public NifiClient client() {
        return root.group().nifi();
    }

    /** Stops such flows, whose idle processors would take time from the next measurement. */
    public void stopFlows() throws IOException, InterruptedException {
        for (FlowGroup flow : new Canvas(client()).groups()) {
            flow.reset();
        }
    }

    /** Removes them once they are stopped, since sharing a service starts all that is on the canvas. */
    public void removeFlows() throws IOException, InterruptedException {
        for (FlowGroup flow : new Canvas(client()).groups()) {
            new GroupEditor(flow, Map.of()).remove();
        }
    }

    /** Asking costs NiFi some time on a core, so the questions thin out as the work goes on. */
    static Duration pause(Duration waited) {
        return Duration.ofMillis(Math.clamp(waited.toMillis() / 2, 50, LONGEST_PAUSE_MILLIS));
    }

    private static String simpleName(JsonNode type) {
        return type.path("type").asText().replaceFirst(".*\\.", "");
    }
}
