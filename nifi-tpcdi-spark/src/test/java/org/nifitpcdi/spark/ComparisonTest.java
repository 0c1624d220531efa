package org.nifitpcdi.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.nifitpcdi.spark.Comparison.Round;

class ComparisonTest {
    private static final Answer RIGHT = answer("PERU a 1.000000", "PERU b 2.000000");

    @Test
    void showsOnlyTheRowsThatDifferEvenInTheLastPlace() {
        assertThat(Answer.difference(RIGHT, answer("PERU a 1.000000", "PERU b 2.000001")))
                .hasValue("""
                        MySQL has 2 rows and Spark 2.

                        Rows that only MySQL has: 1
                        nation  supplier       sum
                        PERU    b         2.000000

                        Rows that only Spark has: 1
                        nation  supplier       sum
                        PERU    b         2.000001""");
    }

    @Test
    void aMissingOrRepeatedRowIsADifference() {
        assertThat(Answer.difference(RIGHT, answer("PERU a 1.000000")).orElseThrow())
                .contains("only MySQL has: 1")
                .doesNotContain("only Spark");
        assertThat(Answer.difference(RIGHT, answer("PERU a 1.000000", "PERU b 2.000000", "PERU b 2.000000"))
                        .orElseThrow())
                .contains("MySQL has 2 rows and Spark 3", "repeated");
    }

    @Test
    void warmRunsAreComparedToo() {
        Iterator<Answer> spark = List.of(RIGHT, RIGHT, answer()).iterator();
        List<String> passed = new ArrayList<>();

        assertThatThrownBy(() -> Comparison.run(() -> RIGHT, spark::next, 2, round -> passed.add(round.name())))
                .hasMessageStartingWith("The answers differ");
        assertThat(passed).containsExactly("Cold", "Warm 1");
    }

    @Test
    void theWarmFiguresAreMediansThatLeaveOutTheColdRun() {
        List<Round> warm = List.of(new Round("", 9, 1), new Round("", 5, 4), new Round("", 6, 2));

        assertThat(new Comparison(RIGHT, new Round("Cold", 30, 20), warm).table())
                .isEqualTo("""
                Run                MySQL s  Spark s  MySQL / Spark
                Cold                 30.00    20.00           1.50
                Warm, median of 3     6.00     2.00           3.00""");
    }

    private static Answer answer(String... rows) {
        return new Answer(
                List.of("nation", "supplier", "sum"),
                Arrays.stream(rows).map(row -> List.of(row.split(" "))).toList());
    }
}
