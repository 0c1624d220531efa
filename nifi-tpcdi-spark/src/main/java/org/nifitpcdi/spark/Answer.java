package org.nifitpcdi.spark;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.sandbox.TextTable;

/** The query's rows in their order. A number is held as its decimal text, with every digit that the engine gave. */
record Answer(List<String> columns, List<List<String>> rows) {
    private static final int SHOWN_ROWS = 5;
    /** The nation and the supplier. */
    private static final int GROUP_COLUMNS = 2;

    static String cell(@Nullable Object value) {
        return value instanceof BigDecimal number ? number.toPlainString() : String.valueOf(value);
    }

    /** Describes how Spark's answer differs from MySQL's, unless the two are the same in every character. */
    static Optional<String> difference(Answer mysql, Answer spark) {
        if (mysql.rows.equals(spark.rows)) {
            return Optional.empty();
        }
        List<List<String>> onlyMysql = mysql.without(spark);
        List<List<String>> onlySpark = spark.without(mysql);
        String sizes = "MySQL has " + mysql.rows.size() + " rows and Spark " + spark.rows.size();
        if (onlyMysql.isEmpty() && onlySpark.isEmpty()) {
            return Optional.of(sizes + ": the same ones, but repeated or in another order.");
        }
        return Optional.of(sizes + "."
                + mysql.section("Rows that only MySQL has", onlyMysql)
                + spark.section("Rows that only Spark has", onlySpark));
    }

    /** The first rows, as a table. */
    String head() {
        return head(rows);
    }

    void writeCsv(Path file) throws IOException {
        try (CsvWriter csv = CsvWriter.builder().build(file)) {
            csv.writeRecord(columns);
            rows.forEach(csv::writeRecord);
        }
    }

    private List<List<String>> without(Answer other) {
        Set<List<String>> others = new HashSet<>(other.rows);
        List<List<String>> rest = new ArrayList<>(rows);
        rest.removeAll(others);
        return rest;
    }

    private String section(String title, List<List<String>> some) {
        return some.isEmpty() ? "" : "\n\n" + title + ": " + some.size() + "\n" + head(some);
    }

    private String head(List<List<String>> some) {
        TextTable<List<String>> table = new TextTable<>();
        IntStream.range(0, GROUP_COLUMNS).forEach(i -> table.left(columns.get(i), row -> row.get(i)));
        IntStream.range(GROUP_COLUMNS, columns.size()).forEach(i -> table.right(columns.get(i), row -> row.get(i)));
        return some.size() > SHOWN_ROWS ? table.format(some.subList(0, SHOWN_ROWS)) + "\n..." : table.format(some);
    }
}
