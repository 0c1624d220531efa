package org.nifitpcdi.database;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.RecordReader;
import org.nifitpcdi.record.BadRecordException;
import org.nifitpcdi.record.RecordCursor;

/** Loads one set of records into one table exactly once, whole or not at all. */
public final class Load {
    private final Dialect database;
    private final Table target;
    private final Loader loader;
    private final BookkeepingKeeper keeper;
    private final LoadLedger ledger;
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

    /** Prepares the bookkeeping, within the caller's transaction. */
    public Load(Dialect database, Table target, Loader loader, LoadLedger.Key key, BadRecords strategy)
            throws SQLException {
        this.database = database;
        this.target = target;
        this.loader = loader;
        this.strategy = strategy;
        keeper = new BookkeepingKeeper(database, target);
        List<Bookkeeping> tables = Stream.concat(LoadLedger.TABLES.stream(), loader.bookkeeping().stream())
                .toList();
        keeper.prepare(tables);
        ledger = new LoadLedger(database, target, key, tables);
    }

    public LoadLedger ledger() {
        return ledger;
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
            outgrown.mend(database, target);
            database.commit();
            return quicklyOrCarefully(source);
        }
    }

    private Outcome quicklyOrCarefully(Source source)
            throws SQLException, IOException, MalformedRecordException, BadRecordException {
        try {
            return attempt(source, LoadAttempt.Pace.QUICK);
        } catch (SQLException e) {
            if (!SqlFailures.isRefusedRow(e)) {
                throw e;
            }
            database.rollback();
            return attempt(source, LoadAttempt.Pace.CAREFUL);
        }
    }

    private Outcome attempt(Source source, LoadAttempt.Pace pace)
            throws SQLException, IOException, MalformedRecordException, BadRecordException {
        database.begin();
        Optional<LoadCounts> earlier = ledger.claim();
        if (earlier.isPresent()) {
            return new Outcome(earlier.get(), true);
        }
        if (pace == LoadAttempt.Pace.CAREFUL) {
            database.checkConstraints();
        }
        LoadAttempt attempt = new LoadAttempt(database, ledger, strategy, pace);
        try (RecordReader reader = source.open()) {
            RecordCursor records = new RecordCursor(reader);
            loader.load(records, attempt);
            database.checkConstraints();
            LoadCounts counts = attempt.finish(records.count());
            keeper.finish();
            return new Outcome(counts, false);
        }
    }
}
