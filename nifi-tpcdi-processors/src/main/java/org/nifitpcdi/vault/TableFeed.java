package org.nifitpcdi.vault;

import java.io.IOException;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.nifitpcdi.database.LoadAttempt;
import org.nifitpcdi.record.BadRecordException;
import org.nifitpcdi.spill.KeyBatches;

/** Takes one table's observations to its writer, and withdraws the records whose rows the database refuses. */
final class TableFeed {
    private final VaultTable table;
    private final TableWriter writer;
    private final LoadAttempt attempt;
    private final Tally tally;

    TableFeed(VaultTable table, TableWriter writer, LoadAttempt attempt, Tally tally) {
        this.table = table;
        this.writer = writer;
        this.attempt = attempt;
        this.tally = tally;
    }

    void apply(ObservationSorter sorter) throws SQLException, IOException, BadRecordException {
        for (List<KeyBatches.Group<Observation>> batch = sorter.nextBatch();
                !batch.isEmpty();
                batch = sorter.nextBatch()) {
            write(batch);
            tally.withdrawRefused(attempt);
        }
        writer.finish();
    }

    private void write(List<KeyBatches.Group<Observation>> keys) throws SQLException, BadRecordException {
        attempt.write(
                keys,
                part -> {
                    writer.write(part);
                    return 0;
                },
                this::refuse);
    }

    /** A key's observations are halved, so that only those to blame are bad. A multi-active set is bad as a whole. */
    private void refuse(KeyBatches.Group<Observation> key, String reason) throws SQLException, BadRecordException {
        List<Observation> seen = key.items();
        int middle = IntStream.range(1, seen.size())
                .filter(i -> !table.areOneSet(seen.get(i - 1), seen.get(i)))
                .boxed()
                .min(Comparator.comparingInt(i -> Math.abs(2 * i - seen.size())))
                .orElse(0);
        if (middle == 0) {
            for (Observation bad : seen) {
                attempt.withdraw(bad.position, reason);
            }
        } else {
            write(List.of(new KeyBatches.Group<>(key.key(), seen.subList(0, middle), true)));
            write(List.of(new KeyBatches.Group<>(key.key(), seen.subList(middle, seen.size()), true)));
        }
    }
}
