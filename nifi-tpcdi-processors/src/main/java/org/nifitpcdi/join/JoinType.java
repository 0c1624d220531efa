package org.nifitpcdi.join;

/** Which records a join gives. */
enum JoinType {
    INNER,
    LEFT,
    FULL,
    SEMI,
    ANTI;

    /** Whether an original record comes out once per match, with the match's fields. */
    boolean combines() {
        return this != SEMI && this != ANTI;
    }

    /** Whether an original record comes out by itself. */
    boolean givesAlone(boolean matched) {
        return matched ? this == SEMI : this != INNER && this != SEMI;
    }

    /** Whether a record can come out that has nothing from this side. */
    boolean mayLack(Role side) {
        return this == FULL || (this == LEFT && side == Role.ENRICHMENT);
    }
}
