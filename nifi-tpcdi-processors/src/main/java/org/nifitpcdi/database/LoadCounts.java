package org.nifitpcdi.database;

/** What became of the records of one load. */
public record LoadCounts(long loaded, long unchanged, long rejected) {
    public long total() {
        return loaded + unchanged + rejected;
    }
}
