package org.nifitpcdi.dimension;

import java.time.LocalDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Values;

/**
 * Changes of one key, in order of time.
 *
 * @param text the key, as {@link Values#keyText} spells it
 * @param continued whether this load may have written to the key already
 */
record KeyChanges(String text, List<Change> changes, boolean continued) {
    @Nullable
    Object[] key() {
        return changes.getFirst().key;
    }

    LocalDateTime earliest() {
        return changes.getFirst().trace.time();
    }

    KeyChanges continuedWith(List<Change> others) {
        return new KeyChanges(text, others, true);
    }
}
