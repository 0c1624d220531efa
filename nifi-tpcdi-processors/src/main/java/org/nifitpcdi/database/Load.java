package org.nifitpcdi.database;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.RecordReader;
import org.nifitpcdi.record.BadRecordException;
import org.nifitpcdi.record.RecordCursor;

/** One set of records on its way into its tables, exactly once, whole or not at all. A {@link LoadGroup} runs it. */
public final class Load {
    private final Dialect database;
    private final NavigableMap<Table, LoadLedger> ledgers;
    private final Loader loader;
    private final BadRecords strategy;
    private final Source source;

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

    Load(Dialect database, NavigableMap<Table, LoadLedger> ledgers, Loader loader, BadRecords strategy, Source source) {
        this.database = database;
        this.ledgers = ledgers;
        this.loader = loader;
        this.strategy = strategy;
        this.source = source;
    }

    /** The ledger that has the load's rejects and outputs. */
    public LoadLedger ledger() {
        return ledgers.firstEntry().getValue();
    }

    /** Has a transaction to itself, which it starts again until the records to blame for a refusal are known. */
    Outcome runAlone() throws SQLException, IOException, MalformedRecordException, BadRecordException {
        try {
            return quicklyOrCarefully();
        } catch (TableOutgrown outgrown) {
            database.rollback();
            database.begin();
            outgrown.mend(database, ledgers.firstKey());
            database.commit();
            return quicklyOrCarefully();
        }
    }

    /** Has been claimed in a transaction that it shares, and so fails wherever it would have to start again. */
    LoadCounts runOnce() throws SQLException, IOException, MalformedRecordException, BadRecordException {
        try (Withdrawals withdrawals = new Withdrawals()) {
            LoadCounts counts = pass(List.copyOf(ledgers.keySet()), LoadAttempt.Pace.QUICK, withdrawals);
            if (withdrawals.startAgain()) {
                throw SqlFailures.refusal("a record proved bad after some of its rows had been written");
            }
            return counts;
        }
    }

    private Outcome quicklyOrCarefully()
            throws SQLException, IOException, MalformedRecordException, BadRecordException {
        try {
            return untilNoneIsWithdrawn(LoadAttempt.Pace.QUICK);
        } catch (SQLException e) {
            if (!SqlFailures.isRefusedRow(e)) {
                throw e;
            }
            database.rollback();
            return untilNoneIsWithdrawn(LoadAttempt.Pace.CAREFUL);
        }
    }

    private Outcome untilNoneIsWithdrawn(LoadAttempt.Pace pace)
            throws SQLException, IOException, MalformedRecordException, BadRecordException {
        try (Withdrawals withdrawals = new Withdrawals()) {
            Outcome outcome = attempt(pace, withdrawals);
            while (withdrawals.startAgain()) {
                database.rollback();
                outcome = attempt(pace, withdrawals);
            }
            return outcome;
        }
    }

    /** Each table has its own ledger, so a replay loads just those that have been emptied or added since. */
    private Outcome attempt(LoadAttempt.Pace pace, Withdrawals withdrawals)
            throws SQLException, IOException, MalformedRecordException, BadRecordException {
        database.begin();
        List<Table> due = new ArrayList<>();
        LoadCounts earlier = null;
        for (Map.Entry<Table, LoadLedger> target : ledgers.entrySet()) {
            Optional<LoadCounts> counts = target.getValue().claim();
            if (counts.isEmpty()) {
                due.add(target.getKey());
            } else if (target.getValue().equals(ledger())) {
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
        LoadCounts counts = pass(due, pace, withdrawals);
        database.checkConstraints();
        for (LoadLedger ledger : ledgers.values()) {
            LoadLedger.complete(List.of(ledger), List.of(counts));
        }
        return new Outcome(counts, false);
    }

    private LoadCounts pass(List<Table> due, LoadAttempt.Pace pace, Withdrawals withdrawals)
            throws SQLException, IOException, MalformedRecordException, BadRecordException {
        LoadAttempt attempt = new LoadAttempt(database, due, ledger(), strategy, pace, withdrawals);
        try (RecordReader reader = source.open()) {
            RecordCursor records = new RecordCursor(reader);
            loader.load(records, attempt);
            return attempt.finish(records.count());
        }
    }
}
