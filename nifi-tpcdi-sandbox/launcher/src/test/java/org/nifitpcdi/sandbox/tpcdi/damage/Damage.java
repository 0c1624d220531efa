package org.nifitpcdi.sandbox.tpcdi.damage;

import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * SQL that spoils a correct warehouse, and the audit rows that must notice. A row is named by its test, followed by
 * its batch in brackets if it has one.
 */
public record Damage(String name, String sql, List<String> red) {
    public static Stream<Damage> all() {
        return Stream.of(RunDamages.all(), HistoryDamages.all(), DimensionDamages.all(), FactDamages.all())
                .flatMap(damages -> damages);
    }

    static Damage of(String name, String sql) {
        return new Damage(name, sql, List.of());
    }

    /** Changes one row, and any row that meets the condition will do. */
    static Damage ofOneRow(String table, String assignments, String condition) {
        return of(
                table + " with " + assignments,
                "UPDATE %1$s SET %2$s WHERE ctid = (SELECT min(ctid) FROM %1$s WHERE %3$s)"
                        .formatted(table, assignments, condition));
    }

    /** Gives one row of a table a value that a single check of that table refuses. */
    static Damage ofValue(String table, String assignments, String check) {
        return ofOneRow(table, assignments, "true").reddens(table + " " + check);
    }

    Damage reddens(String... tests) {
        return reddens(List.of(tests));
    }

    Damage reddens(Collection<String> tests) {
        return new Damage(name, sql, Stream.concat(red.stream(), tests.stream()).toList());
    }

    Damage reddensFrom(int firstBatch, int lastBatch, Collection<String> tests) {
        return reddens(IntStream.rangeClosed(firstBatch, lastBatch)
                .boxed()
                .flatMap(batch -> tests.stream().map(test -> row(test, batch)))
                .toList());
    }

    Damage reddensIn(int batch, String... tests) {
        return reddensFrom(batch, batch, List.of(tests));
    }

    public static String row(String test, Object batch) {
        return batch == null ? test : test + " [" + batch + "]";
    }

    static String keyOf(String dimension) {
        return dimension.replace("Dim", "SK_") + "ID";
    }

    static List<String> each(Collection<String> subjects, String pattern) {
        return subjects.stream().map(pattern::formatted).toList();
    }

    @Override
    public String toString() {
        return name;
    }
}
