package org.nifitpcdi.sandbox.cli;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.nifitpcdi.sample.tpcdi.TpcdiSample;
import org.nifitpcdi.sandbox.SandboxException;
import org.nifitpcdi.sandbox.workdir.WorkDir;

/** Sample data, generated into the work directory unless the same is there already. */
record TpcdiSampleData(double scale, long seed) implements SourceData {
    static final TpcdiSampleData DEFAULT = new TpcdiSampleData(TpcdiSample.DEFAULT_SCALE, TpcdiSample.DEFAULT_SEED);

    @Override
    public String description() {
        return "sample data in TPC-DI's format (scale "
                + BigDecimal.valueOf(scale).stripTrailingZeros().toPlainString() + ", seed " + seed + ")";
    }

    @Override
    public Path prepare(WorkDir workDir) throws IOException, InterruptedException {
        Path directory = workDir.sampleData(TpcdiCommand.NAME);
        Path finished = directory.resolve("sample.txt");
        if (!Files.exists(finished) || !Files.readString(finished).equals(description())) {
            System.out.println("Generating " + description());
            WorkDir.delete(directory);
            generate(directory);
            Files.writeString(finished, description());
        }
        return directory;
    }

    /** The generator ignores interrupts, so it gets a thread that Ctrl-C can abandon. */
    private void generate(Path directory) throws InterruptedException {
        FutureTask<Path> generation = new FutureTask<>(() -> {
            TpcdiSample.write(directory, scale, seed);
            return directory;
        });
        Thread.ofPlatform().daemon().start(generation);
        try {
            generation.get();
        } catch (ExecutionException e) {
            throw new SandboxException("Cannot generate sample data in " + directory + ": " + e.getCause(), e);
        }
    }
}
