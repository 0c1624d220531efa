package org.nifitpcdi.sample.tpcdi;

import java.util.List;
import java.util.SplittableRandom;

/** Random choices that depend on a seed, a topic and an id alone, so that an entity is derived again and not kept. */
final class Dice {
    private final SplittableRandom random;

    Dice(long seed, String topic, long id) {
        long origin = new SplittableRandom(seed ^ ((long) topic.hashCode() << Integer.SIZE)).nextLong();
        random = new SplittableRandom(origin + id);
    }

    int below(int bound) {
        return Math.floorMod(random.nextLong(), bound);
    }

    /** Both ends are possible. */
    int between(int low, int high) {
        return low + below(high - low + 1);
    }

    boolean percent(int chance) {
        return below(100) < chance;
    }

    boolean oneIn(int odds) {
        return below(odds) == 0;
    }

    <T> T pick(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    String digits(int length) {
        return Text.zeroPadded(below((int) Math.pow(10, length)), length);
    }

    String letter() {
        return Character.toString('A' + below(26));
    }

    /** The value as text, or now and then an empty field. */
    String mostly(Object value) {
        return oneIn(20) ? "" : value.toString();
    }
}
