package org.nifitpcdi.database;

/** The families of column types, each with the one Java class that holds its values. */
public enum Kind {
    /** {@code Long}. */
    SMALLINT,
    /** {@code Long}. */
    INTEGER,
    /** {@code Long}. */
    BIGINT,
    /** {@code BigDecimal}. */
    DECIMAL,
    /** {@code Float}. */
    FLOAT,
    /** {@code Double}. */
    DOUBLE,
    /** {@code Boolean}. */
    BOOLEAN,
    /** {@code String}. */
    TEXT,
    /** {@code String}, without the trailing blanks that the column pads with and ignores. */
    PADDED_TEXT,
    /** {@code byte[]}. */
    BINARY,
    /** {@code LocalDate}. */
    DATE,
    /** {@code LocalTime}. */
    TIME,
    /** {@code LocalDateTime}. */
    TIMESTAMP,
    /** {@code Instant}. */
    INSTANT,
    /** {@code UUID}. */
    UUID,
    /** {@code String}: a document in the one spelling that {@link org.nifitpcdi.record.Json} gives it. */
    JSON,
    /** {@code Long}: a {@link Table#id()}, in bookkeeping tables. */
    TABLE_ID,
    /** A type that cannot be read or written. */
    UNSUPPORTED;

    /** Whether the values are strings. */
    public boolean isText() {
        return this == TEXT || this == PADDED_TEXT || this == JSON;
    }
}
