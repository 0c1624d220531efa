package org.nifitpcdi.sample.tpcdi;

/** A CMP or SEC record of FINWIRE. An edition stands for all the fields that are derived from it. */
sealed interface Filing {
    int quarter();

    /** Counts from the company's slot in the quarter. */
    int second();

    /** A CMP record. */
    record Company(int quarter, int second, int edition, Status status, String rating) implements Filing {}

    /** A SEC record. */
    record Security(int quarter, int second, int edition, Status status, int id, int owner, boolean ownerByName)
            implements Filing {}
}
