package org.nifitpcdi.parquet;

/** Decides where a row group ends. Asking the columns for their size is costly, so it waits until they have grown. */
final class RowGroups {
    private static final int CHECKS_PER_GROUP = 64;

    private final long limit;
    private long growth;

    RowGroups(long limit) {
        this.limit = limit;
    }

    void grow(int bytes) {
        growth += bytes;
    }

    boolean isFull(OpenRowGroup group) {
        growth += group.integerBytes();
        if (growth < limit / CHECKS_PER_GROUP) {
            return false;
        }
        growth = 0;
        return group.bufferedBytes() >= limit;
    }
}
