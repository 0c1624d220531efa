package org.nifitpcdi.dimension;

import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Bookkeeping;
import org.nifitpcdi.database.BulkInsert;
import org.nifitpcdi.database.Dialect;
import org.nifitpcdi.database.Kind;
import org.nifitpcdi.database.LoadLedger;
import org.nifitpcdi.database.NewColumn;
import org.nifitpcdi.database.Values;
import org.nifitpcdi.history.Trace;

/** The versions that one load has opened, closed or altered. They are stored, so that a replay gives the same ones. */
final class VersionLedger {
    static final Bookkeeping TABLE = LoadLedger.perLoad(
            "nifi_dimension_versions_v1",
            NewColumn.of("entry_number", Kind.BIGINT),
            NewColumn.of("action", Kind.TEXT),
            NewColumn.of("natural_key", Kind.TEXT),
            NewColumn.of("surrogate_key", Kind.TEXT).with(NewColumn.Rule.NULLABLE),
            NewColumn.of("valid_from", Kind.TIMESTAMP).with(NewColumn.Rule.NULLABLE),
            NewColumn.of("valid_to", Kind.TIMESTAMP).with(NewColumn.Rule.NULLABLE),
            NewColumn.of("previous_valid_to", Kind.TIMESTAMP).with(NewColumn.Rule.NULLABLE));

    private final Dialect database;
    private final DimensionLayout layout;
    private final MergeRules rules;
    private final LoadLedger ledger;
    private long entries;

    private record Place(String key, LocalDateTime from) {}

    VersionLedger(Dimension dimension, LoadLedger ledger) {
        this.ledger = ledger;
        database = dimension.database();
        layout = dimension.layout();
        rules = dimension.rules();
    }

    /** Notes what has happened to the keys' versions, which have been written. */
    void add(List<MergedKey> keys) throws SQLException {
        Map<Place, @Nullable Object> issued = issued(keys);
        BulkInsert insert = ledger.insert(TABLE);
        for (MergedKey key : keys) {
            for (Version version : key.versions) {
                String action = action(version);
                if (action != null) {
                    Version stored = version.stored;
                    Object surrogate =
                            stored == null ? issued.get(new Place(key.changes.text(), version.from)) : stored.surrogate;
                    insert.add(new Object[] {
                        ++entries,
                        action,
                        key.changes.text(),
                        surrogate == null ? null : Values.keyText(new Object[] {surrogate}, 1),
                        version.from.isBefore(Trace.EARLIEST) ? null : version.from,
                        version.to,
                        stored == null ? null : stored.to
                    });
                }
            }
        }
    }

    private @Nullable String action(Version version) {
        Version stored = version.stored;
        if (stored == null) {
            return "opened";
        }
        if (!Objects.equals(version.to, stored.to)) {
            return stored.to == null ? "closed" : "moved";
        }
        return rules.tracked().stream().anyMatch(i -> !Values.same(version.values[i], stored.values[i]))
                ? "corrected"
                : null;
    }

    /** The surrogate keys of the new versions, which the database may have chosen. */
    private Map<Place, @Nullable Object> issued(List<MergedKey> keys) throws SQLException {
        Map<Place, @Nullable Object> issued = new HashMap<>();
        if (layout.surrogate() != null) {
            VersionReader reader = layout.reader(List.of());
            List<@Nullable Object[]> wanted = new ArrayList<>();
            keys.stream()
                    .filter(key -> key.versions.stream().anyMatch(version -> version.stored == null))
                    .forEach(key -> wanted.add(reader.bounded(key.changes.key(), key.history.start())));
            reader.read(database, wanted, (key, version) -> {
                issued.put(new Place(key, version.from), version.surrogate);
                return true;
            });
        }
        return issued;
    }
}
