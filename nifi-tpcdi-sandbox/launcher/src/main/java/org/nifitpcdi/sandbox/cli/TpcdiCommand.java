package org.nifitpcdi.sandbox.cli;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.sample.tpcdi.TpcdiSample;
import org.nifitpcdi.sandbox.SandboxException;
import org.nifitpcdi.sandbox.flow.FlowDefinition;
import org.nifitpcdi.sandbox.flow.SandboxParameter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = TpcdiCommand.NAME,
        sortOptions = false,
        sortSynopsis = false,
        description = "Loads the three TPC-DI batches into PostgreSQL and audits them.")
public final class TpcdiCommand implements Callable<Integer> {
    public static final String NAME = "tpcdi";

    /** Initialization, three batches and the audit. */
    private static final int PHASES = 5;

    public static final String FAIR_USE = "This workload is derived from the TPC-DI Benchmark and as such is not "
            + "comparable to published TPC-DI results, as these results do not comply with the TPC-DI Specification.";

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description =
                    "The directory that holds Batch1, Batch2 and Batch3. Default: sample data in TPC-DI's format.")
    @Nullable
    Path data;

    @Option(
            names = "--scale",
            paramLabel = "N",
            description = "The size of the sample data, like a TPC-DI scale factor. Default: "
                    + TpcdiSample.DEFAULT_SCALE + ".")
    @Nullable
    Double scale;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "The seed of the sample data. Default: " + TpcdiSample.DEFAULT_SEED + ".")
    @Nullable
    Long seed;

    @Mixin
    FlowOptions flowOptions = new FlowOptions();

    @Mixin
    SandboxOptions options = new SandboxOptions();

    @Override
    public Integer call() throws IOException, InterruptedException {
        SourceData source = data == null ? sample() : given(data);
        FlowDefinition flow = FlowDefinition.read(options.flows().resolve(NAME + ".json"));
        return new FlowRun(flow, new Batches(source), flowOptions).execute(options.workDir);
    }

    private SourceData sample() {
        double size = requireNonNullElse(scale, TpcdiSample.DEFAULT_SCALE);
        if (!(size >= TpcdiSample.MIN_SCALE && size <= TpcdiSample.MAX_SCALE)) {
            throw new SandboxException("Invalid --scale " + size + ": it must be from " + TpcdiSample.MIN_SCALE + " to "
                    + (int) TpcdiSample.MAX_SCALE);
        }
        return new TpcdiSampleData(size, requireNonNullElse(seed, TpcdiSample.DEFAULT_SEED));
    }

    private SourceData given(Path directory) throws IOException {
        if (scale != null || seed != null) {
            throw new SandboxException("--scale and --seed shape the sample data, so they cannot go with --data");
        }
        if (!Files.isDirectory(directory)) {
            throw new SandboxException("Invalid --data " + directory + ": "
                    + (Files.exists(directory) ? "it is not a directory" : "the directory does not exist"));
        }
        return new SourceData.Given(directory.toRealPath());
    }

    private record Batches(SourceData data) implements Workload {
        @Override
        public String description() {
            return data.description();
        }

        @Override
        public int phases() {
            return PHASES;
        }

        @Override
        public Map<SandboxParameter, String> prepare(Sandbox sandbox) throws IOException, InterruptedException {
            return Map.of(
                    SandboxParameter.DATA_DIRECTORY,
                    data.prepare(sandbox.workDir()).toString());
        }

        @Override
        public String footnote(Sandbox sandbox) {
            return FAIR_USE;
        }
    }
}
