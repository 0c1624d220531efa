package org.nifitpcdi.sandbox.cli;

import java.util.List;
import org.nifitpcdi.sandbox.TextTable;
import org.nifitpcdi.sandbox.watch.Report;

/** The table that ends a run. */
final class ResultTable {
    private ResultTable() {}

    static String format(List<Report> reports) {
        return new TextTable<Report>()
                .left("Phase", Report::phase)
                .right("Rows", Report::rows)
                .right("Seconds", Report::seconds)
                .left("Checks", Report::checks)
                .format(reports);
    }
}
