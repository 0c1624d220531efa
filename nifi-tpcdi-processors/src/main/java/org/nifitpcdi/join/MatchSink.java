package org.nifitpcdi.join;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Takes the results of a join, in their final order. */
@FunctionalInterface
interface MatchSink {
    /** Takes the values of two records that match, or of one that comes out by itself. */
    void accept(@Nullable Object @Nullable [] original, @Nullable Object @Nullable [] enrichment) throws IOException;
}
