package org.nifitpcdi.database;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * The fastest way into a table. Rows may stay in a buffer until the next statement or the commit, so that is where
 * the database's refusal of one shows.
 */
@FunctionalInterface
public interface BulkInsert {
    /** Adds a row, with one value per column; the array may be reused afterwards. */
    void add(@Nullable Object[] row) throws SQLException;
}
