package org.nifitpcdi.dimension;

import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.BookkeepingKeeper;
import org.nifitpcdi.database.Column;
import org.nifitpcdi.database.Dialect;
import org.nifitpcdi.database.SetupException;
import org.nifitpcdi.database.SqlFailures;
import org.nifitpcdi.database.Table;
import org.nifitpcdi.history.ChangeLog;
import org.nifitpcdi.history.KeyPrefixes;
import org.nifitpcdi.history.Trace;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.Names;

/**
 * Inserts the versions that stand in for keys of which facts have come first. Each starts at a fixed early time, and
 * has a mark in the change log that lets the key's first real change complete it.
 */
final class InferredMembers {
    private final Dialect database;
    private final DimensionLayout layout;
    private final LocalDateTime start;
    private final @Nullable Object[] values;
    private final BookkeepingKeeper keeper;
    private final String name;

    /** A key that needs such a version, until its first version starts if it has one. */
    static final class Member {
        private final @Nullable Object[] key;
        private final @Nullable LocalDateTime until;

        Member(@Nullable Object[] key, @Nullable LocalDateTime until) {
            this.key = key;
            this.until = until;
        }
    }

    InferredMembers(
            Dialect database,
            LookupSpec spec,
            Table table,
            List<Column> key,
            Validity validity,
            String earliest,
            ZoneId zone) {
        this.database = database;
        name = spec.name();
        String flag = spec.currentFlag();
        layout = DimensionLayout.of(
                table, key, validity, surrogate(spec, table, key), flag == null ? null : table.column(flag));
        keeper = new BookkeepingKeeper(database, table);
        values = layout.blank().toArray();
        try {
            start = validity.time(validity.from().type().converter(zone).convert(earliest));
        } catch (InvalidValueException e) {
            throw new SetupException("Inferred Valid From: " + e.reason());
        }
        for (Names.Pair pair : spec.inferredValues()) {
            Column column = table.column(pair.left());
            try {
                values[layout.payloadIndex(column)] =
                        column.type().converter(zone).convert(pair.right());
            } catch (InvalidValueException e) {
                throw new SetupException("Property [" + name + ".inferred]: " + e.reason());
            }
        }
    }

    Table table() {
        return layout.table();
    }

    LocalDateTime start() {
        return start;
    }

    /** Comes before the lookups, in a transaction of its own. */
    void prepare() throws SQLException {
        keeper.prepare(ChangeLog.TABLES);
    }

    /** Inserts members, given by the text of their keys. The dimension must be locked. */
    void insert(Map<String, Member> members) throws SQLException {
        ChangeLog log = new ChangeLog(database, table(), layout.payload(), database.now());
        VersionWriter writer = new VersionWriter(database, layout);
        Map<String, ChangeLog.Edit> edits = new LinkedHashMap<>();
        Map<String, LocalDateTime> since = new LinkedHashMap<>();
        members.forEach((key, member) -> {
            Version version = new Version(start, values, null);
            version.to = member.until;
            writer.add(member.key, version);
            Trace mark = Trace.inferred(start, Objects.requireNonNullElse(member.until, Trace.NEVER));
            String logged = KeyPrefixes.logged(key);
            since.put(logged, mark.time());
            edits.put(logged, new ChangeLog.Edit(logged, new ArrayList<>(), List.of(mark)));
        });
        log.read(since, (key, trace, loadedAt) -> {
            if (trace.type() == Trace.Type.INFERRED) {
                Objects.requireNonNull(edits.get(key)).dropped().add(trace);
            }
            return true;
        });
        try {
            writer.flush();
            log.write(List.copyOf(edits.values()));
            database.checkConstraints();
        } catch (SQLException e) {
            if (!SqlFailures.isRefusedRow(e)) {
                throw e;
            }
            throw new SetupException("Table [" + table() + "] refuses an inferred member: " + SqlFailures.describe(e)
                    + ". A column that must not be null needs a default, or a value in [" + name + ".inferred]");
        }
        log.extent().includeInferred(start);
        log.extent().save();
        keeper.finish();
    }

    /** Unless a property names it, a primary key of one column that is not the natural key. */
    private static @Nullable Column surrogate(LookupSpec spec, Table table, List<Column> key) {
        String named = spec.surrogate();
        if (named != null) {
            return table.column(named);
        }
        List<Column> primary = table.primaryKey();
        return primary.size() == 1 && !key.contains(primary.getFirst()) ? primary.getFirst() : null;
    }
}
