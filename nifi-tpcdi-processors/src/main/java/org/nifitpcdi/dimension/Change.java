package org.nifitpcdi.dimension;

import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.Position;

/** One change record, in the types of its dimension. */
final class Change {
    final Position position;
    final @Nullable Object[] key;
    final Trace trace;

    /** By payload column; only those that the trace lists count. */
    final @Nullable Object[] values;

    Change(Position position, @Nullable Object[] key, Trace trace, @Nullable Object[] values) {
        this.position = position;
        this.key = key;
        this.trace = trace;
        this.values = values;
    }
}
