package org.nifitpcdi.processor;

import java.io.IOException;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.nifi.components.ConfigVerificationResult;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.processor.AbstractProcessor;
import org.apache.nifi.processor.DataUnit;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.Relationship;
import org.apache.nifi.processor.util.FlowFileFilters;
import org.apache.nifi.serialization.MalformedRecordException;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.SqlFailures;
import org.nifitpcdi.record.BadRecordException;

/** Runs a {@link Job} on each FlowFile of records, and routes it by the outcome. */
public abstract class RecordProcessor extends AbstractProcessor {
    public static final String ERROR = "error.message";

    public static final Relationship SUCCESS = relationship("success", "FlowFiles whose work is done and committed.");
    public static final Relationship REJECTED = relationship(
            "rejected",
            "The bad records of a FlowFile, each with a rejection_reason field, under the reject strategy.");
    public static final Relationship RETRY = relationship(
            "retry",
            "FlowFiles that met a passing fault, such as a lost connection or a deadlock. Trying again is safe, even "
                    + "if the fault hit the commit.");
    public static final Relationship FAILURE = relationship(
            "failure", "FlowFiles that cannot succeed as they are. None of their records has been applied.");

    static final int MOST_FLOWFILES = 1_000;

    /** From here on, a FlowFile's records cost far more than its commit. */
    private static final long SHARED_BYTES = 1 << 20;

    private final PropertyDescriptor writer;
    private final Set<Relationship> relationships = new CopyOnWriteArraySet<>(List.of(SUCCESS, FAILURE));

    /**
     * What the work on a FlowFile gave.
     *
     * @param output the FlowFile that takes the input's place; null if the input goes on
     * @param counters amounts to add to the processor's counters, by name
     * @param transitUri the table that was written; null if none was
     */
    public record Result(
            @Nullable FlowFile output,
            Map<String, String> attributes,
            Map<String, Long> counters,
            @Nullable String transitUri) {}

    /** Takes the property that names the record writer. */
    protected RecordProcessor(PropertyDescriptor writer) {
        this.writer = writer;
    }

    /**
     * Does the work of all jobs or of none, and gives a result for each. It finishes each job before the next.
     * A subclass that can meet a passing database fault offers {@link #RETRY}.
     */
    protected abstract List<Result> run(List<Job> jobs)
            throws SQLException, IOException, MalformedRecordException, BadRecordException;

    /** Equal for FlowFiles that a passing fault, such as a lock on their table, holds up alike. */
    protected Object target(Settings settings) {
        return "";
    }

    /** The most small FlowFiles to work on at once. */
    protected int mostFlowFiles(ProcessContext context) {
        return MOST_FLOWFILES;
    }

    @Override
    public final Set<Relationship> getRelationships() {
        return Set.copyOf(relationships);
    }

    @Override
    public void onPropertyModified(PropertyDescriptor property, @Nullable String before, @Nullable String after) {
        if (property.equals(Properties.BAD_RECORDS)) {
            offer(REJECTED, "reject".equals(after));
        }
    }

    /** Adds or removes a relationship that only some settings need. */
    protected final void offer(Relationship relationship, boolean needed) {
        if (needed) {
            relationships.add(relationship);
        } else {
            relationships.remove(relationship);
        }
    }

    @Override
    public final void onTrigger(ProcessContext context, ProcessSession session) {
        List<FlowFile> inputs =
                session.get(FlowFileFilters.newSizeBasedFilter(SHARED_BYTES, DataUnit.B, mostFlowFiles(context)));
        if (!inputs.isEmpty()) {
            runOrHalve(context, session, inputs);
        }
    }

    /** FlowFiles that fail together are tried in halves, in order, until each one to blame is alone. */
    private void runOrHalve(ProcessContext context, ProcessSession session, List<FlowFile> inputs) {
        long start = System.nanoTime();
        List<Job> jobs = inputs.stream()
                .map(input ->
                        new Job(session, input, new Settings(context, input.getAttributes()), writer, getLogger()))
                .toList();
        List<Result> results;
        try {
            results = run(jobs);
        } catch (SQLException | IOException | MalformedRecordException | BadRecordException | RuntimeException e) {
            jobs.forEach(Job::abandon);
            if (e instanceof SQLException sql && SqlFailures.isTransient(sql)) {
                Map<Object, List<FlowFile>> byTarget = jobs.stream()
                        .collect(Collectors.groupingBy(
                                this::targetIfKnown,
                                LinkedHashMap::new,
                                Collectors.mapping(Job::input, Collectors.toList())));
                if (byTarget.size() == 1) {
                    retry(session, inputs, sql);
                } else {
                    byTarget.values().forEach(some -> runOrHalve(context, session, some));
                }
            } else if (inputs.size() == 1) {
                fail(session, inputs.getFirst(), e);
            } else {
                getLogger().debug("Cannot process {} FlowFiles together", inputs.size(), e);
                runOrHalve(context, session, inputs.subList(0, inputs.size() / 2));
                runOrHalve(context, session, inputs.subList(inputs.size() / 2, inputs.size()));
            }
            return;
        }
        long millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
        for (int i = 0; i < jobs.size(); i++) {
            jobs.get(i).transferOutputs();
            succeed(session, inputs.get(i), results.get(i), millis);
        }
    }

    private Object targetIfKnown(Job job) {
        try {
            return target(job.settings());
        } catch (RuntimeException e) {
            // On its own, the FlowFile fails for this.
            return job;
        }
    }

    private static void succeed(ProcessSession session, FlowFile input, Result result, long millis) {
        FlowFile output = Objects.requireNonNullElse(result.output, input);
        output = session.putAllAttributes(session.removeAttribute(output, ERROR), result.attributes);
        if (result.output != null) {
            session.getProvenanceReporter().modifyContent(output, millis);
            session.remove(input);
        }
        if (result.transitUri != null) {
            session.getProvenanceReporter()
                    .send(output, result.transitUri, new TreeMap<>(result.counters).toString(), millis, false);
        }
        result.counters.forEach((name, amount) -> session.adjustCounter(name, amount, false));
        session.transfer(output, SUCCESS);
    }

    private void retry(ProcessSession session, List<FlowFile> inputs, SQLException cause) {
        String message = Failures.describe(cause);
        getLogger()
                .warn(
                        "Cannot process {} now: {}",
                        inputs.size() == 1 ? inputs.getFirst() : inputs.size() + " FlowFiles",
                        message,
                        cause);
        inputs.forEach(input -> session.transfer(session.penalize(session.putAttribute(input, ERROR, message)), RETRY));
    }

    private void fail(ProcessSession session, FlowFile input, Exception cause) {
        String message = Failures.describe(cause);
        FlowFile failed = session.putAttribute(input, ERROR, message);
        getLogger().error("Cannot process {}: {}", failed, message, cause);
        session.transfer(failed, FAILURE);
    }

    protected static ConfigVerificationResult.Builder step(String name) {
        return new ConfigVerificationResult.Builder()
                .verificationStepName(name)
                .outcome(ConfigVerificationResult.Outcome.SUCCESSFUL);
    }

    protected static Relationship relationship(String name, String description) {
        return new Relationship.Builder().name(name).description(description).build();
    }
}
