package org.nifitpcdi.bench.measure;

/**
 * What a subject is measured against.
 *
 * @param maxRatio the target: the subject's median time over the baseline's is at most this
 */
public record Baseline(String name, double maxRatio) {
    public static Baseline atMostTimesAsLongAs(double factor, String name) {
        return new Baseline(name, factor);
    }

    public static Baseline atLeastTimesAsFastAs(double factor, String name) {
        return new Baseline(name, 1 / factor);
    }
}
