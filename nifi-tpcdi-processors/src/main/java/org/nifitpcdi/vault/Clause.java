package org.nifitpcdi.vault;

import org.nifitpcdi.record.Names;

/** A part of a table's description, such as {@code key: customer_hk}. */
enum Clause {
    KEY,
    BUSINESS_KEY,
    HUBS,
    DRIVING_KEY,
    HASHDIFF,
    CHILD_KEY,
    PAYLOAD,
    FLAG;

    /** As users write it. */
    @Override
    public String toString() {
        return Names.fold(name()).replace('_', ' ');
    }

    boolean holdsHashes() {
        return this == KEY || this == HUBS || this == DRIVING_KEY || this == HASHDIFF;
    }

    boolean isSingle() {
        return this == KEY || this == HASHDIFF || this == FLAG;
    }
}
