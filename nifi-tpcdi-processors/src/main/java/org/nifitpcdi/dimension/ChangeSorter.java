package org.nifitpcdi.dimension;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDateTime;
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

    /** A batch grows up to this many times, rather than part a key's changes of one unit, which make one version. */
    private static final int UNIT_ALLOWANCE = 4;

    private static final Trace.Type[] TYPES = Trace.Type.values();

    private final Sorter sorter = new Sorter(MEMORY_BYTES);
    private final Packer packer = new Packer();
    private final int keyParts;
    private final int columns;
    private final Validity validity;
    private Sorter.@Nullable Cursor sorted;
    private @Nullable KeyChanges last;
    private @Nullable Change next;
    private long bytes;

    ChangeSorter(DimensionLayout layout) {
        validity = layout.validity();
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
            advance(sorted);
        }
        List<KeyChanges> batch = new ArrayList<>();
        bytes = 0;
        for (int count = 0; next != null; count++) {
            String text = Values.keyText(next.key, keyParts);
            boolean sameKey = last != null && last.text().equals(text);
            if (isFull(count, 1)
                    && (!sameKey
                            || !unitOf(next)
                                    .equals(unitOf(batch.getLast().changes().getLast()))
                            || isFull(count, UNIT_ALLOWANCE))) {
                break;
            }
            if (!sameKey || batch.isEmpty()) {
                last = new KeyChanges(text, new ArrayList<>(1), sameKey);
                batch.add(last);
            }
            batch.getLast().changes().add(next);
            advance(sorted);
        }
        return batch;
    }

    @Override
    public void close() throws IOException {
        sorter.close();
    }

    private boolean isFull(int count, int batches) {
        return count >= batches * BATCH_CHANGES || bytes >= batches * BATCH_BYTES;
    }

    private LocalDateTime unitOf(Change change) {
        return validity.unit(change.trace.time());
    }

    private void advance(Sorter.Cursor cursor) throws IOException {
        byte[] packed = cursor.next();
        bytes += packed == null ? 0 : packed.length + (long) Long.BYTES * columns;
        next = packed == null ? null : unpack(new Unpacker(packed));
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
