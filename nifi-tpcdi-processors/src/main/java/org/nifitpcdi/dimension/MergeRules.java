package org.nifitpcdi.dimension;

import java.time.LocalDateTime;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Column;
import org.nifitpcdi.database.SetupException;

/**
 * How a dimension makes versions.
 *
 * @param unit gives the start of the step of the validity columns in which a time falls
 * @param blank by payload column, what a version holds when no change has supplied a value
 * @param tracked the payload columns in which a difference makes a version
 * @param overwritten the payload columns of type 1
 * @param versionUnchanged whether a change makes a version even without a difference
 */
record MergeRules(
        UnaryOperator<LocalDateTime> unit,
        List<@Nullable Object> blank,
        BitSet tracked,
        BitSet overwritten,
        boolean versionUnchanged) {

    /** The rules for a table in which all payload columns but the given ones are of type 2. */
    static MergeRules of(
            DimensionLayout layout, List<Column> overwritten, List<Column> untracked, boolean versionUnchanged) {
        List<@Nullable Object> blank = layout.blank();
        BitSet type1 = new BitSet();
        BitSet tracked = new BitSet();
        tracked.set(0, blank.size());
        for (Column column : overwritten) {
            if (untracked.contains(column)) {
                throw new SetupException("Column [" + column.name() + "] is both of type 1 and untracked");
            }
            type1.set(layout.payloadIndex(column));
        }
        untracked.forEach(column -> tracked.clear(layout.payloadIndex(column)));
        tracked.andNot(type1);
        return new MergeRules(layout.validity()::unit, blank, tracked, type1, versionUnchanged);
    }
}
