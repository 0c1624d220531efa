package org.nifitpcdi.bench.measure;

import org.jspecify.annotations.Nullable;

/**
 * What a subject is measured against.
 *
 * @param maxRatio the target: the subject's median time over the baseline's is at most this; null if there is none
 */
public record Baseline(String name, @Nullable Double maxRatio) {
    public static Baseline withoutTarget(String name) {
        return new Baseline(name, null);
    }

    public static Baseline atMostTimesAsLongAs(double factor, String name) {
        return new Baseline(name, factor);
    }

    public static Baseline atLeastTimesAsFastAs(double factor, String name) {
        return new Baseline(name, 1 / factor);
    }
}
