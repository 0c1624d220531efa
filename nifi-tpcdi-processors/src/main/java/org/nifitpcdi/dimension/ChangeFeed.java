package org.nifitpcdi.dimension;

import java.io.IOException;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import org.apache.nifi.serialization.MalformedRecordException;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.LoadAttempt;
import org.nifitpcdi.record.BadRecordException;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.Position;
import org.nifitpcdi.record.RecordCursor;

/** Takes a FlowFile's records to the merger in order of key and time, and sets the bad ones aside. */
final class ChangeFeed {
    private final BatchMerger merger;
    private final LoadAttempt attempt;
    private final @Nullable Snapshot snapshot;

    ChangeFeed(BatchMerger merger, LoadAttempt attempt, @Nullable Snapshot snapshot) {
        this.merger = merger;
        this.attempt = attempt;
        this.snapshot = snapshot;
    }

    /** Applies the cursor's current record and all after it. A snapshot's bad record still keeps its key open. */
    void apply(RecordCursor records, ChangeReader reader, DimensionLayout layout)
            throws SQLException, IOException, MalformedRecordException, BadRecordException {
        try (ChangeSorter changes = new ChangeSorter(layout)) {
            do {
                @Nullable Object[] key = null;
                try {
                    key = reader.key();
                    changes.add(reader.read(key));
                } catch (InvalidValueException e) {
                    attempt.reject(records.position(), e.reason());
                    if (snapshot != null && key != null) {
                        changes.add(Change.of(key, snapshot.trace(null, Trace.Type.SEEN)));
                    }
                }
            } while (records.next());
            merger.expect(records.count());
            for (List<KeyChanges> batch = changes.nextBatch(); !batch.isEmpty(); batch = changes.nextBatch()) {
                write(batch);
            }
        }
    }

    private void write(List<KeyChanges> keys) throws SQLException, BadRecordException {
        attempt.write(keys, merger::merge, this::refuse);
    }

    /** When the database refuses a key's changes, they are halved, so that only those to blame are bad. */
    private void refuse(KeyChanges key, String reason) throws SQLException, BadRecordException {
        List<Change> changes = key.changes().stream()
                .sorted(Comparator.comparing(change -> change.trace, Trace.ORDER))
                .toList();
        if (changes.size() > 1) {
            write(List.of(key.continuedWith(changes.subList(0, changes.size() / 2))));
            write(List.of(key.continuedWith(changes.subList(changes.size() / 2, changes.size()))));
            return;
        }
        Position position = changes.getFirst().position;
        if (position != null) {
            attempt.reject(position, reason);
            if (snapshot != null) {
                write(List.of(key.continuedWith(List.of(Change.of(key.key(), snapshot.trace(null, Trace.Type.SEEN))))));
            }
        }
    }
}
