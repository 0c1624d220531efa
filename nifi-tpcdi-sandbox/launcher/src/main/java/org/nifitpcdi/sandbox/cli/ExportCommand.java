package org.nifitpcdi.sandbox.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import org.nifitpcdi.sandbox.Checkout;
import org.nifitpcdi.sandbox.Json;
import org.nifitpcdi.sandbox.export.FlowExport;
import org.nifitpcdi.sandbox.flow.Canvas;
import org.nifitpcdi.sandbox.nifi.NifiClient;
import org.nifitpcdi.sandbox.workdir.Access;
import org.nifitpcdi.sandbox.workdir.WorkDir;
import org.nifitpcdi.sandbox.workdir.WorkDirs;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;

@Command(
        name = "export",
        description = {
            "Writes the flows of a running sandbox back to flows/.",
            "Needs --work-dir only if several are running."
        })
final class ExportCommand implements Callable<Integer> {
    @Mixin
    SandboxOptions options = new SandboxOptions();

    @Override
    public Integer call() throws IOException, InterruptedException {
        WorkDir workDir = new WorkDirs(Checkout.sandboxes()).running(options.workDir);
        Canvas canvas = new Canvas(new NifiClient(workDir, Json.read(workDir.access(), Access.class)));
        Map<Path, String> files = FlowExport.render(canvas.groups(), options.flows());
        if (files.isEmpty()) {
            System.out.println("The canvas has no process group to export");
        }
        Files.createDirectories(options.flows());
        for (Map.Entry<Path, String> entry : files.entrySet()) {
            Path file = entry.getKey();
            if (Files.exists(file) && Files.readString(file).equals(entry.getValue())) {
                System.out.println("Unchanged " + file);
            } else {
                Files.writeString(file, entry.getValue());
                System.out.println("Wrote " + file);
            }
        }
        return ExitCode.OK;
    }
}
