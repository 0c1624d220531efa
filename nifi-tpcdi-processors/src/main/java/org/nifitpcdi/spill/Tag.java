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
    UUID,
    INT,
    SHORT,
    BYTE,
    CHAR,
    BIG_INTEGER,
    SQL_DATE,
    SQL_TIME,
    SQL_TIMESTAMP,
    UTIL_DATE,
    OFFSET_DATE_TIME,
    ZONED_DATE_TIME
}
