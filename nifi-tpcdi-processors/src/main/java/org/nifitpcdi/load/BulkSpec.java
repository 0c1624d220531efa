package org.nifitpcdi.load;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The properties of a bulk load.
 *
 * @param key the columns that find a record's rows; none for the primary key
 * @param keepsNulls whether a null leaves the stored value as it is
 * @param constants columns that get the same value, given as text, in every row
 * @param lineColumn a column that gets each record's line or, from a reader that knows none, its number
 */
record BulkSpec(
        StatementType type,
        List<String> key,
        boolean keepsNulls,
        Map<String, String> constants,
        @Nullable String lineColumn) {}
