package org.nifitpcdi.join;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.flowfile.attributes.CoreAttributes;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.schema.access.SchemaNotFoundException;
import org.apache.nifi.serialization.RecordSetWriterFactory;
import org.nifitpcdi.processor.RecordOutput;

/** Makes the joined FlowFile of one pair. */
final class PairJob {
    private final ProcessContext context;
    private final ProcessSession session;
    private final ComponentLog log;

    PairJob(ProcessContext context, ProcessSession session, ComponentLog log) {
        this.context = context;
        this.session = session;
        this.log = log;
    }

    /** Gives the new FlowFile, or leaves nothing behind. NiFi records a JOIN event for a child of two parents. */
    FlowFile join(WaitingRoom.Pair pair) throws IOException, SchemaNotFoundException, JoinException {
        List<FlowFile> halves = List.of(pair.original(), pair.enrichment());
        Map<String, String> attributes = new HashMap<>(pair.enrichment().getAttributes());
        attributes.putAll(pair.original().getAttributes());
        attributes.remove(CoreAttributes.UUID.key());
        attributes.put(JoinAttributes.BATCH_KEY, pair.key());
        FlowFile joined = session.removeAllAttributes(
                session.putAllAttributes(session.create(halves), attributes), JoinAttributes.OF_REFUSAL);
        RecordJoin.Counts counts;
        try (Inputs inputs = new Inputs(context, log)) {
            RecordJoin join = new RecordJoin(
                    JoinProperties.spec(context, attributes),
                    open(inputs, Role.ORIGINAL, pair.original()),
                    open(inputs, Role.ENRICHMENT, pair.enrichment()));
            RecordSetWriterFactory writer =
                    context.getProperty(JoinProperties.WRITER).asControllerService(RecordSetWriterFactory.class);
            try (RecordOutput output = new RecordOutput(session, joined, writer, join.schema(), log)) {
                counts = join.run(output::writeRow, output.takesLentNumbers());
                joined = output.finish();
            }
        } catch (IOException | SchemaNotFoundException | JoinException | RuntimeException e) {
            session.remove(joined);
            throw e;
        }
        joined = session.putAllAttributes(
                joined,
                Map.of(
                        JoinAttributes.ORIGINALS, Long.toString(counts.originals()),
                        JoinAttributes.ENRICHMENTS, Long.toString(counts.enrichments()),
                        JoinAttributes.UNMATCHED, Long.toString(counts.unmatched()),
                        JoinAttributes.SPILLED, Boolean.toString(counts.spilled())));
        session.adjustCounter("Batches Joined", 1, false);
        session.adjustCounter("Batches Spilled", counts.spilled() ? 1 : 0, false);
        session.adjustCounter("Records Written", Long.parseLong(joined.getAttribute("record.count")), false);
        session.adjustCounter("Records Unmatched", counts.unmatched(), false);
        return joined;
    }

    private Input open(Inputs inputs, Role half, FlowFile flowFile) throws JoinException {
        return inputs.open(half, flowFile.getAttributes(), session.read(flowFile), flowFile.getSize());
    }
}
