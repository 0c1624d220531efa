package org.nifitpcdi.dimension;

import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.record.RecordField;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Bookkeeping;
import org.nifitpcdi.database.Column;
import org.nifitpcdi.database.Dialect;
import org.nifitpcdi.database.LoadAttempt;
import org.nifitpcdi.database.Loader;
import org.nifitpcdi.database.SetupException;
import org.nifitpcdi.database.Table;
import org.nifitpcdi.database.TableOutgrown;
import org.nifitpcdi.history.ChangeLog;
import org.nifitpcdi.history.LogPruner;
import org.nifitpcdi.history.Trace;
import org.nifitpcdi.record.BadRecordException;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.RecordCursor;

/**
 * Applies change records to a type 2 dimension. It sorts them by key and merges them batch by batch, so its cost
 * follows the changes and not the size of the dimension.
 */
final class DimensionLoader implements Loader {
    private final Dialect database;
    private final Table table;
    private final DimensionSpec spec;
    private final DimensionDdl ddl;
    private final Options options;

    /**
     * What a load does besides applying its records.
     *
     * @param part is asked only for a FlowFile, whose attributes it needs
     * @param pruneAfter the age of the change log's entries that it prunes; null for none
     */
    record Options(
            Supplier<@Nullable SnapshotPart> part,
            boolean listVersions,
            @Nullable Duration pruneAfter) {}

    DimensionLoader(Dialect database, Table table, DimensionSpec spec, Options options) {
        this.database = database;
        this.table = table;
        this.spec = spec;
        this.options = options;
        ddl = new DimensionDdl(database, spec);
    }

    @Override
    public List<Bookkeeping> bookkeeping(Table target) {
        return Stream.concat(
                        ChangeLog.TABLES.stream(),
                        options.listVersions
                                ? Stream.of(SnapshotLedger.TABLE, VersionLedger.TABLE)
                                : Stream.of(SnapshotLedger.TABLE))
                .toList();
    }

    @Override
    public void check(List<RecordField> fields) {
        ddl.requireRoles(table, fields);
        ddl.extend(table, fields);
        spec.rules(spec.layout(table));
    }

    @Override
    public Optional<String> warning() {
        ddl.requireRoles(table, List.of());
        return ddl.warning(spec.layout(table));
    }

    @Override
    public void load(RecordCursor records, LoadAttempt attempt)
            throws SQLException, IOException, MalformedRecordException, BadRecordException {
        boolean any = records.next();
        SnapshotPart part = options.part.get();
        if (!any && part == null) {
            return;
        }
        // A column that another task has added must be inherited too.
        Table current = database.lockAndDescribe(table);
        Instant now = database.now();
        Dimension dimension = open(current, any ? records.fields() : List.of(), now);
        if (options.pruneAfter != null) {
            LogPruner.prune(dimension.log(), now.minus(options.pruneAfter));
        }
        LocalDateTime loadTime = spec.fields().control().time() == null ? loadTime(dimension, now) : null;
        Snapshot snapshot = part == null ? null : new Snapshot(dimension, part, loadTime);
        BatchMerger merger = new BatchMerger(
                dimension, attempt, options.listVersions ? new VersionLedger(dimension, attempt.ledger()) : null);
        if (any) {
            ChangeReader.Stamp stamp = snapshot == null
                    ? (time, sequence, type) ->
                            Trace.of(time == null ? Objects.requireNonNull(loadTime) : time, sequence, type)
                    : (time, sequence, type) -> snapshot.trace(time, type);
            new ChangeFeed(dimension.layout(), merger, attempt, snapshot)
                    .apply(
                            records,
                            new ChangeReader(records, dimension.layout(), spec.matching(), spec.fields(), stamp));
        }
        if (snapshot != null) {
            snapshot.finish(merger, attempt, records.count());
        }
        dimension.log().extent().save();
    }

    private Dimension open(Table current, List<RecordField> fields, Instant now) throws SQLException {
        ddl.requireRoles(current, fields);
        if (!ddl.extend(current, fields).isEmpty()) {
            throw new TableOutgrown(() -> ddl.extend(database.describe(table.schema(), table.name()), fields));
        }
        DimensionLayout layout = spec.layout(current);
        for (Column time : List.of(layout.validity().from(), layout.validity().to())) {
            if (time.fill() == Column.Fill.RENEWED) {
                throw new SetupException(
                        "Column [" + time.name()
                                + "] has ON UPDATE CURRENT_TIMESTAMP, which would move the versions that a load updates: remove that");
            }
        }
        return new Dimension(
                database,
                layout,
                spec.rules(layout),
                new ChangeLog(database, current, layout.payload(), now),
                new SnapshotLedger(database, current));
    }

    private static LocalDateTime loadTime(Dimension dimension, Instant now) {
        try {
            return dimension.layout().validity().time(now);
        } catch (InvalidValueException e) {
            throw new SetupException("Open End must be in the future");
        }
    }
}
