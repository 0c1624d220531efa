package org.nifitpcdi.database;

import java.io.IOException;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.nifi.serialization.MalformedRecordException;
import org.nifitpcdi.record.BadRecordException;

/**
 * Loads that share a transaction, and so the cost of their bookkeeping and their commit. They are applied in order.
 *
 * <p>Several succeed together only if none is a replay and the database refuses no row. Otherwise the group fails, and
 * its caller tries smaller ones: a load on its own deals with all of that.
 */
public final class LoadGroup {
    private final Dialect database;
    private final Instant now;
    private final List<Load> loads = new ArrayList<>();
    private final Map<Table, Target> targets = new TreeMap<>(Table.LOCK_ORDER);

    /** A table's bookkeeping, and the ledgers of its loads by their place in the group. */
    private record Target(BookkeepingKeeper keeper, Map<String, Bookkeeping> notes, Map<Integer, LoadLedger> ledgers) {}

    /** Takes a transaction that has begun. */
    public LoadGroup(Dialect database) throws SQLException {
        this.database = database;
        now = database.now();
    }

    public Load add(
            List<Table> tables, Loader loader, LoadLedger.Key key, Load.BadRecords strategy, Load.Source source) {
        NavigableMap<Table, LoadLedger> ledgers = new TreeMap<>(Table.LOCK_ORDER);
        tables.forEach(table -> ledgers.put(table, new LoadLedger(database, table, key, now)));
        ledgers.forEach((table, ledger) -> {
            Target target = targets.computeIfAbsent(
                    table,
                    first -> new Target(
                            new BookkeepingKeeper(database, first), new LinkedHashMap<>(), new LinkedHashMap<>()));
            Stream.concat(LoadLedger.TABLES.stream(), loader.bookkeeping(table).stream())
                    .forEach(notes -> target.notes.put(notes.name(), notes));
            target.ledgers.put(loads.size(), ledger);
        });
        loads.add(new Load(database, ledgers, loader, strategy, source));
        return loads.getLast();
    }

    /**
     * Prepares the bookkeeping and commits that, so that the loads hold none of its locks. Then runs them in a new
     * transaction, which the caller commits.
     */
    public List<Load.Outcome> run() throws SQLException, IOException, MalformedRecordException, BadRecordException {
        for (Map.Entry<Table, Target> target : targets.entrySet()) {
            List<Bookkeeping> notes = List.copyOf(target.getValue().notes.values());
            target.getValue().keeper.prepare(notes);
            LoadLedger.expire(database, target.getKey(), notes, now);
        }
        database.commit();
        List<Load.Outcome> outcomes =
                loads.size() == 1 ? List.of(loads.getFirst().runAlone()) : together();
        if (!outcomes.getFirst().replayed()) {
            for (Target target : targets.values()) {
                target.keeper.finish();
            }
        }
        return outcomes;
    }

    private List<Load.Outcome> together()
            throws SQLException, IOException, MalformedRecordException, BadRecordException {
        database.begin();
        for (Target target : targets.values()) {
            LoadLedger.claimNew(List.copyOf(target.ledgers.values()));
        }
        if (targets.size() > 1) {
            // The loads would take these locks in their order of arrival, and could deadlock with another group.
            for (Table table : targets.keySet()) {
                database.lockForLoad(table);
            }
        }
        List<LoadCounts> counts = new ArrayList<>();
        for (Load load : loads) {
            counts.add(load.runOnce());
        }
        database.checkConstraints();
        for (Target target : targets.values()) {
            LoadLedger.complete(
                    List.copyOf(target.ledgers.values()),
                    target.ledgers.keySet().stream().map(counts::get).toList());
        }
        return counts.stream().map(each -> new Load.Outcome(each, false)).toList();
    }
}
