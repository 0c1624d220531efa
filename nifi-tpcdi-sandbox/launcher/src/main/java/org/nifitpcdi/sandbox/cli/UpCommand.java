package org.nifitpcdi.sandbox.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.commons.io.file.PathUtils;
import org.nifitpcdi.sandbox.flow.Canvas;
import org.nifitpcdi.sandbox.flow.FlowDefinition;
import org.nifitpcdi.sandbox.flow.SandboxParameter;
import org.nifitpcdi.sandbox.nifi.NifiServer;
import org.nifitpcdi.sandbox.workdir.WorkDir;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;

@Command(name = "up", description = "Starts the sandbox with every flow imported and stopped, until Ctrl-C.")
final class UpCommand implements Callable<Integer> {
    @Mixin
    SandboxOptions options = new SandboxOptions();

    @Override
    public Integer call() throws IOException, InterruptedException {
        List<FlowDefinition> flows = FlowDefinition.readAll(options.flows());
        return Sandbox.run(options.workDir, sandbox -> {
            sandbox.launch("up", NifiServer.Start.RESUMED, null);
            Map<String, Path> samples = new HashMap<>();
            for (FlowDefinition flow : flows) {
                sample(flow, sandbox.workDir()).ifPresent(directory -> samples.put(flow.workload(), directory));
            }
            Canvas canvas = new Canvas(sandbox.connect());
            for (FlowDefinition flow : flows) {
                if (canvas.find(flow).isPresent()) {
                    System.out.println("Kept " + flow.groupName() + " as it was on the canvas");
                } else {
                    canvas.add(flow);
                    System.out.println("Imported " + flow.groupName());
                }
                Map<SandboxParameter, String> parameters = sandbox.parameters(flow);
                Path sample = samples.get(flow.workload());
                if (sample != null) {
                    parameters.put(SandboxParameter.DATA_DIRECTORY, sample.toString());
                }
                canvas.setParameters(flow, parameters);
            }
            sandbox.stayUp();
            return ExitCode.OK;
        });
    }

    /** A flow may consume its files, so it gets a copy of those in the folder of its name. */
    private static Optional<Path> sample(FlowDefinition flow, WorkDir workDir)
            throws IOException, InterruptedException {
        if (flow.workload().equals(TpcdiCommand.NAME)) {
            return Optional.of(TpcdiSampleData.DEFAULT.prepare(workDir));
        }
        Path files = flow.file().resolveSibling(flow.workload());
        if (!Files.isDirectory(files)) {
            return Optional.empty();
        }
        Path copy = workDir.sampleData(flow.workload());
        if (!Files.exists(copy)) {
            PathUtils.copyDirectory(files, Files.createDirectories(copy));
        }
        return Optional.of(copy);
    }
}
