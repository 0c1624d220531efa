package org.nifitpcdi.database;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.BadRecord;
import org.nifitpcdi.record.BadRecordException;
import org.nifitpcdi.record.Position;

/**
 * One pass of a {@link Loader} over its records: takes its bad records, and runs its writes.
 *
 * <p>A quick pass just runs them. A careful one puts each in a savepoint and, when the database refuses it, halves it
 * until the item to blame is found.
 */
public final class LoadAttempt {
    private static final int HELD_REJECTS = 5_000;

    private final Dialect database;
    private final List<Table> tables;
    private final LoadLedger ledger;
    private final Load.BadRecords strategy;
    private final Pace pace;
    private final Withdrawals withdrawals;
    private final List<BadRecord> held = new ArrayList<>();
    private final List<BadRecord> foundInWrite = new ArrayList<>();
    private long rejected;
    private long unchanged;

    enum Pace {
        QUICK,
        CAREFUL
    }

    /** Writes items, and counts the records among them that changed nothing. */
    @FunctionalInterface
    public interface Write<T> {
        long run(List<T> items) throws SQLException;
    }

    /** Deals with the one item that the database refuses. */
    @FunctionalInterface
    public interface Refusal<T> {
        void handle(T item, String reason) throws SQLException, BadRecordException;
    }

    LoadAttempt(
            Dialect database,
            List<Table> tables,
            LoadLedger ledger,
            Load.BadRecords strategy,
            Pace pace,
            Withdrawals withdrawals) {
        this.tables = tables;
        this.withdrawals = withdrawals;
        this.database = database;
        this.ledger = ledger;
        this.strategy = strategy;
        this.pace = pace;
    }

    /** Sets a record aside, or fails the load, as the strategy says. */
    public void reject(Position position, String reason) throws SQLException, BadRecordException {
        BadRecord bad = new BadRecord(position, reason);
        if (strategy == Load.BadRecords.FAIL) {
            throw new BadRecordException(bad);
        }
        rejected++;
        held.add(bad);
        if (held.size() >= HELD_REJECTS) {
            storeRejects();
        }
    }

    /** Rejects a record from within a {@link Write}, unless that is undone. */
    public void rejectOnceWritten(Position position, String reason) {
        foundInWrite.add(new BadRecord(position, reason));
    }

    /** Rejects a record of which rows may have been written. The pass goes on, and is then repeated without it. */
    public void withdraw(Position position, String reason) throws BadRecordException {
        if (strategy == Load.BadRecords.FAIL) {
            throw new BadRecordException(new BadRecord(position, reason));
        }
        withdrawals.add(position, reason);
    }

    /** Why an earlier pass withdrew the record, which is then to be rejected; else null. Ask in the records' order. */
    public @Nullable String withdrawn(Position position) throws IOException {
        return withdrawals.reason(position.number());
    }

    /** Counts records that changed nothing, where no single {@link Write} can tell. */
    public void countUnchanged(long records) {
        unchanged += records;
    }

    /** The tables that have not had this load, in the order in which to lock them. */
    public List<Table> tables() {
        return tables;
    }

    public LoadLedger ledger() {
        return ledger;
    }

    /** Writes the items, which must give the same result when they are written in parts, in order. */
    public <T> void write(List<T> items, Write<T> write, Refusal<T> refusal) throws SQLException, BadRecordException {
        if (items.isEmpty()) {
            return;
        }
        if (pace == Pace.QUICK) {
            written(write.run(items));
            return;
        }
        database.execute("SAVEPOINT nifi_write");
        long same;
        try {
            same = write.run(items);
            database.execute("RELEASE SAVEPOINT nifi_write");
        } catch (SQLException e) {
            if (!SqlFailures.isRefusedRow(e)) {
                throw e;
            }
            database.rollbackTo("nifi_write");
            foundInWrite.clear();
            if (items.size() == 1) {
                refusal.handle(items.getFirst(), SqlFailures.describe(e));
            } else {
                write(items.subList(0, items.size() / 2), write, refusal);
                write(items.subList(items.size() / 2, items.size()), write, refusal);
            }
            return;
        }
        written(same);
    }

    private void written(long same) throws SQLException, BadRecordException {
        unchanged += same;
        for (BadRecord bad : foundInWrite) {
            reject(bad.position(), bad.reason());
        }
        foundInWrite.clear();
    }

    LoadCounts finish(long records) throws SQLException {
        storeRejects();
        return new LoadCounts(records - unchanged - rejected, unchanged, rejected);
    }

    private void storeRejects() throws SQLException {
        ledger.addRejects(held);
        held.clear();
    }
}
