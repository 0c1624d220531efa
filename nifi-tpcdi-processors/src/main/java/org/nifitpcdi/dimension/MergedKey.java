package org.nifitpcdi.dimension;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.history.Trace;

/** The outcome of merging one key's changes: all that is to be written about it. */
final class MergedKey {
    final KeyChanges changes;
    final History history;
    final Timeline timeline;
    final List<Version> versions;
    final int unchanged;

    /** By payload column, the new type 1 values. */
    final Map<Integer, @Nullable Object> overwrites;

    MergedKey(MergeRules rules, KeyChanges changes, List<Change> placeable, History history, List<Trace> snapshots) {
        this.changes = changes;
        this.history = history;
        timeline = new Timeline(rules, history, snapshots, placeable);
        HistoryMerge.Result result = HistoryMerge.merge(rules, history, timeline);
        versions = result.versions();
        unchanged = result.unchanged();
        overwrites = rules.overwritten().isEmpty()
                ? Collections.<Integer, @Nullable Object>emptyMap()
                : Overwrites.apply(rules, history, timeline.events(), versions);
    }
}
