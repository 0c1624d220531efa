package org.nifitpcdi.bench;

import java.io.IOException;
import org.nifitpcdi.bench.nifi.Part;

/** LookupRecord on a database, as its expert user would set it up. */
public final class StockLookup {
    public static final String NAME = "LookupRecord";

    private StockLookup() {}

    /**
     * Adds columns by a key whose field and column have one name, and lacks only its reader and writer. Each run has a new service,
     * and so an empty cache: a kept one would miss the loads in between.
     */
    public static Part of(Bench bench, String table, String key, String columns, int cacheSize)
            throws IOException, InterruptedException {
        Part service = Part.of("DatabaseRecordLookupService")
                .with("dbrecord-lookup-dbcp-service", bench.pool(bench.server().smallStatementSettings()))
                .with("dbrecord-lookup-table-name", table)
                .with("dbrecord-lookup-key-column", key)
                .with("dbrecord-lookup-value-columns", columns)
                .with("dbrecord-lookup-cache-size", Integer.toString(cacheSize));
        return Part.of(NAME)
                .with("lookup-service", service)
                .with("result-contents", "record-fields")
                .with("result-record-path", "/")
                .with("key", "/" + key);
    }
}
