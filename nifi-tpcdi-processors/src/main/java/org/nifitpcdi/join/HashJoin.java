package org.nifitpcdi.join;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.Weights;

/** Holds the enrichment in memory, and streams the original past it. */
final class HashJoin {
    private static final int ENTRY_OVERHEAD = 144;

    private final JoinSpec spec;
    private final Queue<Entry> entries = new ArrayDeque<>();
    private final Map<Object, Entry> firstOfKey = new HashMap<>();

    /** An enrichment record, chained to the later ones of its key. Only the first of a chain knows the last. */
    private static final class Entry {
        private final Side.Row row;
        private @Nullable Entry next;
        private Entry last = this;
        private boolean matched;

        Entry(Side.Row row) {
            this.row = row;
        }
    }

    HashJoin(JoinSpec spec) {
        this.spec = spec;
    }

    /** Reads the enrichment; false if it stopped at the memory limit. */
    boolean load(Side enrichment) throws JoinException {
        long bytes = 0;
        for (Side.Row row = enrichment.next(); row != null; row = enrichment.next()) {
            add(row);
            bytes += ENTRY_OVERHEAD + Weights.of(row.key());
            for (Object value : row.values()) {
                bytes += Weights.of(value);
            }
            if (bytes > spec.memoryBytes()) {
                return false;
            }
        }
        return true;
    }

    /** Hands over the records that were loaded, and frees each as it goes. */
    void drainTo(Consumer<Side.Row> taker) {
        firstOfKey.clear();
        for (Entry entry = entries.poll(); entry != null; entry = entries.poll()) {
            taker.accept(entry.row);
        }
    }

    /** Returns the number of original records without a match. */
    long join(Side original, MatchSink sink) throws IOException, JoinException {
        JoinType type = spec.type();
        long unmatched = 0;
        Object key = null;
        Entry first = null;
        for (Side.Row row = original.next(); row != null; row = original.next()) {
            // Records of one key often follow each other.
            if (!Objects.equals(key, row.key())) {
                key = row.key();
                first = key == null ? null : firstOfKey.get(key);
            }
            if (first == null) {
                unmatched++;
            }
            if (type.givesAlone(first != null)) {
                sink.accept(row.values(), null);
            } else if (type.combines()) {
                for (Entry match = first; match != null; match = match.next) {
                    match.matched = true;
                    sink.accept(row.values(), match.row.values());
                }
            }
        }
        if (type == JoinType.FULL) {
            for (Entry entry : entries) {
                if (!entry.matched) {
                    sink.accept(null, entry.row.values());
                }
            }
        }
        return unmatched;
    }

    private void add(Side.Row row) throws JoinException {
        Entry entry = new Entry(row);
        entries.add(entry);
        Entry first = row.key() == null ? null : firstOfKey.putIfAbsent(row.key(), entry);
        if (first != null) {
            if (spec.uniqueKeys()) {
                throw JoinException.repeatedKey(row.key(), first.row.number(), row.number());
            }
            first.last.next = entry;
            first.last = entry;
        }
    }
}
