package org.nifitpcdi.vault;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Column;
import org.nifitpcdi.database.ColumnType;
import org.nifitpcdi.database.Ddl;
import org.nifitpcdi.database.Kind;
import org.nifitpcdi.database.SetupException;
import org.nifitpcdi.database.Table;
import org.nifitpcdi.history.TimeColumn;

/** A table of the vault, with its columns by their roles. */
final class VaultTable {
    private static final Set<Kind> SEQUENCES = Set.of(Kind.SMALLINT, Kind.INTEGER, Kind.BIGINT, Kind.DECIMAL);

    final TableSpec spec;
    final Table table;

    /** What groups the rows: the hash key, or an effectivity satellite's driving key. */
    final List<Slot> key;

    /** The other columns that fields fill. A status satellite's one value is its flag, which no field fills. */
    final List<Slot> values;

    /** How many of the first values tell one state from another. */
    final int identity;

    final @Nullable Column flag;
    final TimeColumn loadDate;
    final Column recordSource;
    final @Nullable TimeColumn effectiveTime;
    final @Nullable Column sequence;

    /** A column, and the field that fills it. */
    record Slot(Clause clause, String field, Column column) {
        ColumnType.Converter converter(ZoneId zone) {
            return clause.holdsHashes()
                    ? Hashes.converter(column.type())
                    : column.type().converter(zone);
        }
    }

    VaultTable(TableSpec spec, Table table, VaultSpec vault) {
        this.spec = spec;
        this.table = table;
        String flagName = spec.flag();
        Column flagColumn = flagName == null ? null : table.column(flagName);
        boolean status = spec.kind() == TableKind.STATUS;
        key = slots(List.of(spec.keyClause()));
        values = status && flagColumn != null
                ? List.of(new Slot(Clause.FLAG, "", flagColumn))
                : slots(spec.valueClauses());
        identity = (int)
                values.stream().filter(slot -> slot.clause != Clause.PAYLOAD).count();
        flag = status ? null : flagColumn;
        VaultSpec.Columns names = vault.columns();
        boolean satellite = spec.kind().isSatellite();
        loadDate = timeColumn(names.loadDate());
        recordSource = table.column(names.recordSource());
        effectiveTime = satellite && vault.control().time() != null ? timeColumn(names.effectiveTime()) : null;
        sequence = satellite && vault.control().sequence() != null ? table.column(names.sequence()) : null;
        check();
    }

    TableKind kind() {
        return spec.kind();
    }

    /** Whether two observations of a key must be written together. A set's second part could replace the first. */
    boolean areOneSet(Observation one, Observation other) {
        return kind() == TableKind.MULTI_ACTIVE && one.moment.compareTo(other.moment) == 0;
    }

    static List<Column> columns(List<Slot> slots) {
        return slots.stream().map(Slot::column).toList();
    }

    /** The columns that the loader fills by itself, in the order in which they end a row. */
    List<Column> stamps() {
        return Stream.of(
                        Stream.ofNullable(flag),
                        Stream.of(loadDate.column(), recordSource),
                        Stream.ofNullable(effectiveTime).map(TimeColumn::column),
                        Stream.ofNullable(sequence))
                .flatMap(columns -> columns)
                .toList();
    }

    /** All that is written: the key, the values and the stamps. */
    List<Column> written() {
        return Stream.of(columns(key), columns(values), stamps())
                .flatMap(List::stream)
                .toList();
    }

    /** What is amiss with the table, but does not stop a load. */
    Stream<String> warnings(Ddl ddl) {
        List<Column> suggested = new ArrayList<>(columns(key));
        if (kind().isSatellite()) {
            suggested.add(loadDate.column());
        }
        Optional<String> business = kind() == TableKind.HUB
                ? ddl.missingIndex(table, "business key", columns(values), columns(values))
                : Optional.empty();
        return Stream.concat(
                ddl.missingIndex(table, spec.keyClause().toString(), columns(key), suggested).stream(),
                business.stream());
    }

    private void check() {
        if (kind().isSatellite() && loadDate.column().type().kind() == Kind.DATE) {
            throw problem(loadDate.column(), "orders the rows of one day, so it must be a timestamp");
        }
        if (sequence != null && !SEQUENCES.contains(sequence.type().kind())) {
            throw problem(sequence, "must be an integer or a decimal");
        }
        Set<Column> seen = new HashSet<>();
        for (Column column : written()) {
            if (!seen.add(column)) {
                throw problem(
                        column,
                        stamps().contains(column)
                                ? "is filled by the loader, so no clause may name it"
                                : "is named twice");
            }
        }
        for (Column column : table.columns()) {
            if (!column.nullable() && column.fill() == Column.Fill.NONE && !seen.contains(column)) {
                throw problem(column, "needs a value, and gets none: name it in a clause, or give it a default");
            }
        }
    }

    private List<Slot> slots(List<Clause> clauses) {
        return clauses.stream()
                .flatMap(clause -> spec.get(clause).stream()
                        .map(pair -> new Slot(clause, pair.left(), table.column(pair.right()))))
                .toList();
    }

    private TimeColumn timeColumn(String name) {
        Column column = table.column(name);
        if (!TimeColumn.fits(column)) {
            throw problem(column, "must be a date or a timestamp");
        }
        return new TimeColumn(column);
    }

    private SetupException problem(Column column, String rest) {
        return new SetupException("Column [" + column.name() + "] of table [" + table + "] " + rest);
    }
}
