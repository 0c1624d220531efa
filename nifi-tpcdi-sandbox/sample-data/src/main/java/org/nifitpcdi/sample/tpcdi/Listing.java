package org.nifitpcdi.sample.tpcdi;

/** How a person appears in one batch's Prospect.csv. */
enum Listing {
    ABSENT,
    /** At the person's first home. */
    PLAIN,
    /** As {@link #PLAIN}, with a higher net worth and credit rating, which a matching customer takes over. */
    RICHER,
    /** As {@link #PLAIN}, without the employer, which no customer takes over. */
    RETIRED,
    /** At {@link #OTHER_HOME}. */
    MOVED;

    static final int OTHER_HOME = 1;
}
