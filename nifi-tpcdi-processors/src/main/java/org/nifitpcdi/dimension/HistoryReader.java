package org.nifitpcdi.dimension;

import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Column;
import org.nifitpcdi.database.Dialect;
import org.nifitpcdi.history.ChangeLog;
import org.nifitpcdi.history.KeyPrefixes;
import org.nifitpcdi.history.Trace;

/** Reads as much of each key's history as its changes can affect, and asks nothing that is known to find nothing. */
final class HistoryReader {
    private static final long MEMORY_BYTES = 48L << 20;

    private final Dialect database;
    private final DimensionLayout layout;
    private final VersionReader versions;
    private final ChangeLog log;
    private final boolean empty;
    private final long highestKey;
    private long bytes;

    /** The dimension must be locked. */
    HistoryReader(Dialect database, DimensionLayout layout, ChangeLog log) throws SQLException {
        this.database = database;
        this.layout = layout;
        this.log = log;
        versions = layout.reader(layout.payload());
        empty = database.isEmpty(layout.table());
        Column first = layout.key().getFirst();
        boolean counted = DimensionLayout.isWholeNumber(first) && layout.table().isIndexed(List.of(first));
        highestKey = counted ? layout.highest(database, first).orElse(Long.MIN_VALUE) : Long.MAX_VALUE;
    }

    /** Whether the dimension may have rows for a key. */
    boolean mayBeStored(KeyChanges key) {
        return key.continued() || !(empty || (key.key()[0] instanceof Long number && number > highestKey));
    }

    /** A history for each key, in the same order; nothing if several keys have too much history to hold at once. */
    Optional<List<History>> read(List<KeyChanges> keys) throws SQLException {
        bytes = keys.size() == 1 ? Long.MIN_VALUE : 0;
        List<History> histories = new ArrayList<>(keys.size());
        for (KeyChanges key : keys) {
            histories.add(new History(layout.validity().unit(key.earliest()), new ArrayList<>(), new ArrayList<>()));
        }
        return readVersions(keys, histories) && readTraces(keys, histories) ? Optional.of(histories) : Optional.empty();
    }

    private boolean readVersions(List<KeyChanges> keys, List<History> histories) throws SQLException {
        List<@Nullable Object[]> wanted = new ArrayList<>();
        Map<String, History> byKey = new HashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            if (mayBeStored(keys.get(i))) {
                wanted.add(versions.bounded(keys.get(i).key(), histories.get(i).start()));
                byKey.put(keys.get(i).text(), histories.get(i));
            }
        }
        boolean whole = versions.read(database, wanted, (key, version) -> {
            Objects.requireNonNull(byKey.get(key)).versions().add(version);
            return fits(version.weight());
        });
        byKey.values().forEach(history -> history.versions().sort(Version.ORDER));
        return whole;
    }

    private boolean readTraces(List<KeyChanges> keys, List<History> histories) throws SQLException {
        Map<String, LocalDateTime> wanted = new LinkedHashMap<>();
        Map<String, History> byKey = new HashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            History history = histories.get(i);
            if (keys.get(i).continued() || mayBeLogged(history)) {
                String key = KeyPrefixes.logged(keys.get(i).text());
                wanted.put(key, history.start());
                byKey.put(key, history);
            }
        }
        boolean whole = log.read(wanted, (key, trace, loadedAt) -> {
            Objects.requireNonNull(byKey.get(key)).traces().add(trace);
            return fits(Version.WEIGHT);
        });
        byKey.values().forEach(history -> history.traces().sort(Trace.ORDER));
        return whole;
    }

    private boolean mayBeLogged(History history) {
        return log.extent().reaches(history.start())
                || (!history.versions().isEmpty()
                        && log.extent().mayBeInferred(history.versions().getFirst().from));
    }

    private boolean fits(long more) {
        bytes += more;
        return bytes < MEMORY_BYTES;
    }
}
