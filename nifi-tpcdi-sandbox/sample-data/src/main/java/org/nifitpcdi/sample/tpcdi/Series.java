package org.nifitpcdi.sample.tpcdi;

/** Ids from zero, shared out over the batches and spread evenly over each batch's time. */
record Series(long since, int historical, int daily) {
    int first(Batch batch) {
        return batch.isIncremental() ? end(batch) - daily : 0;
    }

    /** The first id after the batch. */
    int end(Batch batch) {
        return historical + (batch.id() - 1) * daily;
    }

    Batch batch(int id) {
        return id < historical ? Batch.HISTORY : Batch.ALL.get(1 + (id - historical) / daily);
    }

    long moment(int id) {
        Batch batch = batch(id);
        long start = Math.max(since, batch.start());
        return start + (batch.end() - start) * (id - first(batch)) / (end(batch) - first(batch));
    }
}
