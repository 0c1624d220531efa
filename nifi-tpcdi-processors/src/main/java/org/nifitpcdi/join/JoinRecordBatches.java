package org.nifitpcdi.join;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.nifi.annotation.behavior.InputRequirement;
import org.apache.nifi.annotation.behavior.ReadsAttribute;
import org.apache.nifi.annotation.behavior.ReadsAttributes;
import org.apache.nifi.annotation.behavior.SideEffectFree;
import org.apache.nifi.annotation.behavior.SystemResource;
import org.apache.nifi.annotation.behavior.SystemResourceConsideration;
import org.apache.nifi.annotation.behavior.TriggerWhenEmpty;
import org.apache.nifi.annotation.behavior.WritesAttribute;
import org.apache.nifi.annotation.behavior.WritesAttributes;
import org.apache.nifi.annotation.configuration.DefaultSettings;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.documentation.SeeAlso;
import org.apache.nifi.annotation.documentation.Tags;
import org.apache.nifi.annotation.documentation.UseCase;
import org.apache.nifi.annotation.lifecycle.OnScheduled;
import org.apache.nifi.annotation.lifecycle.OnStopped;
import org.apache.nifi.components.ConfigVerificationResult;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.processor.AbstractSessionFactoryProcessor;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.ProcessSessionFactory;
import org.apache.nifi.processor.Relationship;
import org.apache.nifi.processor.VerifiableProcessor;
import org.apache.nifi.schema.access.SchemaNotFoundException;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.processor.Failures;

/** Runs the sessions and routes; {@link WaitingRoom} pairs the FlowFiles and {@link RecordJoin} joins their records. */
@InputRequirement(InputRequirement.Requirement.INPUT_REQUIRED)
@SideEffectFree
@TriggerWhenEmpty
@DefaultSettings(yieldDuration = "25 millis")
@Tags({"join", "record", "enrichment", "merge", "batch", "pair", "key", "star schema"})
@CapabilityDescription("""
        Pairs two FlowFiles by a batch key, in whatever order they arrive, and joins their records by key. It needs no \
        rate control, runs with any number of concurrent tasks, and spills to disk past a memory limit. The same pair \
        always gives the same records in the same order.""")
@SeeAlso(classNames = "org.apache.nifi.processors.standard.ForkEnrichment")
@SystemResourceConsideration(
        resource = SystemResource.MEMORY,
        description = "Each task holds up to Memory Limit of records, and each waiting FlowFile its attributes.")
@ReadsAttributes({
    @ReadsAttribute(attribute = "enrichment.group.id", description = "The default Batch Key."),
    @ReadsAttribute(attribute = "enrichment.role", description = "The default Batch Role.")
})
@WritesAttributes({
    @WritesAttribute(attribute = "record.count", description = "The number of joined records."),
    @WritesAttribute(attribute = "mime.type", description = "The writer's MIME type."),
    @WritesAttribute(attribute = JoinAttributes.BATCH_KEY, description = "The batch key."),
    @WritesAttribute(attribute = JoinAttributes.ORIGINALS, description = "The number of original records."),
    @WritesAttribute(attribute = JoinAttributes.ENRICHMENTS, description = "The number of enrichment records."),
    @WritesAttribute(attribute = JoinAttributes.UNMATCHED, description = "Original records without a match."),
    @WritesAttribute(attribute = JoinAttributes.SPILLED, description = "Whether the batch passed the memory limit."),
    @WritesAttribute(
            attribute = JoinAttributes.PROBLEM,
            description = "On failure and timeout: missing-key, unknown-role, repeated-half, overflow, join-failed or "
                    + "timeout."),
    @WritesAttribute(attribute = JoinAttributes.MISSING_ROLE, description = "On timeout, the half that did not come."),
    @WritesAttribute(attribute = JoinAttributes.ERROR, description = "On failure and timeout, the cause.")
})
@UseCase(
        description = "Join each page of a large table to the matching range of another",
        keywords = {"GenerateTableFetch", "ExecuteSQL", "ForkEnrichment", "fact table"},
        configuration = """
                Send each page through ForkEnrichment, and query one table on each of its two branches.
                Connect both branches to this processor, and set "Join Keys" to `l_orderkey=o_orderkey`.
                Set "Join Type" to `inner` and "Require Unique Enrichment Keys" to `true`.""")
@UseCase(
        description = "Find the records of one file that another file lacks",
        keywords = {"anti join", "difference", "reconcile"},
        configuration = """
                Give both files the attribute `day`, and `side` with the value `ORIGINAL` or `ENRICHMENT`.
                Set "Batch Key" to `${day}`, "Batch Role" to `${side}`, "Join Keys" to `id` and "Join Type" to `anti`.""")
