package org.nifitpcdi.load;

import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.Position;

/** A record's values in the types of their columns. */
final class Row {
    final Position position;
    final @Nullable Object[] values;

    Row(Position position, @Nullable Object[] values) {
        this.position = position;
        this.values = values;
    }
}
