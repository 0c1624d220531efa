package org.nifitpcdi.join;

import java.time.ZoneId;
import java.util.List;
import org.nifitpcdi.record.Names;

/**
 * What to join, and how.
 *
 * @param keys the original's field on the left, the enrichment's on the right
 * @param outputs the output's name on the left, its source on the right; none stands for all fields
 * @param uniqueKeys whether two enrichment records with one key are an error
 * @param zone that of a key without an offset, where it meets one that has an offset
 */
record JoinSpec(
        JoinType type,
        List<Names.Pair> keys,
        List<Names.Pair> outputs,
        Clash clash,
        boolean uniqueKeys,
        long memoryBytes,
        ZoneId zone) {

    /** What becomes of an enrichment field that has the name of an original field. */
    enum Clash {
        PREFIX,
        DROP,
        FAIL
    }
}
