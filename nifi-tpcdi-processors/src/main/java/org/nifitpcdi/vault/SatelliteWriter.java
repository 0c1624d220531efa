package org.nifitpcdi.vault;

import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Dialect;
import org.nifitpcdi.history.ChangeLog;
import org.nifitpcdi.history.KeyPrefixes;
import org.nifitpcdi.history.Trace;
import org.nifitpcdi.spill.KeyBatches;

/** Reads the histories of a batch of keys, merges their observations in memory, and adds the rows and sightings. */
final class SatelliteWriter implements TableWriter {
    private final VaultTable table;
    private final SatelliteReader reader;
    private final RowAppender rows;
    private final @Nullable ChangeLog log;
    private final Tally tally;

    SatelliteWriter(Dialect database, VaultTable table, RowAppender rows, @Nullable ChangeLog log, Tally tally)
            throws SQLException {
        this.table = table;
        this.rows = rows;
        this.log = log;
        this.tally = tally;
        reader = new SatelliteReader(database, table, log);
    }

    @Override
    public void write(List<KeyBatches.Group<Observation>> keys) throws SQLException {
        Optional<List<KeyHistory>> histories = reader.read(keys);
        if (histories.isEmpty()) {
            write(keys.subList(0, keys.size() / 2));
            write(keys.subList(keys.size() / 2, keys.size()));
            return;
        }
        List<ChangeLog.Edit> edits = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            KeyBatches.Group<Observation> key = keys.get(i);
            KeyHistory history = histories.get().get(i);
            SatelliteMerge merge = new SatelliteMerge(table, history, placeable(key.items(), history.pruned));
            LocalDateTime loadDate = history.lastLoadDate;
            for (SatelliteMerge.Step step : merge.steps) {
                loadDate = rows.loadDateAfter(loadDate);
                add(key.items().getFirst().key, step, loadDate);
            }
            if (log != null && !merge.sightings.isEmpty()) {
                edits.add(new ChangeLog.Edit(
                        KeyPrefixes.logged(key.key()),
                        List.of(),
                        merge.sightings.stream()
                                .map(moment -> Trace.of(moment.time(), moment.sequence(), Trace.Type.SEEN))
                                .toList()));
            }
        }
        if (log != null) {
            log.write(edits);
        }
    }

    @Override
    public void finish() throws SQLException {
        if (log != null) {
            log.extent().save();
        }
    }

    private void add(@Nullable Object[] key, SatelliteMerge.Step step, LocalDateTime loadDate) throws SQLException {
        for (Member member : step.ended()) {
            rows.add(key, member.values, false, step.moment(), loadDate);
        }
        for (Member member : step.begun()) {
            rows.add(key, member.values, true, step.moment(), loadDate);
            if (member.position != null) {
                tally.loaded(member.position);
            }
        }
        if (step.cause() != null) {
            tally.loaded(step.cause());
        }
    }

    private List<Observation> placeable(List<Observation> observations, @Nullable Moment pruned) {
        if (pruned == null) {
            return observations;
        }
        List<Observation> placeable = new ArrayList<>();
        for (Observation seen : observations) {
            if (seen.moment.compareTo(pruned) >= 0) {
                placeable.add(seen);
            } else {
                tally.refuse(
                        seen.position,
                        "its key's change log in [" + table.spec.name() + "] is pruned up to " + pruned.time()
                                + ", so a change at " + seen.moment.time() + " cannot be placed");
            }
        }
        return placeable;
    }
}
