package org.nifitpcdi.vault;

import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Column;
import org.nifitpcdi.database.Dialect;
import org.nifitpcdi.database.Values;
import org.nifitpcdi.history.ChangeLog;
import org.nifitpcdi.history.KeyPrefixes;
import org.nifitpcdi.history.TimeColumn;
import org.nifitpcdi.history.Trace;
import org.nifitpcdi.record.Weights;
import org.nifitpcdi.spill.KeyBatches;

/** Reads the histories of a batch of keys, and asks nothing that is known to find nothing. */
final class SatelliteReader {
    private static final long MEMORY_BYTES = 48L << 20;
    private static final long ROW_BYTES = 300;

    private final Dialect database;
    private final VaultTable table;
    private final @Nullable ChangeLog log;
    private final boolean empty;
    private final @Nullable Object inactive;
    private long bytes;

    /** Without an effective time nothing comes late, and there is no log. */
    SatelliteReader(Dialect database, VaultTable table, @Nullable ChangeLog log) throws SQLException {
        this.database = database;
        this.table = table;
        this.log = log;
        empty = database.isEmpty(table.table);
        inactive = table.flag == null ? null : Values.flag(table.flag, false);
    }

    /** A history for each key, in the same order; nothing if several keys have too much history to hold at once. */
    Optional<List<KeyHistory>> read(List<KeyBatches.Group<Observation>> keys) throws SQLException {
        bytes = keys.size() == 1 ? Long.MIN_VALUE : 0;
        List<KeyHistory> histories = keys.stream()
                .map(key -> new KeyHistory(key.items().getFirst().moment))
                .toList();
        boolean whole =
                readSightings(keys, histories) && readRows(keys, histories, false) && readRows(keys, histories, true);
        return whole ? Optional.of(histories) : Optional.empty();
    }

    private boolean readSightings(List<KeyBatches.Group<Observation>> keys, List<KeyHistory> histories)
            throws SQLException {
        if (log == null) {
            return true;
        }
        Map<String, LocalDateTime> since = new LinkedHashMap<>();
        Map<String, KeyHistory> byKey = new HashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            LocalDateTime start = histories.get(i).start.time();
            if (keys.get(i).continued() || log.extent().reaches(start)) {
                String key = KeyPrefixes.logged(keys.get(i).key());
                since.put(key, start);
                byKey.put(key, histories.get(i));
            }
        }
        return log.read(since, (key, trace, loadedAt) -> {
            KeyHistory history = Objects.requireNonNull(byKey.get(key));
            Moment moment = Moment.of(trace);
            if (moment.compareTo(history.start) >= 0) {
                history.sightings.add(moment);
                history.pruned = trace.type() == Trace.Type.PRUNED ? moment : history.pruned;
            }
            return fits(ROW_BYTES);
        });
    }

    /** Only a key with a later sighting may need a copy of a stored row, and so its payload. */
    private boolean readRows(List<KeyBatches.Group<Observation>> keys, List<KeyHistory> histories, boolean payload)
            throws SQLException {
        List<@Nullable Object[]> wanted = new ArrayList<>();
        Map<String, KeyHistory> byKey = new HashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            KeyBatches.Group<Observation> key = keys.get(i);
            if ((!empty || key.continued()) && histories.get(i).sightings.isEmpty() != payload) {
                wanted.add(key.items().getFirst().key);
                byKey.put(key.key(), histories.get(i));
            }
        }
        List<Column> key = VaultTable.columns(table.key);
        List<Column> values = VaultTable.columns(payload ? table.values : table.values.subList(0, table.identity));
        List<Column> stamps = table.stamps().stream()
                .filter(column -> !column.equals(table.recordSource))
                .toList();
        List<Column> columns =
                Stream.of(key, values, stamps).flatMap(List::stream).toList();
        boolean single = table.kind() == TableKind.SATELLITE || table.kind() == TableKind.STATUS;
        return wanted.isEmpty()
                || database.select(table.table, key, null, wanted, columns, found -> {
                    KeyHistory.Row row = row(found, key.size(), key.size() + values.size());
                    KeyHistory history = Objects.requireNonNull(byKey.get(Values.keyText(found, key.size())));
                    return !history.add(row, single ? "" : row.member().id)
                            || fits(ROW_BYTES + Weights.of(row.member().values));
                });
    }

    /** A row of another tool's may lack an effective time, and then takes effect at its load date. */
    private KeyHistory.Row row(@Nullable Object[] found, int valuesStart, int valuesEnd) {
        int at = valuesEnd;
        boolean active = inactive == null || !Values.same(found[at++], inactive);
        Object loaded = found[at++];
        LocalDateTime loadDate = loaded == null ? LocalDateTime.MIN : TimeColumn.read(loaded);
        Object time = table.effectiveTime == null ? null : found[at++];
        BigDecimal sequence =
                switch (table.sequence == null ? null : found[at]) {
                    case Long number -> BigDecimal.valueOf(number);
                    case BigDecimal decimal -> decimal;
                    case null, default -> BigDecimal.ZERO;
                };
        return new KeyHistory.Row(
                new Member(Arrays.copyOfRange(found, valuesStart, valuesEnd), table.identity, null),
                active,
                new Moment(time == null ? loadDate : TimeColumn.read(time), sequence),
                loadDate);
    }

    private boolean fits(long more) {
        bytes += more;
        return bytes < MEMORY_BYTES;
    }
}
