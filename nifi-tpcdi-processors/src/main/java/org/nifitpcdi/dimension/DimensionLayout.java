package org.nifitpcdi.dimension;

import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Column;
import org.nifitpcdi.database.Kind;
import org.nifitpcdi.database.SetupException;
import org.nifitpcdi.database.Table;
import org.nifitpcdi.record.InvalidValueException;

/**
 * The role of each column of a dimension.
 *
 * @param payload the columns that changes supply and that a new version inherits: all that have no other role
 */
record DimensionLayout(
        Table table,
        List<Column> key,
        Validity validity,
        @Nullable Column surrogate,
        @Nullable Column currentFlag,
        List<Column> payload) {
    private static final Set<Kind> NUMBERS = Set.of(Kind.SMALLINT, Kind.INTEGER, Kind.BIGINT, Kind.DECIMAL);

    /** Checks that the roles go together, and finds the payload. */
    static DimensionLayout of(
            Table table,
            List<Column> key,
            Validity validity,
            @Nullable Column surrogate,
            @Nullable Column currentFlag) {
        Set<Column> special = new HashSet<>();
        for (Column column : Stream.concat(
                        key.stream(), Stream.of(validity.from(), validity.to(), surrogate, currentFlag))
                .filter(Objects::nonNull)
                .toList()) {
            if (!special.add(column)) {
                throw new SetupException("Column [" + column.name() + "] is given two roles");
            }
        }
        if (key.isEmpty()) {
            throw new SetupException("Natural Key Columns names no column");
        }
        if (surrogate != null
                && surrogate.fill() == Column.Fill.NONE
                && !NUMBERS.contains(surrogate.type().kind())) {
            throw new SetupException(
                    "Surrogate key column [" + surrogate.name() + "] must be a number or have a default");
        }
        List<Column> payload = table.columns().stream()
                .filter(column -> !special.contains(column))
                .filter(column -> column.fill() == Column.Fill.NONE || column.fill() == Column.Fill.DEFAULT)
                .map(table::supported)
                .toList();
        // By name, so that the order in which the user lists the columns is no part of a stored key.
        List<Column> orderedKey =
                key.stream().sorted(Comparator.comparing(Column::name)).toList();
        return new DimensionLayout(table, orderedKey, validity, surrogate, currentFlag, payload);
    }

    /** The index of a payload column. */
    int payloadIndex(Column column) {
        int index = payload.indexOf(column);
        if (index < 0) {
            throw new SetupException("Column [" + column.name() + "] is a key, a validity column or filled by the "
                    + "database, so a change cannot set it. If a field has its name, list that in Ignored Fields");
        }
        return index;
    }

    /** The current flag's value: true or false in a boolean column, Y or N in text, and 1 or 0 in a number. */
    static Object flag(Column column, boolean current) {
        Kind kind = column.type().kind();
        String spelling = kind == Kind.TEXT || kind == Kind.PADDED_TEXT ? "NY" : "01";
        try {
            return column.type().converter(ZoneOffset.UTC).convert(String.valueOf(spelling.charAt(current ? 1 : 0)));
        } catch (InvalidValueException e) {
            throw new SetupException("Current flag column [" + column.name() + "] must be a boolean, a number or text");
        }
    }
}
