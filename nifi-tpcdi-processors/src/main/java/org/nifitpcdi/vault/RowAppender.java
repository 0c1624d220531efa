package org.nifitpcdi.vault;

import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.BulkInsert;
import org.nifitpcdi.database.Column;
import org.nifitpcdi.database.Dialect;
import org.nifitpcdi.database.Kind;
import org.nifitpcdi.database.SetupException;
import org.nifitpcdi.database.Values;
import org.nifitpcdi.record.InvalidValueException;

/** Inserts rows into one table, with the stamps of this load. */
final class RowAppender {
    private final VaultTable table;
    private final BulkInsert insert;
    private final @Nullable Object[] row;
    private final List<Object> flags;
    private final LocalDateTime now;
    private final Object source;

    RowAppender(Dialect database, VaultTable table, String recordSource, Instant loadTime, ZoneId zone) {
        this.table = table;
        List<Column> columns = table.written();
        insert = database.insert(table.table, columns);
        row = new Object[columns.size()];
        flags = table.flag == null ? List.of() : List.of(Values.flag(table.flag, false), Values.flag(table.flag, true));
        boolean zoned = table.loadDate.column().type().kind() == Kind.INSTANT;
        now = table.loadDate.unit(LocalDateTime.ofInstant(loadTime, zoned ? ZoneOffset.UTC : zone));
        try {
            source = table.recordSource.type().converter(zone).convert(recordSource);
        } catch (InvalidValueException e) {
            throw new SetupException("Record Source does not fit table [" + table.table + "]: " + e.reason());
        }
    }

    /** This load's date, or else the first that is later than that of a key's last row. */
    LocalDateTime loadDateAfter(LocalDateTime last) {
        return last.isBefore(now) ? now : table.loadDate.next(last);
    }

    /** Adds a row of a hub or a link. */
    void add(Observation seen) throws SQLException {
        add(seen.key, Objects.requireNonNull(seen.values), true, seen.moment, now);
    }

    /** Adds a row. The flag and the moment count where the table has columns for them. */
    void add(@Nullable Object[] key, @Nullable Object[] values, boolean active, Moment moment, LocalDateTime loadDate)
            throws SQLException {
        System.arraycopy(key, 0, row, 0, key.length);
        System.arraycopy(values, 0, row, key.length, values.length);
        int at = key.length + values.length;
        if (table.flag != null) {
            row[at++] = flags.get(active ? 1 : 0);
        }
        row[at++] = table.loadDate.stored(loadDate);
        row[at++] = source;
        if (table.effectiveTime != null) {
            row[at++] = table.effectiveTime.stored(moment.time());
        }
        if (table.sequence != null) {
            boolean decimal = table.sequence.type().kind() == Kind.DECIMAL;
            row[at] = decimal ? moment.sequence() : (Object) moment.sequence().longValueExact();
        }
        insert.add(row);
    }
}
