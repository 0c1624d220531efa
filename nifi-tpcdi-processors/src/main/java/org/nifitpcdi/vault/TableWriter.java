package org.nifitpcdi.vault;

import java.sql.SQLException;
import java.util.List;
import org.nifitpcdi.spill.KeyBatches;

/** Brings one table up to date with batches of observations. The table must be locked. */
interface TableWriter {
    /** Writes what is new. Each key comes once, with its observations in order. */
    void write(List<KeyBatches.Group<Observation>> keys) throws SQLException;

    /** Comes after the last batch. */
    default void finish() throws SQLException {}
}
