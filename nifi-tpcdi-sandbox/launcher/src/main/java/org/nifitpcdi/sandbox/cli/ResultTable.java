package org.nifitpcdi.sandbox.cli;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.nifitpcdi.sandbox.watch.Report;

/** The table that ends a run. */
final class ResultTable {
    private static final Report HEADER = new Report(0, "Phase", "Rows", "Seconds", "Checks");

    private ResultTable() {}

    static String format(List<Report> reports) {
        List<Report> rows = new ArrayList<>(reports);
        rows.addFirst(HEADER);
        String layout = "%-" + width(rows, Report::phase) + "s  %" + width(rows, Report::rows) + "s  %"
                + width(rows, Report::seconds) + "s  %s";
        return rows.stream()
                .map(row -> String.format(Locale.ROOT, layout, row.phase(), row.rows(), row.seconds(), row.checks()))
                .map(String::stripTrailing)
                .collect(joining("\n"));
    }

    private static int width(List<Report> rows, Function<Report, String> column) {
        return rows.stream().map(column).mapToInt(String::length).max().orElseThrow();
    }
}
