package org.nifitpcdi.dimension;

import java.io.IOException;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.LoadAttempt;
import org.nifitpcdi.database.SetupException;
import org.nifitpcdi.history.Trace;
import org.nifitpcdi.record.BadRecordException;
import org.nifitpcdi.record.InvalidValueException;

/**
 * A snapshot while one of its parts is loaded. All its records take effect at one time, with one
 * sequence, which is how the log shows the keys that it had. Its last part closes the others.
 */
final class Snapshot {
    private static final int ALWAYS_CLOSABLE = 10;

    private final Dimension dimension;
    private final SnapshotPart part;
    private final SnapshotLedger.Entry entry;
    private final BigDecimal sequence;

    /**
     * Adds a part to its snapshot.
     *
     * @param loadTime the snapshot's time if nothing else gives it; null if the records will
     */
    Snapshot(Dimension dimension, SnapshotPart part, @Nullable LocalDateTime loadTime) throws SQLException {
        this.dimension = dimension;
        this.part = part;
        SnapshotLedger ledger = dimension.snapshots();
        Optional<SnapshotLedger.Entry> begun = part.count() == 1 ? Optional.empty() : ledger.find(part.id());
        entry = begun.isPresent() ? begun.get() : ledger.start(part.id(), part.count());
        sequence = SnapshotLedger.sequence(entry.number);
        if (entry.completedBy != null || entry.parts.get(part.index())) {
            throw problem("already has " + (entry.completedBy == null ? "part " + part.index() : "all its parts")
                    + ". Give each snapshot its own Snapshot Id, and a part that is sent again its first Load Id");
        }
        if (entry.partCount != part.count()) {
            throw problem("has " + entry.partCount + " parts, but this one says " + part.count());
        }
        entry.parts.set(part.index());
        if (entry.parts.get(0) && entry.parts.get(part.count())) {
            throw problem("has " + part.count() + " parts, so it cannot have both part 0 and part " + part.count());
        }
        if (part.time() != null) {
            takenAt(statedTime(part.time()));
        } else if (entry.time == null && loadTime != null) {
            takenAt(loadTime);
        }
    }

    /** The trace of one of its records, which may state the time. */
    Trace trace(@Nullable LocalDateTime stated, Trace.Type type) throws SQLException {
        if (stated != null) {
            takenAt(stated);
        }
        if (entry.time == null) {
            throw problem("has no record that gives its time. If it is meant to be empty, set Snapshot Time");
        }
        return Trace.of(entry.time, sequence, type);
    }

    /** Notes the part and, if it is the last, closes the keys that no part had. */
    void finish(BatchMerger merger, LoadAttempt attempt, long records)
            throws SQLException, IOException, BadRecordException {
        entry.records += records;
        if (entry.parts.cardinality() == entry.partCount) {
            MissingKeys missing = new MissingKeys(dimension, trace(null, Trace.Type.MISSING));
            if (entry.records == 0 && part.closeLimit() < 100) {
                throw problem(
                        "is empty, so it closes nothing. If all keys are really gone, set Snapshot Close Limit to 100");
            }
            MissingKeys.Counts counts = missing.close(merger, attempt);
            checkClosing(counts.closed(), entry.liveKeys - counts.spared());
            entry.closedKeys = counts.closed();
            entry.completedBy = attempt.ledger().loadId();
        }
        dimension.snapshots().save(entry);
    }

    private void checkClosing(long missing, long live) {
        if (live > 0
                && Math.min(missing, live) * 100 > part.closeLimit() * live
                && (missing > ALWAYS_CLOSABLE || missing >= live)) {
            throw problem(
                    "lacks " + missing + " of the " + live + " live keys, so it looks incomplete and closes none. "
                            + "If they are really gone, raise Snapshot Close Limit and send this FlowFile again");
        }
    }

    private void takenAt(LocalDateTime time) throws SQLException {
        if (entry.time == null) {
            entry.time = time;
            entry.liveKeys = new MissingKeys(dimension, trace(null, Trace.Type.MISSING)).countLive();
        } else if (!entry.time.equals(time)) {
            throw problem(
                    "was taken at " + entry.time + ", and cannot also be of " + time
                            + ". A time that differs by record is no Effective Time Field here: list its column in Untracked Columns");
        }
    }

    private LocalDateTime statedTime(String text) {
        try {
            return dimension.layout().validity().time(text);
        } catch (InvalidValueException e) {
            throw new SetupException("Snapshot Time: " + e.reason());
        }
    }

    private SetupException problem(String rest) {
        return new SetupException("Snapshot [" + part.id() + "] " + rest);
    }
}