public final class JoinRecordBatches extends AbstractSessionFactoryProcessor implements VerifiableProcessor {
    static final Relationship JOINED =
            relationship("joined", "One FlowFile of joined records per batch.").build();
    static final Relationship ORIGINAL = relationship("original", "Both halves of each batch that was joined.")
            .autoTerminateDefault(true)
            .build();
    static final Relationship TIMEOUT = relationship("timeout", "Halves whose partner did not come in time.")
            .build();
    static final Relationship FAILURE = relationship(
                    "failure", "FlowFiles that cannot be paired, and both halves of a batch that cannot be joined.")
            .build();

    private volatile @Nullable WaitingRoom room;

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return JoinProperties.ALL;
    }

    @Override
    public Set<Relationship> getRelationships() {
        return Set.of(JOINED, ORIGINAL, TIMEOUT, FAILURE);
    }

    @OnScheduled
    public void open(ProcessContext context) {
        close();
        room = new WaitingRoom(JoinProperties.limits(context));
    }

    @OnStopped
    public void close() {
        WaitingRoom current = room;
        if (current != null) {
            current.clear();
        }
    }

    @Override
    public void onTrigger(ProcessContext context, ProcessSessionFactory sessions) {
        WaitingRoom current = requireNonNull(room);
        ProcessSession session = sessions.createSession();
        WaitingRoom.Pair pair = null;
        try {
            WaitingRoom.Turn turn = current.take(context, sessions, session);
            pair = turn.pair();
            turn.refusals().forEach(refusal -> refuse(session, refusal));
            if (!turn.refusals().isEmpty()) {
                report(turn.refusals());
            }
            if (pair != null && !join(context, session, pair)) {
                current.forget(pair.key());
            }
            session.commitAsync();
            if (turn.idle()) {
                context.yield();
            }
        } catch (RuntimeException | Error e) {
            if (pair != null) {
                current.forget(pair.key());
            }
            session.rollback(true);
            throw e;
        }
    }

    @Override
    public List<ConfigVerificationResult> verify(
            ProcessContext context, ComponentLog log, Map<String, String> attributes) {
        ConfigVerificationResult.Builder step =
                new ConfigVerificationResult.Builder().verificationStepName("Check keys and output fields");
        try (Inputs inputs = new Inputs(context, log)) {
            Input original = inputs.open(Role.ORIGINAL, attributes, InputStream.nullInputStream(), 0);
            Input enrichment = inputs.open(Role.ENRICHMENT, attributes, InputStream.nullInputStream(), 0);
            RecordJoin join = new RecordJoin(JoinProperties.spec(context, attributes), original, enrichment);
            if (original.hasSchema() && enrichment.hasSchema()) {
                step.outcome(ConfigVerificationResult.Outcome.SUCCESSFUL)
                        .explanation(
                                "The output has the fields " + join.schema().getFieldNames());
            } else {
                step.outcome(ConfigVerificationResult.Outcome.SKIPPED)
                        .explanation("A reader takes its schema from the content, so its fields are checked per batch");
            }
        } catch (IOException | JoinException | RuntimeException e) {
            step.outcome(ConfigVerificationResult.Outcome.FAILED).explanation(Failures.describe(e));
        }
        return List.of(step.build());
    }

    private boolean join(ProcessContext context, ProcessSession session, WaitingRoom.Pair pair) {
        List<FlowFile> halves = List.of(pair.original(), pair.enrichment());
        FlowFile joined;
        try {
            joined = new PairJob(context, session, getLogger()).join(pair);
        } catch (IOException | SchemaNotFoundException | JoinException | RuntimeException e) {
            String message = "Cannot join batch [" + pair.key() + "]: " + Failures.describe(e);
            getLogger().error("{}", message, e);
            halves.forEach(
                    half -> refuse(session, WaitingRoom.Refusal.of(half, pair.key(), Problem.JOIN_FAILED, message)));
            return false;
        }
        session.transfer(joined, JOINED);
        session.transfer(halves, ORIGINAL);
        return true;
    }

    /** One bulletin per turn, since thousands of halves can time out together. */
    private void report(List<WaitingRoom.Refusal> refusals) {
        WaitingRoom.Refusal first = refusals.getFirst();
        getLogger()
                .error(
                        "Cannot pair {}{}: {}",
                        first.flowFile(),
                        refusals.size() == 1 ? "" : " and " + (refusals.size() - 1) + " more",
                        first.attributes().get(JoinAttributes.ERROR));
    }

    private static void refuse(ProcessSession session, WaitingRoom.Refusal refusal) {
        FlowFile flowFile = session.removeAllAttributes(refusal.flowFile(), JoinAttributes.OF_REFUSAL);
        session.transfer(
                session.putAllAttributes(flowFile, refusal.attributes()),
                refusal.problem() == Problem.TIMEOUT ? TIMEOUT : FAILURE);
        session.adjustCounter(refusal.problem().counter(), 1, false);
    }

    private static Relationship.Builder relationship(String name, String description) {
        return new Relationship.Builder().name(name).description(description);
    }
}
