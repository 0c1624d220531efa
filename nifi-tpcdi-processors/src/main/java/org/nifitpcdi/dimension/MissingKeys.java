package org.nifitpcdi.dimension;

import java.io.IOException;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.nifitpcdi.database.Column;
import org.nifitpcdi.database.Dialect;
import org.nifitpcdi.database.Kind;
import org.nifitpcdi.database.LoadAttempt;
import org.nifitpcdi.database.SetupException;
import org.nifitpcdi.history.KeyPrefixes;
import org.nifitpcdi.history.Trace;
import org.nifitpcdi.record.BadRecordException;

/** Finds the keys that are live at a snapshot's time and have no trace of it, and closes them. */
final class MissingKeys {
    private final Dimension dimension;
    private final DimensionLayout layout;
    private final Dialect database;
    private final Trace missing;
    private final String live;
    private final Object unit;
    private long spared;

    /** Of the keys that the snapshot lacks, those that it closes and those, such as inferred members, that it leaves. */
    record Counts(long closed, long spared) {}

    /** Takes the trace that each of these keys is to get. */
    MissingKeys(Dimension dimension, Trace missing) {
        this.dimension = dimension;
        this.missing = missing;
        layout = dimension.layout();
        database = dimension.database();
        Validity validity = layout.validity();
        String from = database.quote(validity.from().name());
        String to = database.quote(validity.to().name());
        live = " FROM %s WHERE (%s <= ? OR %s IS NULL) AND (%s > ? OR %s IS NULL)"
                        .formatted(database.quote(layout.table()), from, from, to, to)
                + layout.key().stream()
                        .map(column -> " AND " + database.quote(column.name()) + " IS NOT NULL")
                        .collect(Collectors.joining());
        unit = Objects.requireNonNull(validity.stored(validity.unit(missing.time())));
    }

    long countLive() throws SQLException {
        return (Long) Objects.requireNonNull(database.query("SELECT count(*)" + live, List.of(Kind.BIGINT), unit, unit)
                .getFirst()[0]);
    }

    /** Closes the keys. */
    Counts close(BatchMerger merger, LoadAttempt attempt) throws SQLException, IOException, BadRecordException {
        try (ChangeSorter candidates = new ChangeSorter(layout)) {
            database.stream(
                    "SELECT " + database.names(layout.key()) + live,
                    Column.kinds(layout.key()),
                    key -> {
                        candidates.add(Change.of(key, missing));
                        return true;
                    },
                    unit,
                    unit);
            long lacking = 0;
            for (List<KeyChanges> batch = candidates.nextBatch(); !batch.isEmpty(); batch = candidates.nextBatch()) {
                List<KeyChanges> unseen = unseen(batch);
                lacking += unseen.size();
                attempt.write(unseen, keys -> close(merger, keys), (key, reason) -> {
                    throw new SetupException(
                            "Cannot close key [" + key.text() + "], which the snapshot lacks: " + reason);
                });
            }
            return new Counts(lacking - spared, spared);
        }
    }

    /** No record stands for these changes, so none counts as unchanged. */
    private long close(BatchMerger merger, List<KeyChanges> keys) throws SQLException {
        spared += merger.merge(keys);
        return 0;
    }

    /** Of a key whose log is pruned past the snapshot, nobody can say whether the snapshot is the last word. */
    private List<KeyChanges> unseen(List<KeyChanges> batch) throws SQLException {
        Map<String, KeyChanges> unseen = new LinkedHashMap<>();
        Map<String, LocalDateTime> since = new LinkedHashMap<>();
        for (KeyChanges key : batch) {
            unseen.put(KeyPrefixes.logged(key.text()), key.continuedWith(key.changes()));
            since.put(KeyPrefixes.logged(key.text()), missing.time());
        }
        dimension.log().read(since, (key, trace, loadedAt) -> {
            if (trace.coincides(missing)
                    || (trace.type() == Trace.Type.PRUNED && Trace.ORDER.compare(missing, trace) < 0)) {
                unseen.remove(key);
            }
            return true;
        });
        return List.copyOf(unseen.values());
    }
}
