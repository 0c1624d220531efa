package org.nifitpcdi.vault;

import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.Position;

/** What one record says about one table, in the types of its columns. */
final class Observation {
    final Position position;
    final @Nullable Object[] key;

    /** Without an effective time, after all that is stored. */
    final Moment moment;

    /** Null if a driving key has no link. */
    final @Nullable Object @Nullable [] values;

    Observation(Position position, @Nullable Object[] key, Moment moment, @Nullable Object @Nullable [] values) {
        this.position = position;
        this.key = key;
        this.moment = moment;
        this.values = values;
    }
}
