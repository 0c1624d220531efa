package org.nifitpcdi.sandbox.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.sandbox.SandboxException;
import org.nifitpcdi.sandbox.database.Database;
import org.nifitpcdi.sandbox.flow.FlowDefinition;
import org.nifitpcdi.sandbox.flow.FlowGroup;
import org.nifitpcdi.sandbox.flow.SandboxParameter;
import org.nifitpcdi.sandbox.vault.Vault;
import org.nifitpcdi.sandbox.vault.VaultRuns;
import org.nifitpcdi.sandbox.vault.VaultSample;
import org.nifitpcdi.sandbox.watch.Watch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = VaultRuns.WORKLOAD,
        sortOptions = false,
        sortSynopsis = false,
        description = "Loads document metadata from MySQL into a Data Vault in PostgreSQL.")
final class VaultCommand implements Callable<Integer>, Workload {
    private static final int DEFAULT_DOCUMENTS = 2000;
    private static final int MAX_DOCUMENTS = 1_000_000;
    private static final int DEFAULT_DAYS = 3;
    private static final int MAX_DAYS = 100;

    @Option(
            names = "--source-url",
            paramLabel = "URL",
            description = "The MySQL database with FILENET_DOC_VW, as jdbc:mysql://HOST:PORT/DATABASE?user=USER. It is "
                    + "only read. The password is best given in MYSQL_PWD. Default: sample data in an embedded MySQL.")
    @Nullable
    String sourceUrl;

    @Option(
            names = "--documents",
            paramLabel = "N",
            description = "How many documents the sample starts with. Default: " + DEFAULT_DOCUMENTS + ".")
    @Nullable
    Integer documents;

    @Option(
            names = "--days",
            paramLabel = "N",
            description =
                    "How many days of changes to the sample follow the first load. Default: " + DEFAULT_DAYS + ".")
    @Nullable
    Integer days;

    @Option(
            names = "--recipe",
            paramLabel = "NAME",
            description = "A recipe of HashDataVaultRecord, such as oracle-standard-hash. Default: canonical.")
    @Nullable
    String recipe;

    @Option(names = "--algorithm", paramLabel = "MD5|SHA-1|SHA-256", description = "Default: the recipe's own.")
    @Nullable
    String algorithm;

    @Option(names = "--page-size", paramLabel = "N", description = "About how many rows make a page. Default: 50000.")
    @Nullable
    Integer pageSize;

    @Option(
            names = "--history",
            paramLabel = "ID",
            description = "The document whose history is printed. Default: the one that has changed most.")
    @Nullable
    String history;

    @Mixin
    FlowOptions flowOptions = new FlowOptions();

    @Mixin
    SandboxOptions options = new SandboxOptions();

    private @Nullable Database given;
    private @Nullable VaultSample sample;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (sourceUrl != null && (documents != null || days != null)) {
            throw new SandboxException(
                    "--documents and --days shape the sample data, so they cannot go with --source-url");
        }
        requireBetween("--documents", documents(), 1, MAX_DOCUMENTS);
        requireBetween("--days", days(), 0, MAX_DAYS);
        if (sourceUrl != null) {
            given = Database.reachableSource(sourceUrl, System.getenv());
        }
        FlowDefinition flow = FlowDefinition.read(options.flows().resolve(VaultRuns.WORKLOAD + ".json"));
        return new FlowRun(flow, this, flowOptions).execute(options.workDir);
    }

    @Override
    public String description() {
        return sourceName() + (recipe == null ? "" : " by " + recipe) + (algorithm == null ? "" : " with " + algorithm);
    }

    @Override
    public int phases() {
        return 1;
    }

    @Override
    public Map<SandboxParameter, String> prepare(Sandbox sandbox) throws IOException {
        Database source = given;
        if (source == null) {
            System.out.println("Starting MySQL with " + sourceName());
            sample = VaultSample.open(sandbox.startMysql(), documents());
            source = sample.database();
            sandbox.publishSource(source);
        }
        Map<SandboxParameter, String> values = VaultRuns.parameters(source, sourceName(), dataDirectory(sandbox));
        if (recipe != null) {
            values.put(SandboxParameter.RECIPE, recipe);
        }
        if (algorithm != null) {
            values.put(SandboxParameter.ALGORITHM, algorithm);
        }
        if (pageSize != null) {
            values.put(SandboxParameter.PAGE_SIZE, pageSize.toString());
        }
        return values;
    }

    @Override
    public String run(Sandbox sandbox, FlowGroup group, Watch watch) throws IOException, InterruptedException {
        Vault vault = new Vault(requireNonNull(sandbox.database()));
        if (flowOptions.replace) {
            vault.drop();
        }
        VaultRuns runs = new VaultRuns(group, watch, dataDirectory(sandbox));
        runs.poll();
        for (int day = 0; sample != null && day < days(); day++) {
            System.out.println("Changing the source: day " + sample.day());
            // The events go first: sending them twice is harmless, but a day that is committed is not played again.
            runs.send(sample.deleteEvents());
            sample.playDay();
            runs.poll();
        }
        return vault.audit() + "\n\n" + vault.history(history);
    }

    @Override
    public String footnote(Sandbox sandbox) {
        return "Rejected rows are in stg_filenet_docs_errors, and the documents in document_current."
                + (flowOptions.keep ? "\nChange events go into " + VaultRuns.inbox(dataDirectory(sandbox)) : "");
    }

    @Override
    public boolean isIncremental() {
        return true;
    }

    private int documents() {
        return requireNonNullElse(documents, DEFAULT_DOCUMENTS);
    }

    private int days() {
        return requireNonNullElse(days, DEFAULT_DAYS);
    }

    private String sourceName() {
        return given == null ? VaultSample.name(documents()) : given.address();
    }

    private static Path dataDirectory(Sandbox sandbox) {
        return sandbox.workDir().sampleData(VaultRuns.WORKLOAD);
    }

    private static void requireBetween(String option, int value, int least, int most) {
        if (value < least || value > most) {
            throw new SandboxException(
                    "Invalid " + option + " " + value + ": it must be from " + least + " to " + most);
        }
    }
}
