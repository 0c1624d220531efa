package org.nifitpcdi.spark;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import org.nifitpcdi.sandbox.SandboxException;
import org.nifitpcdi.sandbox.TextTable;

/** The answer on which both engines agreed in every round, and their times. */
record Comparison(Answer answer, Round cold, List<Round> warm) {
    /** The seconds of one run on each engine. */
    record Round(String name, double mysql, double spark) {}

    /**
     * Runs the engines in turn, so that a change in the machine's load hits both.
     *
     * @throws SandboxException as soon as a round's answers differ
     */
    static Comparison run(Engine mysql, Engine spark, int warmRuns, Consumer<Round> progress)
            throws IOException, InterruptedException {
        List<Round> rounds = new ArrayList<>();
        while (true) {
            long start = System.nanoTime();
            Answer ofSpark = spark.answer();
            double sparkSeconds = secondsSince(start);
            start = System.nanoTime();
            Answer ofMysql = mysql.answer();
            double mysqlSeconds = secondsSince(start);

            Optional<String> difference = Answer.difference(ofMysql, ofSpark);
            if (difference.isPresent()) {
                throw new SandboxException("The answers differ. " + difference.get()
                        + "\n\nIf the source has changed since the star was built, run ./run tpch again.");
            }
            rounds.add(new Round(rounds.isEmpty() ? "Cold" : "Warm " + rounds.size(), mysqlSeconds, sparkSeconds));
            progress.accept(rounds.getLast());
            if (rounds.size() > warmRuns) {
                return new Comparison(ofMysql, rounds.getFirst(), rounds.subList(1, rounds.size()));
            }
        }
    }

    /** The cold round, and the medians of the warm ones. */
    String table() {
        Round median = new Round("Warm, median of " + warm.size(), median(Round::mysql), median(Round::spark));
        return new TextTable<Round>()
                .left("Run", Round::name)
                .right("MySQL s", round -> format(round.mysql()))
                .right("Spark s", round -> format(round.spark()))
                .right("MySQL / Spark", round -> format(round.mysql() / round.spark()))
                .format(List.of(cold, median));
    }

    static double secondsSince(long nanoTime) {
        return (System.nanoTime() - nanoTime) / 1e9;
    }

    static String format(double number) {
        return String.format(Locale.ROOT, "%.2f", number);
    }

    private double median(ToDoubleFunction<Round> engine) {
        double[] sorted = warm.stream().mapToDouble(engine).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
