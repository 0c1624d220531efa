package org.nifitpcdi.sandbox;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lays rows out in aligned columns under a header. */
public final class TextTable<T> {
    private final List<Column<T>> columns = new ArrayList<>();

    private record Column<T>(String header, Function<T, String> cell, boolean alignedRight) {
        List<String> lines(List<T> rows) {
            List<String> cells =
                    Stream.concat(Stream.of(header), rows.stream().map(cell)).toList();
            int width = cells.stream().mapToInt(String::length).max().orElseThrow();
            return cells.stream()
                    .map(text -> pad(text, " ".repeat(width - text.length())))
                    .toList();
        }

        private String pad(String text, String blanks) {
            return alignedRight ? blanks + text : text + blanks;
        }
    }

    public TextTable<T> left(String header, Function<T, String> cell) {
        columns.add(new Column<>(header, cell, false));
        return this;
    }

    public TextTable<T> right(String header, Function<T, String> cell) {
        columns.add(new Column<>(header, cell, true));
        return this;
    }

    public String format(List<T> rows) {
        List<List<String>> cells =
                columns.stream().map(column -> column.lines(rows)).toList();
        return IntStream.rangeClosed(0, rows.size())
                .mapToObj(line -> cells.stream().map(column -> column.get(line)).collect(joining("  ")))
                .map(String::stripTrailing)
                .collect(joining("\n"));
    }
}
