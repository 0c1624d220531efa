package org.nifitpcdi.bench.cli;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import org.nifitpcdi.bench.measure.Trial;

/** Draws each trial of the benchmarks with a target of their own: a bar for its ratio, and a mark for the target. */
final class Chart {
    private static final int LABELS = 520;
    private static final int WIDTH = 900;
    private static final int ROW = 20;
    private static final int TOP = 50;

    /** Where the ratio is 1, and how far from there it is 10. */
    private static final int LEVEL = LABELS + 210;

    private static final int DECADE = 120;

    private Chart() {}

    static String of(Results all, List<String> leftOut) {
        StringBuilder rows = new StringBuilder();
        int y = TOP;
        for (Results.Entry entry : all.results()) {
            Trial.Comparison comparison = entry.trial().comparison();
            if (comparison != null && comparison.maxRatio() != null && !leftOut.contains(entry.benchmark())) {
                rows.append(row(entry, comparison, comparison.maxRatio(), y));
                y += ROW;
            }
        }
        StringBuilder grid = new StringBuilder();
        for (double ratio : new double[] {0.03, 0.1, 0.3, 1, 3, 10}) {
            grid.append(String.format(
                    Locale.ROOT,
                    "<path d='M%d %dV%d' stroke='#ccc'/><text x='%1$d' y='%d' text-anchor='middle'>%s</text>%n",
                    x(ratio),
                    TOP - 4,
                    y,
                    TOP - 8,
                    BigDecimal.valueOf(ratio).stripTrailingZeros().toPlainString()));
        }
        return String.format(Locale.ROOT, """
<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='12'>
<rect width='100%%' height='100%%' fill='white'/>
<text x='8' y='18' font-weight='bold'>Our time over the baseline's: less is better. The black mark is the target, and orange misses it.</text>
%s%s</svg>
""", WIDTH, y + 8, grid, rows);
    }

    private static String row(Results.Entry entry, Trial.Comparison comparison, double target, int y) {
        String label = entry.benchmark() + ": " + entry.trial().name()
                + (entry.database().equals("none") ? "" : " on " + entry.database()) + ", beside "
                + comparison.baseline().name();
        int end = x(comparison.ratio());
        return String.format(
                Locale.ROOT,
                "<text x='8' y='%d'>%s</text><text x='%d' y='%1$d' text-anchor='end'>%.2f</text>"
                        + "<rect x='%d' y='%d' width='%d' height='12' fill='%s'/><path d='M%d %dv16' stroke='black' stroke-width='2'/>%n",
                y + 14,
                label,
                LABELS,
                comparison.ratio(),
                Math.min(end, LEVEL),
                y + 4,
                Math.max(1, Math.abs(end - LEVEL)),
                Boolean.TRUE.equals(comparison.met()) ? "#2b7bba" : "#e08214",
                x(target),
                y + 2);
    }

    private static int x(double ratio) {
        return Math.clamp(Math.round(LEVEL + DECADE * Math.log10(ratio)), LABELS + 4, WIDTH - 4);
    }
}
