package org.nifitpcdi.vault;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Column;
import org.nifitpcdi.database.Dialect;
import org.nifitpcdi.database.SetupException;
import org.nifitpcdi.database.Values;
import org.nifitpcdi.record.Texts;
import org.nifitpcdi.spill.KeyBatches;

/** Adds the keys that a hub or a link does not have yet. */
final class KeyWriter implements TableWriter {
    private final Dialect database;
    private final VaultTable table;
    private final RowAppender rows;
    private final Tally tally;
    private final List<Column> key;
    private final boolean empty;

    KeyWriter(Dialect database, VaultTable table, RowAppender rows, Tally tally) throws SQLException {
        this.database = database;
        this.table = table;
        this.rows = rows;
        this.tally = tally;
        key = VaultTable.columns(table.key);
        empty = database.isEmpty(table.table);
    }

    @Override
    public void write(List<KeyBatches.Group<Observation>> keys) throws SQLException {
        Set<String> stored = new HashSet<>();
        List<@Nullable Object[]> wanted = keys.stream()
                .filter(group -> !empty || group.continued())
                .<@Nullable Object[]>map(group -> group.items().getFirst().key)
                .toList();
        if (!wanted.isEmpty()) {
            database.select(table.table, key, null, wanted, key, row -> {
                stored.add(Values.keyText(row, row.length));
                return true;
            });
        }
        List<Observation> fresh = keys.stream()
                .filter(group -> !stored.contains(group.key()))
                .map(group -> group.items().getFirst())
                .toList();
        if (table.kind() == TableKind.HUB) {
            refuseOtherHashes(fresh);
        }
        for (Observation seen : fresh) {
            rows.add(seen);
            tally.loaded(seen.position);
        }
    }

    /** A business key with a null part cannot be searched for. A wrong recipe shows on the other keys. */
    private void refuseOtherHashes(List<Observation> fresh) throws SQLException {
        List<Column> business = VaultTable.columns(table.values);
        Map<String, Observation> byBusinessKey = new HashMap<>();
        List<@Nullable Object[]> wanted = new ArrayList<>();
        for (Observation seen : fresh) {
            @Nullable Object[] parts = Objects.requireNonNull(seen.values);
            if (!Arrays.asList(parts).contains(null)) {
                Observation other = byBusinessKey.put(Values.keyText(parts, parts.length), seen);
                if (other != null) {
                    throw clash(seen, other.key[0], other.position.toString());
                }
                wanted.add(parts);
            }
        }
        if (!empty && !wanted.isEmpty()) {
            List<Column> columns =
                    Stream.concat(business.stream(), key.stream()).toList();
            List<@Nullable Object[]> found = new ArrayList<>();
            database.select(table.table, business, null, wanted, columns, row -> {
                Object hash = row[business.size()];
                return Hashes.isGhost(hash, '0') || Hashes.isGhost(hash, 'f') || !found.add(row);
            });
            if (!found.isEmpty()) {
                Observation seen = byBusinessKey.get(Values.keyText(found.getFirst(), business.size()));
                throw clash(
                        Objects.requireNonNull(seen), found.getFirst()[business.size()], "Table [" + table.table + "]");
            }
        }
    }

    private SetupException clash(Observation seen, @Nullable Object otherHash, String where) {
        String business = Values.keyText(Objects.requireNonNull(seen.values), table.values.size());
        return new SetupException(seen.position + ": business key [" + Texts.shorten(business) + "] has hash ["
                + Values.keyText(seen.key, 1) + "]. " + where + " has it under ["
                + Values.keyText(new Object[] {otherHash}, 1)
                + "]. Use the Recipe, Algorithm and Output Format that filled the vault");
    }
}
