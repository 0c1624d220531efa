package org.nifitpcdi.dimension;

import org.jspecify.annotations.Nullable;
import org.nifitpcdi.history.Trace;
import org.nifitpcdi.record.Position;

/** One change of a key, in the types of its dimension. */
final class Change {
    /** Null for a change that no record stands for. */
    final @Nullable Position position;

    final @Nullable Object[] key;
    final Trace trace;

    /** By payload column; only those that the trace lists count. */
    final @Nullable Object[] values;

    Change(@Nullable Position position, @Nullable Object[] key, Trace trace, @Nullable Object[] values) {
        this.position = position;
        this.key = key;
        this.trace = trace;
        this.values = values;
    }

    /** A change that no record stands for, and that supplies nothing. */
    static Change of(@Nullable Object[] key, Trace trace) {
        return new Change(null, key, trace, new Object[0]);
    }
}
