package org.nifitpcdi.dimension;

import java.time.LocalDateTime;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.history.Trace;

/**
 * What is stored about one key from the unit of its earliest new change onwards. Nothing earlier can be affected.
 *
 * @param start that unit
 * @param versions those that end at the start or later, in order, empty ones too
 * @param traces in order
 */
record History(LocalDateTime start, List<Version> versions, List<Trace> traces) {
    /** The last trace of a type, if there is one. */
    @Nullable
    Trace last(Trace.Type type) {
        for (int i = traces.size() - 1; i >= 0; i--) {
            if (traces.get(i).type() == type) {
                return traces.get(i);
            }
        }
        return null;
    }

    /** The version of an inferred member that the new changes may complete. */
    @Nullable
    Version inferred() {
        Trace mark = last(Trace.Type.INFERRED);
        return mark != null
                        && !versions.isEmpty()
                        && mark.coincides(Trace.inferred(versions.getFirst().from, mark.time()))
                ? versions.getFirst()
                : null;
    }

    /** Says why a change cannot be placed in this history, or gives null if it can. */
    Function<Trace, @Nullable String> obstacles() {
        Trace pruned = last(Trace.Type.PRUNED);
        Version inferred = inferred();
        return change -> {
            if (pruned != null && Trace.ORDER.compare(change, pruned) < 0) {
                return "its key's change log is pruned up to " + pruned.time() + ", so a change at " + change.time()
                        + " cannot be placed";
            }
            if (inferred != null && change.time().isBefore(inferred.from)) {
                return "its key's inferred member starts at " + inferred.from + ", after this change at "
                        + change.time();
            }
            return null;
        };
    }
}
