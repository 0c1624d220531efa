package org.nifitpcdi.bench.measure;

import java.time.Duration;
import java.util.List;

/** The seconds that one side took in the rounds that count. */
public record Times(String name, List<Double> seconds, double median, double min, double max) {
    static Times of(String name, List<Duration> times) {
        List<Double> seconds = times.stream().map(Times::seconds).toList();
        List<Double> sorted = seconds.stream().sorted().toList();
        double median = (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
        return new Times(name, seconds, median, sorted.getFirst(), sorted.getLast());
    }

    static double seconds(Duration time) {
        return time.toNanos() / 1e9;
    }
}
