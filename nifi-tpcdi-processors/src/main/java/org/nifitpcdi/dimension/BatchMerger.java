package org.nifitpcdi.dimension;

import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.LoadAttempt;
import org.nifitpcdi.database.SqlFailures;
import org.nifitpcdi.history.ChangeLog;
import org.nifitpcdi.history.KeyPrefixes;
import org.nifitpcdi.history.Trace;

/** Reads the histories of a batch of keys, merges their changes in memory, and writes the difference. */
final class BatchMerger {
    private final MergeRules rules;
    private final HistoryReader histories;
    private final VersionWriter writer;
    private final OverwriteWriter overwrites;
    private final ChangeLog log;
    private final SnapshotLedger snapshots;
    private final @Nullable VersionLedger output;
    private final LoadAttempt attempt;
    private List<Trace> snapshotsRead = List.of();
    private LocalDateTime snapshotsSince = LocalDateTime.MAX;

    /** The dimension must be locked. */
    BatchMerger(Dimension dimension, LoadAttempt attempt, @Nullable VersionLedger output) throws SQLException {
        this.attempt = attempt;
        this.output = output;
        rules = dimension.rules();
        log = dimension.log();
        snapshots = dimension.snapshots();
        histories = new HistoryReader(dimension.database(), dimension.layout(), log);
        writer = new VersionWriter(dimension.database(), dimension.layout());
        overwrites = new OverwriteWriter(dimension.database(), dimension.layout(), rules);
    }

    /** Says how many changes are about to come. */
    void expect(long changes) throws SQLException {
        log.expect(changes);
    }

    /** Applies the changes, and counts those that made no difference. */
    long merge(List<KeyChanges> keys) throws SQLException {
        Optional<List<History>> stored = histories.read(keys);
        if (stored.isEmpty()) {
            return merge(keys.subList(0, keys.size() / 2)) + merge(keys.subList(keys.size() / 2, keys.size()));
        }
        List<Trace> complete = snapshotsFor(stored.get());
        List<MergedKey> merged = new ArrayList<>(keys.size());
        List<ChangeLog.Edit> edits = new ArrayList<>(keys.size());
        long unchanged = 0;
        for (int i = 0; i < keys.size(); i++) {
            KeyChanges key = keys.get(i);
            History history = stored.get().get(i);
            if (key.changes().size() == 1 && key.changes().getFirst().trace.type() == Trace.Type.SEEN) {
                edits.add(new ChangeLog.Edit(
                        KeyPrefixes.logged(key.text()),
                        List.of(),
                        List.of(key.changes().getFirst().trace)));
                continue;
            }
            check(key.text(), history.versions());
            List<Change> placeable = history.traces().isEmpty() ? key.changes() : placeable(key, history);
            MergedKey result = new MergedKey(rules, key, placeable, history, complete);
            merged.add(result);
            edits.add(new ChangeLog.Edit(
                    KeyPrefixes.logged(key.text()), result.timeline.dropped(), result.timeline.added()));
            unchanged += result.unchanged;
        }
        overwrites.write(merged.stream()
                .filter(key -> !key.overwrites.isEmpty() && histories.mayBeStored(key.changes))
                .toList());
        log.write(edits);
        // The longest write comes last, so that the database is busy with it while the next batch is merged.
        writer.write(merged);
        if (output != null) {
            output.add(merged);
        }
        return unchanged;
    }

    /** Asks again only for an earlier day, since a query would wait for the last batch's rows. */
    private List<Trace> snapshotsFor(List<History> batch) throws SQLException {
        LocalDateTime earliest = batch.stream()
                .map(History::start)
                .min(Comparator.naturalOrder())
                .orElseThrow();
        if (earliest.isBefore(snapshotsSince)) {
            snapshotsSince = earliest.truncatedTo(ChronoUnit.DAYS);
            snapshotsRead = snapshots.completeSince(snapshotsSince);
        }
        return snapshotsRead;
    }

    private List<Change> placeable(KeyChanges key, History history) {
        List<Change> placeable = new ArrayList<>();
        Function<Trace, @Nullable String> obstacles = history.obstacles();
        for (Change change : key.changes()) {
            String obstacle = obstacles.apply(change.trace);
            if (obstacle == null) {
                placeable.add(change);
            } else if (change.position != null) {
                attempt.rejectOnceWritten(change.position, obstacle);
            }
        }
        return placeable;
    }

    private static void check(String key, List<Version> versions) throws SQLException {
        if (Version.overlap(versions)) {
            throw SqlFailures.refusal("the stored versions of key [" + key + "] overlap: mend them first");
        }
        LocalDateTime end = versions.isEmpty() ? null : versions.getLast().to;
        Validity.refuseOpenEnd(end, () -> "The last version of key [" + key + "]");
    }
}
