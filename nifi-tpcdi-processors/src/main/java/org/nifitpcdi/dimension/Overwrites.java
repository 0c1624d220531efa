package org.nifitpcdi.dimension;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Carries the type 1 values of one key back through its versions. The merge has carried them forward already, as far
 * as the next delete.
 */
final class Overwrites {
    private Overwrites() {}

    /**
     * Sets each type 1 column to its latest value, in the merged versions up to the change that supplied it.
     *
     * @return by payload column, the values that new changes supplied, and that versions before the history must get
     */
    static Map<Integer, @Nullable Object> apply(
            MergeRules rules, History history, List<Timeline.Event> events, List<Version> merged) {
        Map<Integer, @Nullable Object> fresh = new TreeMap<>();
        rules.overwritten().stream().forEach(column -> {
            Timeline.Event nextClose = null;
            Timeline.Event nextStoredClose = null;
            for (Timeline.Event event : events.reversed()) {
                Change change = event.change();
                if (event.trace().closes()) {
                    nextClose = event;
                    nextStoredClose = change == null ? event : nextStoredClose;
                } else if (event.trace().supplied().get(column)) {
                    List<Version> holders = reached(history.versions(), event, nextStoredClose);
                    if (change == null && holders.isEmpty()) {
                        // Its key was created and deleted within one unit, so no version shows its value.
                        continue;
                    }
                    Object value = change == null ? holders.getLast().values[column] : change.values[column];
                    reached(merged, event, nextClose).forEach(version -> version.values[column] = value);
                    if (change != null) {
                        fresh.put(column, value);
                    }
                    break;
                }
            }
        });
        return fresh;
    }

    /** The versions that start before a change, or in its unit unless the key is closed and returns there. */
    private static List<Version> reached(
            List<Version> versions, Timeline.Event change, Timeline.@Nullable Event close) {
        boolean returns = close != null && close.unit().equals(change.unit());
        return versions.stream()
                .filter(version -> version.from.isBefore(change.unit())
                        || (version.from.equals(change.unit()) && (!returns || version.isEmpty())))
                .toList();
    }
}
