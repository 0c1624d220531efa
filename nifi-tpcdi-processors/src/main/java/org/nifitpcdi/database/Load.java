package org.nifitpcdi.database;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.RecordReader;
import org.nifitpcdi.record.BadRecordException;
import org.nifitpcdi.record.RecordCursor;

/** Loads one set of records into its tables exactly once, whole or not at all. */
public final class Load {
    private final Dialect database;
    private final List<Target> targets = new ArrayList<>();
    private final Loader loader;
    private final BadRecords strategy;

    /** What a bad record does to its load. */
    public enum BadRecords {
        FAIL,
        REJECT
    }

    /** Reads the records from their start, as often as it is asked to. */
    @FunctionalInterface
    public interface Source {
        RecordReader open() throws IOException, MalformedRecordException;
    }

    /** The counts of the load, and whether an earlier transaction had done it. */
    public record Outcome(LoadCounts counts, boolean replayed) {}

    private record Target(Table table, BookkeepingKeeper keeper, LoadLedger ledger) {}

    /** Prepares the bookkeeping, within the caller's transaction. */
    public Load(Dialect database, List<Table> tables, Loader loader, LoadLedger.Key key, BadRecords strategy)
            throws SQLException {
        this.database = database;
        this.loader = loader;
        this.strategy = strategy;
        // All loads take their locks in this order.
        for (Table table : tables.stream()
                .distinct()
                .sorted(Comparator.comparingLong(Table::id))
                .toList()) {
            BookkeepingKeeper keeper = new BookkeepingKeeper(database, table);
            List<Bookkeeping> notes = Stream.concat(LoadLedger.TABLES.stream(), loader.bookkeeping(table).stream())
                    .toList();
            keeper.prepare(notes);
            targets.add(new Target(table, keeper, new LoadLedger(database, table, key, notes)));
        }
    }

    /** The ledger that has the load's rejects and outputs. */
    public LoadLedger ledger() {
        return targets.getFirst().ledger;
    }

    /**
     * Commits the preparations, so that the load holds none of their locks. Then runs the load in a new transaction,
     * which the caller commits.
     */
    public Outcome run(Source source) throws SQLException, IOException, MalformedRecordException, BadRecordException {
        database.commit();
        try {
            return quicklyOrCarefully(source);
        } catch (TableOutgrown outgrown) {
            database.rollback();
            database.begin();
            outgrown.mend(database, targets.getFirst().table);
            database.commit();
            return quicklyOrCarefully(source);
        }
    }

    private Outcome quicklyOrCarefully(Source source)
            throws SQLException, IOException, MalformedRecordException, BadRecordException {
        try {
            return untilNoneIsWithdrawn(source, LoadAttempt.Pace.QUICK);
        } catch (SQLException e) {
            if (!SqlFailures.isRefusedRow(e)) {
                throw e;
            }
            database.rollback();
            return untilNoneIsWithdrawn(source, LoadAttempt.Pace.CAREFUL);
        }
    }

    private Outcome untilNoneIsWithdrawn(Source source, LoadAttempt.Pace pace)
            throws SQLException, IOException, MalformedRecordException, BadRecordException {
        try (Withdrawals withdrawals = new Withdrawals()) {
            Outcome outcome = attempt(source, pace, withdrawals);
            while (withdrawals.startAgain()) {
                database.rollback();
                outcome = attempt(source, pace, withdrawals);
            }
            return outcome;
        }
    }

    /** Each table has its own ledger, so a replay loads just those that have been emptied or added since. */
    private Outcome attempt(Source source, LoadAttempt.Pace pace, Withdrawals withdrawals)
            throws SQLException, IOException, MalformedRecordException, BadRecordException {
        database.begin();
        List<Target> due = new ArrayList<>();
        LoadCounts earlier = null;
        for (Target target : targets) {
            Optional<LoadCounts> counts = target.ledger.claim();
            if (counts.isEmpty()) {
                due.add(target);
            } else if (target.equals(targets.getFirst())) {
                earlier = counts.get();
            }
        }
        if (earlier != null) {
            if (due.isEmpty()) {
                return new Outcome(earlier, true);
            }
            ledger().dropRejects();
        }
        if (pace == LoadAttempt.Pace.CAREFUL) {
            database.checkConstraints();
        }
        LoadAttempt attempt = new LoadAttempt(
                database, due.stream().map(Target::table).toList(), ledger(), strategy, pace, withdrawals);
        try (RecordReader reader = source.open()) {
            RecordCursor records = new RecordCursor(reader);
            loader.load(records, attempt);
            database.checkConstraints();
            LoadCounts counts = attempt.finish(records.count());
            for (Target target : targets) {
                target.ledger.complete(counts);
                target.keeper.finish();
            }
            return new Outcome(counts, false);
        }
    }
}
