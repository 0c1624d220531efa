package org.nifitpcdi.spill;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Sorts byte strings, comparing them without sign. Past its memory limit it moves sorted runs to a temporary file,
 * which has no name on POSIX systems and so cannot outlive even a killed process.
 */
public final class Sorter implements AutoCloseable {
    static final int ENTRY_OVERHEAD = 48;

    private static final Comparator<Entry> ORDER = (one, other) -> one.head == other.head
            ? Arrays.compareUnsigned(one.bytes, other.bytes)
            : Long.compareUnsigned(one.head, other.head);

    private final long memoryBytes;
    private final List<Entry> held = new ArrayList<>();
    private final SpillFile file = new SpillFile();
    private long heldBytes;

    /** Gives byte strings one by one. */
    @FunctionalInterface
    public interface Cursor {
        /** The next one, or null after the last. */
        byte @Nullable [] next() throws IOException;
    }

    /** The first eight bytes settle most comparisons without a look at the array. */
    private static final class Entry {
        private final long head;
        private final byte[] bytes;

        Entry(byte[] bytes) {
            this.bytes = bytes;
            head = ByteBuffer.wrap(bytes.length < Long.BYTES ? Arrays.copyOf(bytes, Long.BYTES) : bytes)
                    .getLong();
        }
    }

    private record Front(Entry entry, Cursor rest) {}

    public Sorter(long memoryBytes) {
        this.memoryBytes = memoryBytes;
    }

    /** Adds a byte string. A failure to spill is unchecked, so that a query's rows can stream straight in. */
    public void add(byte[] bytes) {
        held.add(new Entry(bytes));
        heldBytes += bytes.length + ENTRY_OVERHEAD;
        if (heldBytes >= memoryBytes) {
            try {
                file.addRun(drain());
            } catch (IOException e) {
                throw new UncheckedIOException(e.getMessage(), e);
            }
        }
    }

    /** All that was added, in order. Call it once, after the last {@link #add}. */
    public Cursor sorted() throws IOException {
        if (file.isEmpty()) {
            return drain();
        }
        file.addRun(drain());
        PriorityQueue<Front> fronts = new PriorityQueue<>((one, other) -> ORDER.compare(one.entry, other.entry));
        for (Cursor run : file.runs(memoryBytes)) {
            advance(run, fronts);
        }
        return () -> {
            Front first = fronts.poll();
            if (first == null) {
                return null;
            }
            advance(first.rest, fronts);
            return first.entry.bytes;
        };
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private Cursor drain() {
        Entry[] entries = held.toArray(Entry[]::new);
        held.clear();
        heldBytes = 0;
        Arrays.sort(entries, ORDER);
        Iterator<Entry> rest = Arrays.asList(entries).iterator();
        return () -> rest.hasNext() ? rest.next().bytes : null;
    }

    private static void advance(Cursor run, PriorityQueue<Front> fronts) throws IOException {
        byte[] bytes = run.next();
        if (bytes != null) {
            fronts.add(new Front(new Entry(bytes), run));
        }
    }
}
