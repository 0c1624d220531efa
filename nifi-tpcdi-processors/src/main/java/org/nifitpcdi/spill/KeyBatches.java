package org.nifitpcdi.spill;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToIntBiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Sorts packed items, and gives them back in batches of a bounded size, grouped by key.
 *
 * @param <T> an unpacked item
 */
public final class KeyBatches<T> implements AutoCloseable {
    private static final int BATCH_ITEMS = 10_000;
    private static final long BATCH_BYTES = 4L << 20;

    private final Sorter sorter;
    private final long overhead;
    private final Function<Unpacker, T> unpack;
    private final Function<T, String> keyOf;
    private final ToIntBiFunction<T, T> allowance;
    private Sorter.@Nullable Cursor sorted;
    private @Nullable String lastKey;
    private @Nullable T next;
    private long bytes;

    /**
     * Items of one key, in order.
     *
     * @param continued whether an earlier batch had items of the key
     */
    public record Group<T>(String key, List<T> items, boolean continued) {}

    /**
     * Describes the items, whose packed order starts with their key.
     *
     * @param width how many values an unpacked item has room for
     * @param allowance how many times a batch may grow, rather than part these two neighbours of one key
     */
    public KeyBatches(
            long memoryBytes,
            int width,
            Function<Unpacker, T> unpack,
            Function<T, String> keyOf,
            ToIntBiFunction<T, T> allowance) {
        sorter = new Sorter(memoryBytes);
        overhead = (long) Long.BYTES * width;
        this.unpack = unpack;
        this.keyOf = keyOf;
        this.allowance = allowance;
    }

    public void add(byte[] packed) {
        sorter.add(packed);
    }

    /** The next batch; empty after the last. */
    public List<Group<T>> next() throws IOException {
        if (sorted == null) {
            sorted = sorter.sorted();
            advance(sorted);
        }
        List<Group<T>> batch = new ArrayList<>();
        bytes = 0;
        for (int count = 0; next != null; count++) {
            String key = keyOf.apply(next);
            boolean sameKey = key.equals(lastKey);
            if (isFull(count, 1)
                    && (!sameKey
                            || isFull(
                                    count,
                                    allowance.applyAsInt(batch.getLast().items.getLast(), next)))) {
                break;
            }
            if (!sameKey || batch.isEmpty()) {
                batch.add(new Group<>(key, new ArrayList<>(1), sameKey));
            }
            lastKey = key;
            batch.getLast().items.add(next);
            advance(sorted);
        }
        return batch;
    }

    @Override
    public void close() throws IOException {
        sorter.close();
    }

    private boolean isFull(int count, long batches) {
        return count >= batches * BATCH_ITEMS || bytes >= batches * BATCH_BYTES;
    }

    private void advance(Sorter.Cursor cursor) throws IOException {
        byte[] packed = cursor.next();
        bytes += packed == null ? 0 : packed.length + overhead;
        next = packed == null ? null : unpack.apply(new Unpacker(packed));
    }
}
