package org.nifitpcdi.bench.measure;

/** One turn of each side of a trial. Round 0 is the warm-up. */
public record Round(int number) {
    /** For work too long to repeat. */
    public static final Round ONLY = new Round(1);

    boolean counts() {
        return number > 0;
    }

    /** Taking turns spreads what the first side leaves behind, such as warm caches, over both. */
    boolean baselineGoesFirst() {
        return number % 2 == 0;
    }

    @Override
    public String toString() {
        return counts() ? "run " + number : "warm-up";
    }
}
