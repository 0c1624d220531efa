package org.nifitpcdi.join;

import java.util.Set;
import org.nifitpcdi.processor.DatabaseProcessor;

/** The names of the attributes that the join writes. */
final class JoinAttributes {
    static final String BATCH_KEY = "join.batch.key";
    static final String ORIGINALS = "join.original.count";
    static final String ENRICHMENTS = "join.enrichment.count";
    static final String UNMATCHED = "join.unmatched.count";
    static final String SPILLED = "join.spilled";
    static final String PROBLEM = "join.problem";
    static final String MISSING_ROLE = "join.missing.role";
    static final String ERROR = DatabaseProcessor.ERROR;

    /** What a FlowFile that is tried again may still carry. */
    static final Set<String> OF_REFUSAL = Set.of(PROBLEM, MISSING_ROLE, ERROR);

    private JoinAttributes() {}
}
