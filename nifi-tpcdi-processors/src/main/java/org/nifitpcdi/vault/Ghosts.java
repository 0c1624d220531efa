package org.nifitpcdi.vault;

import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Column;
import org.nifitpcdi.database.Dialect;
import org.nifitpcdi.database.SetupException;
import org.nifitpcdi.database.Values;
import org.nifitpcdi.record.InvalidValueException;

/** The rows for the unknown key, all zeros, and the error key, all f's, which let queries use inner joins. */
final class Ghosts {
    /** Every date type of both databases holds it. */
    static final Instant TIME = Instant.parse("1970-01-02T00:00:00Z");

    static final String SOURCE = "SYSTEM";

    private static final List<Object> FILLERS =
            List.of("?", "0", "1970-01-02", "00:00:00", new UUID(0, 0), new byte[0]);

    private Ghosts() {}

    /** Adds those that the table lacks, with hashes of so many hex digits. */
    static void add(Dialect database, VaultTable table, int digits) throws SQLException {
        RowAppender rows = new RowAppender(database, table, SOURCE, TIME, ZoneOffset.UTC);
        LocalDateTime time = LocalDateTime.ofInstant(TIME, ZoneOffset.UTC);
        List<Column> columns = VaultTable.columns(table.key);
        for (String digit : List.of("0", "f")) {
            String label = digit.equals("0") ? "(unknown)" : "(error)";
            @Nullable Object[] key = values(table, table.key, digit.repeat(digits), label);
            if (database.select(table.table, columns, null, List.<@Nullable Object[]>of(key), columns, row -> false)) {
                rows.add(
                        key,
                        values(table, table.values, digit.repeat(digits), label),
                        true,
                        new Moment(time, BigDecimal.ZERO),
                        time);
            }
        }
    }

    private static @Nullable Object[] values(VaultTable table, List<VaultTable.Slot> slots, String hash, String label) {
        @Nullable Object[] values = new Object[slots.size()];
        for (int i = 0; i < values.length; i++) {
            VaultTable.Slot slot = slots.get(i);
            if (slot.clause() == Clause.FLAG) {
                values[i] = Values.flag(slot.column(), false);
            } else if (slot.clause().holdsHashes()) {
                values[i] = firstFit(table, slot, Stream.of(hash));
            } else if (slot.clause() == Clause.BUSINESS_KEY || !slot.column().nullable()) {
                // A business key may have a unique index, so the two rows differ where they can.
                values[i] = firstFit(
                        table,
                        slot,
                        Stream.concat(Stream.of(label, hash.startsWith("0") ? "-1" : "-2"), FILLERS.stream()));
            }
        }
        return values;
    }

    private static Object firstFit(VaultTable table, VaultTable.Slot slot, Stream<Object> candidates) {
        String reason = "";
        for (Object candidate : candidates.toList()) {
            try {
                return slot.converter(ZoneOffset.UTC).convert(candidate);
            } catch (InvalidValueException e) {
                reason = e.reason();
            }
        }
        throw new SetupException("Column [" + slot.column().name() + "] of table [" + table.table
                + "] cannot hold a ghost record: " + reason);
    }
}
