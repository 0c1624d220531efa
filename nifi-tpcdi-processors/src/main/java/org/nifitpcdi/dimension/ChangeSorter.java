package org.nifitpcdi.dimension;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Values;
import org.nifitpcdi.record.Position;
import org.nifitpcdi.spill.Packer;
import org.nifitpcdi.spill.Sorter;
import org.nifitpcdi.spill.Unpacker;

/**
 * Takes any number of changes, and gives them back in batches, by key and time. So the order of a FlowFile's records
 * does not matter, and the database's indexes are visited in order.
 */
final class ChangeSorter implements AutoCloseable {
    private static final long MEMORY_BYTES = 32L << 20;
    private static final int BATCH_CHANGES = 10_000;
    private static final long BATCH_BYTES = 4L << 20;
    private static final Trace.Type[] TYPES = Trace.Type.values();

    private final Sorter sorter = new Sorter(MEMORY_BYTES);
    private final Packer packer = new Packer();
    private final int keyParts;
    private final int columns;
    private Sorter.@Nullable Cursor sorted;
    private @Nullable KeyChanges last;

    ChangeSorter(DimensionLayout layout) {
        keyParts = layout.key().size();
        columns = layout.payload().size();
    }

    @SuppressWarnings("EnumOrdinal")
    void add(Change change) {
        for (Object part : change.key) {
            if (part instanceof Long number) {
                packer.orderBy(number);
            } else {
                packer.orderBy(part instanceof String text ? text : Values.keyText(new Object[] {part}, 1));
            }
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
        if (sorted == null) {
            sorted = sorter.sorted();
        }
        List<KeyChanges> batch = new ArrayList<>();
        long bytes = 0;
        for (int count = 0; count < BATCH_CHANGES && bytes < BATCH_BYTES; count++) {
            byte[] packed = sorted.next();
            if (packed == null) {
                break;
            }
            bytes += packed.length + (long) Long.BYTES * columns;
            Change change = unpack(new Unpacker(packed));
            String text = Values.keyText(change.key, keyParts);
            boolean sameKey = last != null && last.text().equals(text);
            if (!sameKey || batch.isEmpty()) {
                last = new KeyChanges(text, new ArrayList<>(1), sameKey);
                batch.add(last);
            }
            batch.getLast().changes().add(change);
        }
        return batch;
    }

    @Override
    public void close() throws IOException {
        sorter.close();
    }

    private Change unpack(Unpacker in) {
        Position position = new Position(in.number(), in.number());
        Trace.Type type = TYPES[(int) in.number()];
        Trace trace = Trace.of(Trace.timeOf(in.number()), (BigDecimal) Objects.requireNonNull(in.value()), type);
        @Nullable Object[] key = new Object[keyParts];
        for (int i = 0; i < key.length; i++) {
            key[i] = in.value();
        }
        @Nullable Object[] values = new Object[columns];
        for (int i = (int) in.number(); i >= 0; i = (int) in.number()) {
            values[i] = in.value();
            trace.supplied().set(i);
        }
        return new Change(position.number() == 0 ? null : position, key, trace, values);
    }
}
