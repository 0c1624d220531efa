package org.nifitpcdi.dimension;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Values;
import org.nifitpcdi.history.Trace;
import org.nifitpcdi.record.Position;
import org.nifitpcdi.spill.KeyBatches;
import org.nifitpcdi.spill.Packer;
import org.nifitpcdi.spill.Unpacker;

/**
 * Takes any number of changes, and gives them back in batches, by key and time. So the order of a FlowFile's records
 * does not matter, and the database's indexes are visited in order.
 */
final class ChangeSorter implements AutoCloseable {
    private static final long MEMORY_BYTES = 32L << 20;

    /** A batch grows up to this many times, rather than part a key's changes of one unit, which make one version. */
    private static final int UNIT_ALLOWANCE = 4;

    private static final Trace.Type[] TYPES = Trace.Type.values();

    private final KeyBatches<Change> sorter;
    private final Packer packer = new Packer();
    private final int keyParts;
    private final int columns;

    ChangeSorter(DimensionLayout layout) {
        Validity validity = layout.validity();
        keyParts = layout.key().size();
        columns = layout.payload().size();
        sorter = new KeyBatches<>(
                MEMORY_BYTES,
                columns,
                this::unpack,
                change -> Values.keyText(change.key, keyParts),
                (one, other) ->
                        validity.unit(one.trace.time()).equals(validity.unit(other.trace.time())) ? UNIT_ALLOWANCE : 1);
    }

    @SuppressWarnings("EnumOrdinal")
    void add(Change change) {
        for (Object part : change.key) {
            packer.orderByKey(part);
        }
        Trace trace = change.trace;
        Position position = Objects.requireNonNullElseGet(change.position, () -> new Position(0, 0));
        packer.orderBy(trace.micros());
        // The merge settles the exact order of sequences that are too close for a double.
        packer.orderBy(trace.sequence().doubleValue());
        packer.orderBy(position.number());
        packer.number(position.number());
        packer.number(position.line());
        packer.number(trace.type().ordinal());
        packer.number(trace.micros());
        packer.value(trace.sequence());
        for (Object part : change.key) {
            packer.value(part);
        }
        for (int i = trace.supplied().nextSetBit(0);
                i >= 0;
                i = trace.supplied().nextSetBit(i + 1)) {
            packer.number(i);
            packer.value(change.values[i]);
        }
        packer.number(-1);
        sorter.add(packer.finish());
    }

    /** The next batch; empty after the last. A key with very many changes goes on in the following one. */
    List<KeyChanges> nextBatch() throws IOException {
        return sorter.next().stream()
                .map(group -> new KeyChanges(group.key(), group.items(), group.continued()))
                .toList();
    }

    @Override
    public void close() throws IOException {
        sorter.close();
    }

    private Change unpack(Unpacker in) {
        Position position = new Position(in.number(), in.number());
        Trace.Type type = TYPES[(int) in.number()];
        Trace trace = Trace.of(Trace.timeOf(in.number()), (BigDecimal) Objects.requireNonNull(in.value()), type);
        @Nullable Object[] key = in.values(keyParts);
        @Nullable Object[] values = new Object[columns];
        for (int i = (int) in.number(); i >= 0; i = (int) in.number()) {
            values[i] = in.value();
            trace.supplied().set(i);
        }
        return new Change(position.number() == 0 ? null : position, key, trace, values);
    }
}
