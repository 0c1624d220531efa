package org.nifitpcdi.spill;

/** Says what class of value follows in a packed byte string. */
enum Tag {
    NULL,
    LONG,
    TEXT,
    SMALL_DECIMAL,
    DECIMAL,
    FLOAT,
    DOUBLE,
    TRUE,
    FALSE,
    BYTES,
    DATE,
    TIME,
    DATE_TIME,
    INSTANT,
    UUID
}
