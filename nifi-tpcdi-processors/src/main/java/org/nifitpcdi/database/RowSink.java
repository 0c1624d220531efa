package org.nifitpcdi.database;

import org.jspecify.annotations.Nullable;

/** Takes the rows of a query as they arrive. It must not use the connection. */
@FunctionalInterface
public interface RowSink {
    /** Takes a row, which it may keep, and tells whether it wants more. */
    boolean accept(@Nullable Object[] row);
}
