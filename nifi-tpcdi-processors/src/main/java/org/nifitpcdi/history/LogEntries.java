package org.nifitpcdi.history;

import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Bookkeeping;
import org.nifitpcdi.database.BulkInsert;
import org.nifitpcdi.database.Column;
import org.nifitpcdi.database.Dialect;
import org.nifitpcdi.database.Kind;
import org.nifitpcdi.database.NewColumn;
import org.nifitpcdi.database.Table;

/** The lines of a change log's row: time, type, sequence, supplied columns and the rest of the key, with blanks between. */
final class LogEntries {
    /** Gives each column a lasting bit, whatever is added to or dropped from the table. */
    static final Bookkeeping COLUMNS = new Bookkeeping(
            "nifi_change_columns_v1",
            List.of(NewColumn.of("bit_number", Kind.INTEGER), NewColumn.of("column_name", Kind.TEXT)),
            List.of("bit_number"),
            List.of());

    /** More than a row can hold, so that its number and a line's make one number for the order of arrival. */
    private static final int LINES_PER_PAGE = 1_024;

    private static final int FIELDS_BEFORE_KEY = 4;
    private static final Map<String, Trace.Type> TYPES =
            Stream.of(Trace.Type.values()).collect(Collectors.toMap(Trace.Type::letter, type -> type));

    private final int[] bits;

    record Entry(String key, Trace trace) {}

    /** Numbers the payload columns. The table must be locked. */
    LogEntries(Dialect database, Table loaded, List<Column> payload) throws SQLException {
        Table columns = COLUMNS.beside(loaded, database);
        Map<String, Integer> known = new HashMap<>();
        String sql = "SELECT bit_number, column_name FROM " + database.quote(columns) + " WHERE target = ?";
        for (@Nullable Object[] row : database.query(sql, List.of(Kind.INTEGER, Kind.TEXT), loaded.id())) {
            known.put(String.valueOf(row[1]), ((Long) Objects.requireNonNull(row[0])).intValue());
        }
        int next = known.values().stream().mapToInt(bit -> bit + 1).max().orElse(0);
        BulkInsert insert = database.insert(columns, columns.columns());
        bits = new int[payload.size()];
        for (int i = 0; i < bits.length; i++) {
            String name = payload.get(i).name();
            bits[i] = known.getOrDefault(name, next);
            if (bits[i] == next) {
                insert.add(new Object[] {loaded.id(), (long) next++, name});
            }
        }
    }

    void append(StringBuilder page, String restOfKey, Trace trace) {
        BitSet stored = new BitSet();
        for (int i = trace.supplied().nextSetBit(0);
                i >= 0;
                i = trace.supplied().nextSetBit(i + 1)) {
            stored.set(bits[i]);
        }
        page.append(trace.micros())
                .append(' ')
                .append(trace.type().letter())
                .append(' ')
                .append(trace.sequence())
                .append(' ');
        HexFormat.of()
                .formatHex(page, stored.toByteArray())
                .append(' ')
                .append(restOfKey)
                .append('\n');
    }

    /** The entries of the wanted keys in one row. */
    List<Entry> parse(String prefix, long page, String lines, Predicate<String> wantedKey) {
        List<Entry> entries = new ArrayList<>();
        long arrival = page * LINES_PER_PAGE;
        int start = 0;
        while (start < lines.length()) {
            int end = lines.indexOf('\n', start);
            int keyStart = start;
            for (int field = 0; field < FIELDS_BEFORE_KEY; field++) {
                keyStart = lines.indexOf(' ', keyStart) + 1;
            }
            String key = prefix + lines.substring(keyStart, end);
            if (wantedKey.test(key)) {
                entries.add(
                        new Entry(key, trace(lines.substring(start, keyStart).split(" ", -1), arrival)));
            }
            arrival++;
            start = end + 1;
        }
        return entries;
    }

    /** The lines of a row, less those with the given numbers of arrival. */
    static String without(long page, String lines, Set<Long> arrivals) {
        String[] each = lines.split("\n", -1);
        return IntStream.range(0, each.length - 1)
                .filter(line -> !arrivals.contains(page * LINES_PER_PAGE + line))
                .mapToObj(line -> each[line] + "\n")
                .collect(Collectors.joining());
    }

    private Trace trace(String[] fields, long arrival) {
        BitSet stored = BitSet.valueOf(HexFormat.of().parseHex(fields[3]));
        BitSet supplied = new BitSet();
        for (int i = 0; i < bits.length; i++) {
            supplied.set(i, stored.get(bits[i]));
        }
        return new Trace(
                Trace.timeOf(Long.parseLong(fields[0])),
                new BigDecimal(fields[2]),
                arrival,
                Objects.requireNonNull(TYPES.get(fields[1])),
                supplied);
    }
}
