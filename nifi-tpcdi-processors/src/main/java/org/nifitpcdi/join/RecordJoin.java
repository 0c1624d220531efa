package org.nifitpcdi.join;

import java.io.IOException;
import java.util.List;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;

/**
 * Joins the records of two halves. Original records keep their order, the matches of each are in the enrichment's
 * order, and enrichment records without a match come last. That holds in memory and on disk.
 */
final class RecordJoin {
    private final JoinSpec spec;
    private final OutputLayout layout;
    private final Side original;
    private final Side enrichment;

    /** Takes each joined row, whose array is then reused. */
    @FunctionalInterface
    interface Sink {
        void write(@Nullable Object[] row) throws IOException;
    }

    /**
     * What a join read.
     *
     * @param unmatched the original records that matched nothing
     */
    record Counts(long originals, long enrichments, long unmatched, boolean spilled) {}

    /** Checks the settings against the two schemas, and reads no record. */
    RecordJoin(JoinSpec spec, Input originalInput, Input enrichmentInput) {
        this.spec = spec;
        List<KeyField> keys = spec.keys().stream()
                .map(names -> KeyField.resolve(names, originalInput, enrichmentInput))
                .toList();
        layout = new OutputLayout(new OutputFields(spec, originalInput, enrichmentInput, keys).resolve());
        original = new Side(originalInput, keys, layout.sources(Role.ORIGINAL), spec.zone());
        enrichment = new Side(enrichmentInput, keys, layout.sources(Role.ENRICHMENT), spec.zone());
    }

    RecordSchema schema() {
        return layout.schema();
    }

    Counts run(Sink sink, boolean takesLentNumbers) throws IOException, JoinException {
        MatchSink matches = (left, right) -> sink.write(layout.combine(left, right));
        HashJoin inMemory = new HashJoin(spec);
        boolean fits = inMemory.load(enrichment);
        long unmatched;
        if (fits) {
            original.lendValues(takesLentNumbers);
            unmatched = inMemory.join(original, matches);
        } else {
            try (MergeJoin onDisk = new MergeJoin(spec)) {
                inMemory.drainTo(onDisk::addEnrichment);
                unmatched = onDisk.join(original, enrichment, matches);
            }
        }
        return new Counts(original.count(), enrichment.count(), unmatched, !fits);
    }
}
