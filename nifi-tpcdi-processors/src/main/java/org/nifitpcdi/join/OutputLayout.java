package org.nifitpcdi.join;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.nifi.serialization.SimpleRecordSchema;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;

/** Puts the values of an original and an enrichment record into one row. */
final class OutputLayout {
    private final List<OutputFields.Output> outputs;
    private final int[] originalTargets;
    private final int[] enrichmentTargets;
    private final @Nullable Object[] row;

    OutputLayout(List<OutputFields.Output> outputs) {
        this.outputs = outputs;
        originalTargets = targets(Role.ORIGINAL);
        enrichmentTargets = targets(Role.ENRICHMENT);
        row = new Object[outputs.size()];
    }

    RecordSchema schema() {
        return new SimpleRecordSchema(
                outputs.stream().map(OutputFields.Output::field).toList());
    }

    /** The fields of a side whose values {@link #combine} takes, in that order. */
    int[] sources(Role side) {
        return outputs.stream()
                .mapToInt(output -> output.index(side))
                .filter(index -> index >= 0)
                .toArray();
    }

    /** The row, which lasts until the next call. The original goes in last, so that a shared key has its value. */
    @Nullable
    Object[] combine(@Nullable Object @Nullable [] original, @Nullable Object @Nullable [] enrichment) {
        if (original == null || enrichment == null) {
            Arrays.fill(row, null);
        }
        place(enrichment, enrichmentTargets);
        place(original, originalTargets);
        return row;
    }

    private void place(@Nullable Object @Nullable [] values, int[] targets) {
        if (values != null) {
            for (int i = 0; i < targets.length; i++) {
                row[targets[i]] = values[i];
            }
        }
    }

    private int[] targets(Role side) {
        return IntStream.range(0, outputs.size())
                .filter(i -> outputs.get(i).index(side) >= 0)
                .toArray();
    }
}
