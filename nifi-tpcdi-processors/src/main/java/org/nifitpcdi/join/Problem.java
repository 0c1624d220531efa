package org.nifitpcdi.join;

import org.nifitpcdi.record.Names;

/** Why a FlowFile was not joined. */
enum Problem {
    MISSING_KEY("Halves Without Key"),
    UNKNOWN_ROLE("Halves With Unknown Role"),
    REPEATED_HALF("Halves Repeated"),
    OVERFLOW("Halves Overflowed"),
    TIMEOUT("Halves Timed Out"),
    JOIN_FAILED("Halves Failed");

    private final String counter;

    Problem(String counter) {
        this.counter = counter;
    }

    String counter() {
        return counter;
    }

    /** The value of the attribute. */
    String code() {
        return Names.fold(name()).replace('_', '-');
    }
}
