package org.nifitpcdi.sandbox.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.nifitpcdi.sandbox.flow.Canvas;
import org.nifitpcdi.sandbox.flow.FlowDefinition;
import org.nifitpcdi.sandbox.flow.SandboxParameter;
import org.nifitpcdi.sandbox.nifi.NifiServer;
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
            if (flows.stream().anyMatch(flow -> flow.workload().equals(TpcdiCommand.NAME))) {
                samples.put(TpcdiCommand.NAME, TpcdiSampleData.DEFAULT.prepare(sandbox.workDir()));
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
}
