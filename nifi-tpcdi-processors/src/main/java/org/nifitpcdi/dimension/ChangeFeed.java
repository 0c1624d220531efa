package org.nifitpcdi.dimension;

import java.io.IOException;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.nifi.serialization.MalformedRecordException;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.LoadAttempt;
import org.nifitpcdi.history.Trace;
import org.nifitpcdi.record.BadRecordException;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.Position;
import org.nifitpcdi.record.RecordCursor;

/** Takes a FlowFile's records to the merger in order of key and time, and sets the bad ones aside. */
final class ChangeFeed {
    private final DimensionLayout layout;
    private final BatchMerger merger;
    private final LoadAttempt attempt;
    private final @Nullable Snapshot snapshot;

    ChangeFeed(DimensionLayout layout, BatchMerger merger, LoadAttempt attempt, @Nullable Snapshot snapshot) {
        this.layout = layout;
        this.merger = merger;
        this.attempt = attempt;
        this.snapshot = snapshot;
    }

    /** Applies the cursor's current record and all after it. A snapshot's bad record still keeps its key open. */
    void apply(RecordCursor records, ChangeReader reader)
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
                        // Only a later record may give the snapshot's time.
                        changes.add(Change.of(key, Trace.mark(Trace.EARLIEST, Trace.Type.SEEN)));
                    }
                }
            } while (records.next());
            merger.expect(records.count());
            for (List<KeyChanges> batch = changes.nextBatch(); !batch.isEmpty(); batch = changes.nextBatch()) {
                stampSightings(batch);
                write(batch);
            }
        }
    }

    private void stampSightings(List<KeyChanges> batch) throws SQLException {
        if (snapshot != null) {
            Trace seen = snapshot.trace(null, Trace.Type.SEEN);
            batch.forEach(key -> key.changes()
                    .replaceAll(
                            change -> change.trace.type() == Trace.Type.SEEN ? Change.of(change.key, seen) : change));
        }
    }

    /** The middlemost place between two units, since the changes of one unit may be whole only together. */
    private int middle(List<Change> changes) {
        Validity validity = layout.validity();
        return IntStream.range(1, changes.size())
                .filter(i -> !validity.unit(changes.get(i - 1).trace.time())
                        .equals(validity.unit(changes.get(i).trace.time())))
                .boxed()
                .min(Comparator.comparingInt(i -> Math.abs(2 * i - changes.size())))
                .orElse(changes.size() / 2);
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
            int middle = middle(changes);
            write(List.of(key.continuedWith(changes.subList(0, middle))));
            write(List.of(key.continuedWith(changes.subList(middle, changes.size()))));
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
