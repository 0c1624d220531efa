package org.nifitpcdi.dimension;

import java.io.IOException;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.nifi.serialization.MalformedRecordException;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Bookkeeping;
import org.nifitpcdi.database.Column;
import org.nifitpcdi.database.Dialect;
import org.nifitpcdi.database.FieldMatching;
import org.nifitpcdi.database.LoadAttempt;
import org.nifitpcdi.database.Loader;
import org.nifitpcdi.database.SetupException;
import org.nifitpcdi.database.SqlFailures;
import org.nifitpcdi.database.Values;
import org.nifitpcdi.record.BadRecordException;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.RecordCursor;

/**
 * Applies change records to a type 2 dimension. It takes them in batches, reads the history of each batch's keys,
 * merges in memory and writes the difference, so its cost follows the changes and not the size of the dimension.
 */
final class DimensionLoader implements Loader {
    private static final int BATCH_CHANGES = 50_000;
    private static final long BATCH_BYTES = 32L << 20;

    private final Dialect database;
    private final DimensionLayout layout;
    private final FieldMatching matching;
    private final ChangeReader.Fields fields;
    private final HistoryMerge.Rules rules;
    private final VersionReader reader;
    private final VersionWriter writer;
    private final ChangeLog log;

    /**
     * When a change makes a version.
     *
     * @param untracked columns that are never a reason for one
     * @param versionUnchanged whether a change that alters nothing makes one
     */
    record Versioning(List<Column> untracked, boolean versionUnchanged) {}

    /** The changes of one key, in order of arrival. */
    private record KeyChanges(String text, List<Change> changes) {}

    DimensionLoader(
            Dialect database,
            DimensionLayout layout,
            FieldMatching matching,
            ChangeReader.Fields fields,
            Versioning versioning)
            throws SQLException {
        this.database = database;
        this.layout = layout;
        this.matching = matching;
        this.fields = fields;
        reader = new VersionReader(
                layout.table(), layout.key(), layout.validity(), layout.payload(), layout.surrogate());
        writer = new VersionWriter(database, layout);
        BitSet tracked = new BitSet();
        tracked.set(0, layout.payload().size());
        versioning.untracked.forEach(column -> tracked.clear(layout.payloadIndex(column)));
        rules = new HistoryMerge.Rules(layout.validity()::unit, writer.blank(), tracked, versioning.versionUnchanged);
        log = new ChangeLog(database, layout);
    }

    @Override
    public void load(RecordCursor records, LoadAttempt attempt)
            throws SQLException, IOException, MalformedRecordException, BadRecordException {
        if (!records.next()) {
            return;
        }
        database.lockForLoad(layout.table());
        Instant now = database.now();
        ChangeReader changes = new ChangeReader(records, layout, matching, fields, loadTime(now));
        log.open();
        writer.open();
        Map<String, KeyChanges> batch = new LinkedHashMap<>();
        int count = 0;
        long bytes = 0;
        do {
            try {
                Change change = changes.read();
                batch.computeIfAbsent(
                                Values.keyText(change.key, change.key.length),
                                text -> new KeyChanges(text, new ArrayList<>()))
                        .changes
                        .add(change);
                count++;
                bytes += records.weight();
            } catch (InvalidValueException e) {
                attempt.reject(records.position(), e.reason());
            }
            if (count >= BATCH_CHANGES || bytes >= BATCH_BYTES) {
                write(List.copyOf(batch.values()), attempt, now);
                batch.clear();
                count = 0;
                bytes = 0;
            }
        } while (records.next());
        write(List.copyOf(batch.values()), attempt, now);
    }

    @Override
    public List<Bookkeeping> bookkeeping() {
        return List.of(ChangeLog.COLUMNS, ChangeLog.CHANGES);
    }

    @Override
    public Optional<String> warning() throws SQLException {
        return layout.table().isIndexed(layout.key())
                ? Optional.empty()
                : Optional.of("Table [" + layout.table() + "] has no index on its natural key, so each load scans it");
    }

    private LocalDateTime loadTime(Instant now) {
        try {
            return layout.validity().time(now);
        } catch (InvalidValueException e) {
            throw new SetupException("Open End must be in the future");
        }
    }

    /** When the database refuses a key's changes, they are tried one by one, so that only those to blame are bad. */
    private void write(List<KeyChanges> keys, LoadAttempt attempt, Instant now)
            throws SQLException, BadRecordException {
        attempt.write(keys, some -> merge(some, now), (key, reason) -> {
            if (key.changes.size() == 1) {
                attempt.reject(key.changes.getFirst().position, reason);
                return;
            }
            for (Change change : key.changes.stream()
                    .sorted(Comparator.comparing(one -> one.trace, Trace.ORDER))
                    .toList()) {
                write(List.of(new KeyChanges(key.text, List.of(change))), attempt, now);
            }
        });
    }

    private long merge(List<KeyChanges> keys, Instant now) throws SQLException {
        List<@Nullable Object[]> keyValues = new ArrayList<>();
        keys.forEach(key -> keyValues.add(key.changes.getFirst().key));
        Map<String, List<Version>> stored = reader.read(database, keyValues);
        Map<String, List<Trace>> traces =
                log.read(keys.stream().map(KeyChanges::text).toList());
        // The traces of a key whose rows were deleted by hand are about a history that is gone.
        List<String> gone =
                traces.keySet().stream().filter(key -> !stored.containsKey(key)).toList();
        log.forget(gone);
        gone.forEach(traces::remove);

        List<VersionWriter.History> histories = new ArrayList<>();
        Map<String, List<Trace>> newTraces = new LinkedHashMap<>();
        long unchanged = 0;
        for (KeyChanges key : keys) {
            List<Version> versions = stored.getOrDefault(key.text, List.of());
            check(key.text, versions);
            HistoryMerge.Result result =
                    HistoryMerge.merge(rules, versions, traces.getOrDefault(key.text, List.of()), key.changes);
            histories.add(new VersionWriter.History(key.changes.getFirst().key, result.versions()));
            List<Trace> added = new ArrayList<>(result.implied());
            key.changes.forEach(change -> added.add(change.trace));
            newTraces.put(key.text, added);
            unchanged += result.unchanged();
        }
        writer.write(histories);
        log.add(newTraces, now);
        return unchanged;
    }

    private static void check(String key, List<Version> versions) throws SQLException {
        if (VersionReader.overlap(versions)) {
            throw SqlFailures.refusal("the stored versions of key [" + key + "] overlap: mend them first");
        }
        LocalDateTime end = versions.isEmpty() ? null : versions.getLast().to;
        if (end != null && end.getYear() >= Validity.FAR_FUTURE_YEAR) {
            throw new SetupException("The last version of key [" + key + "] ends on " + end.toLocalDate()
                    + ". If that marks a current version, set Open End to it");
        }
    }
}
