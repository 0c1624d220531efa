package org.nifitpcdi.vault;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.nifitpcdi.database.LoadAttempt;
import org.nifitpcdi.record.BadRecordException;
import org.nifitpcdi.spill.KeyBatches;

/** Takes one table's observations to its writer, and withdraws the records whose rows the database refuses. */
final class TableFeed {
    private final TableWriter writer;
    private final LoadAttempt attempt;
    private final Tally tally;

    TableFeed(TableWriter writer, LoadAttempt attempt, Tally tally) {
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

    /** A key's observations are halved, so that only those to blame are bad. */
    private void refuse(KeyBatches.Group<Observation> key, String reason) throws SQLException, BadRecordException {
        List<Observation> seen = key.items();
        if (seen.size() == 1) {
            attempt.withdraw(seen.getFirst().position, reason);
        } else {
            write(List.of(new KeyBatches.Group<>(key.key(), seen.subList(0, seen.size() / 2), true)));
            write(List.of(new KeyBatches.Group<>(key.key(), seen.subList(seen.size() / 2, seen.size()), true)));
        }
    }
}
