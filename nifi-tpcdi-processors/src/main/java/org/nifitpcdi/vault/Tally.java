package org.nifitpcdi.vault;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.nifitpcdi.database.LoadAttempt;
import org.nifitpcdi.record.BadRecord;
import org.nifitpcdi.record.BadRecordException;
import org.nifitpcdi.record.Position;

/** What has become of the records of one pass, across all tables. It takes one bit per record. */
final class Tally {
    private final BitSet loaded = new BitSet();
    private final List<BadRecord> unplaceable = new ArrayList<>();

    /** Notes that a record has added a row. */
    void loaded(Position position) {
        loaded.set(Math.toIntExact(position.number()));
    }

    long loadedCount() {
        return loaded.cardinality();
    }

    /** Notes a record that cannot take its place in a table. */
    void refuse(Position position, String reason) {
        unplaceable.add(new BadRecord(position, reason));
    }

    /** Hands on the records that were refused since the last call. */
    void withdrawRefused(LoadAttempt attempt) throws BadRecordException {
        for (BadRecord bad : unplaceable) {
            attempt.withdraw(bad.position(), bad.reason());
        }
        unplaceable.clear();
    }
}
