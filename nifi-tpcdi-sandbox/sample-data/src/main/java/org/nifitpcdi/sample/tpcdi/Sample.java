package org.nifitpcdi.sample.tpcdi;

import java.nio.file.Path;

/** Where a sample goes, how large it is and what it is derived from. */
record Sample(Path directory, double scale, long seed) {
    Path directory(Batch batch) {
        return directory.resolve(batch.name());
    }

    int count(double perUnitOfScale, int minimum) {
        return Math.max(minimum, (int) Math.round(perUnitOfScale * scale));
    }

    Dice dice(String topic, long id) {
        return new Dice(seed, topic, id);
    }

    /** Dice for one of the many states of an entity, such as a day's prices or a second address. */
    Dice dice(String topic, int id, int state) {
        return dice(topic, ((long) state << Integer.SIZE) + id);
    }
}
