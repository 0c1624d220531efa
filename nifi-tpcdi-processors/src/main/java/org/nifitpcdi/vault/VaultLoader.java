package org.nifitpcdi.vault;

import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.record.RecordField;
import org.nifitpcdi.database.Bookkeeping;
import org.nifitpcdi.database.Dialect;
import org.nifitpcdi.database.FieldMatching;
import org.nifitpcdi.database.LoadAttempt;
import org.nifitpcdi.database.Loader;
import org.nifitpcdi.database.SetupException;
import org.nifitpcdi.database.Table;
import org.nifitpcdi.history.ChangeLog;
import org.nifitpcdi.history.LogPruner;
import org.nifitpcdi.record.BadRecordException;
import org.nifitpcdi.record.Names;
import org.nifitpcdi.record.RecordCursor;

/**
 * Loads records into the tables of a vault. It reads them once, sorts what they say about each table by key, and then
 * writes table after table, so its cost follows the records and not the size of the vault.
 */
final class VaultLoader implements Loader {
    private static final long MEMORY_BYTES = 64L << 20;

    private final Dialect database;
    private final VaultSpec spec;
    private final FieldMatching matching;
    private final List<VaultTable> tables;
    private final Map<Table, Duration> pruneAfter;

    /**
     * Takes the tables in the order of the spec's.
     *
     * @param pruneAfter for the tables whose logs are to be pruned, the age of the entries that go
     */
    VaultLoader(
            Dialect database,
            VaultSpec spec,
            List<Table> found,
            FieldMatching matching,
            Map<Table, Duration> pruneAfter) {
        this.database = database;
        this.spec = spec;
        this.matching = matching;
        this.pruneAfter = pruneAfter;
        tables = IntStream.range(0, found.size())
                .mapToObj(i -> new VaultTable(spec.tables().get(i), found.get(i), spec))
                .toList();
        for (VaultTable table : tables) {
            if (table.kind().isSatellite() && Collections.frequency(found, table.table) > 1) {
                throw new SetupException("Several properties name satellite [" + table.table
                        + "]; only hubs and links may have more than one");
            }
        }
    }

    @Override
    public List<Bookkeeping> bookkeeping(Table target) {
        return tables.stream().anyMatch(table -> table.table.equals(target) && table.effectiveTime != null)
                ? ChangeLog.TABLES
                : List.of();
    }

    @Override
    public void check(List<RecordField> fields) {
        List<String> used = Stream.concat(
                        spec.control().names().stream(),
                        tables.stream()
                                .flatMap(table -> Stream.concat(table.key.stream(), table.values.stream()))
                                .map(VaultTable.Slot::field))
                .map(Names::fold)
                .toList();
        List<String> unused = fields.stream()
                .map(RecordField::getFieldName)
                .filter(field -> !used.contains(Names.fold(field)) && !matching.mayBeDropped(field))
                .toList();
        if (!unused.isEmpty()) {
            throw new SetupException("Field " + unused
                    + " goes into no table: add it to one, or use Ignored Fields or Unmatched Fields");
        }
    }

    @Override
    public Optional<String> warning() {
        return tables.stream()
                .flatMap(table -> table.warnings(database.ddl()))
                .reduce((one, other) -> one + ". " + other);
    }

    @Override
    public void load(RecordCursor records, LoadAttempt attempt)
            throws SQLException, IOException, MalformedRecordException, BadRecordException {
        if (!records.next()) {
            return;
        }
        check(records.fields());
        try (Observations observations = new Observations(tables, MEMORY_BYTES / tables.size())) {
            long accepted = observations.read(records, spec.control(), matching, attempt);
            for (Table table : attempt.tables()) {
                database.lockForLoad(table);
            }
            Instant now = database.now();
            Tally tally = new Tally();
            for (VaultTable table : tables) {
                if (attempt.tables().contains(table.table)) {
                    ObservationSorter sorter = observations.of(table);
                    TableWriter writer = writer(table, sorter.count(), now, tally);
                    if (spec.ghosts() && observations.hashDigits(table) > 0) {
                        Ghosts.add(database, table, observations.hashDigits(table));
                    }
                    new TableFeed(table, writer, attempt, tally).apply(sorter);
                }
            }
            attempt.countUnchanged(accepted - tally.loadedCount());
        }
    }

    private TableWriter writer(VaultTable table, long observations, Instant now, Tally tally)
            throws SQLException, IOException {
        RowAppender rows = new RowAppender(database, table, spec.recordSource(), now, matching.zone());
        if (!table.kind().isSatellite()) {
            return new KeyWriter(database, table, rows, tally);
        }
        ChangeLog log = null;
        if (table.effectiveTime != null) {
            log = new ChangeLog(database, table.table, List.of(), now);
            Duration age = pruneAfter.get(table.table);
            if (age != null) {
                LogPruner.prune(log, now.minus(age));
            }
            log.expect(observations);
        }
        return new SatelliteWriter(database, table, rows, log, tally);
    }
}
