package org.nifitpcdi.sandbox.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.sandbox.database.Database;
import org.nifitpcdi.sandbox.flow.Canvas;
import org.nifitpcdi.sandbox.flow.FlowDefinition;
import org.nifitpcdi.sandbox.flow.FlowGroup;
import org.nifitpcdi.sandbox.flow.SandboxParameter;
import org.nifitpcdi.sandbox.nifi.NifiServer;
import org.nifitpcdi.sandbox.watch.FlowFailure;
import org.nifitpcdi.sandbox.watch.FlowWatcher;
import org.nifitpcdi.sandbox.watch.Progress;
import org.nifitpcdi.sandbox.watch.Report;
import picocli.CommandLine.ExitCode;

/** One run of a flow, from starting NiFi to printing the result. */
record FlowRun(FlowDefinition flow, Workload workload, FlowOptions options) {

    int execute(@Nullable Path workDir) throws IOException, InterruptedException {
        Database external = options.jdbcUrl == null ? null : Database.parse(options.jdbcUrl, System.getenv());
        if (external != null) {
            external.requireReachable();
        }
        return Sandbox.run(workDir, sandbox -> execute(sandbox, external));
    }

    private int execute(Sandbox sandbox, @Nullable Database external) throws IOException, InterruptedException {
        String target = external == null ? "the embedded PostgreSQL" : external.url() + " as " + external.user();
        String task = workload.description() + (workload.loadsPostgresql() ? " into " + target : "");
        // The file says what NiFi's repositories hold. Without it, there is no run to resume.
        Path resumable = sandbox.workDir().nifi(flow.workload()).resolve("run.txt");
        boolean resume = !options.replace
                && Files.exists(resumable)
                && Files.readString(resumable).equals(task);
        if (!resume) {
            Files.deleteIfExists(resumable);
        }
        NifiServer.Start start = resume ? NifiServer.Start.RESUMED : NifiServer.Start.EMPTY;
        if (workload.loadsPostgresql()) {
            sandbox.launch(flow.workload(), start, external);
        } else {
            sandbox.launchAlone(flow.workload(), start);
        }
        FlowGroup group = deploy(sandbox);
        Files.writeString(resumable, task);
        System.out.println((resume ? "Resuming the load of " : "Loading ") + task);
        int exitCode = ExitCode.OK;
        try {
            String table = workload.run(sandbox, group, () -> watch(group));
            System.out.println("\n" + table + "\n\n" + workload.footnote(sandbox));
            if (workload.isIncremental()) {
                Files.delete(resumable);
            }
        } catch (FlowFailure failure) {
            Files.delete(resumable);
            exitCode = sandbox.fail(failure);
        }
        if (options.keep) {
            sandbox.stayUp();
        }
        return exitCode;
    }

    private FlowGroup deploy(Sandbox sandbox) throws IOException, InterruptedException {
        Map<SandboxParameter, String> parameters = sandbox.parameters(flow);
        parameters.putAll(workload.prepare(sandbox));
        parameters.put(SandboxParameter.REPLACE_TABLES, Boolean.toString(options.replace));
        Canvas canvas = new Canvas(sandbox.connect());
        FlowGroup group = canvas.findOrAdd(flow);
        canvas.setParameters(flow, parameters);
        return group;
    }

    @SuppressWarnings("SystemConsoleNull") // ./run selects the basic console, which is null without a terminal.
    private List<Report> watch(FlowGroup group) throws IOException, InterruptedException {
        try (Progress progress = System.console() == null
                ? new ProgressLines()
                : new TerminalProgress(group.name(), workload.phases())) {
            return new FlowWatcher(group, progress).run();
        }
    }
}
