package org.nifitpcdi.dimension;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Column;
import org.nifitpcdi.database.Dialect;
import org.nifitpcdi.database.Kind;
import org.nifitpcdi.database.SetupException;
import org.nifitpcdi.database.Table;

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
    /** By name, so that the order in which the user lists the columns is no part of a stored key. */
    static final Comparator<Column> KEY_ORDER = Comparator.comparing(Column::name);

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
                .filter(column -> column.fill() != Column.Fill.IDENTITY && column.fill() != Column.Fill.COMPUTED)
                .map(table::supported)
                .toList();
        List<Column> orderedKey = key.stream().sorted(KEY_ORDER).toList();
        return new DimensionLayout(table, orderedKey, validity, surrogate, currentFlag, payload);
    }

    /** By payload column, what a version holds when no change has supplied a value. */
    List<@Nullable Object> blank() {
        List<@Nullable Object> blank = new ArrayList<>();
        payload.forEach(column -> blank.add(column.fill() == Column.Fill.NONE ? null : Version.DEFAULT));
        return blank;
    }

    /** Reads versions with the given values. */
    VersionReader reader(List<Column> values) {
        return new VersionReader(table, key, validity, values, surrogate);
    }

    /** The highest value of a column of whole numbers. */
    OptionalLong highest(Dialect database, Column column) throws SQLException {
        String sql = "SELECT max(" + database.quote(column.name()) + ") FROM " + database.quote(table);
        return database.query(sql, List.of(Kind.BIGINT)).getFirst()[0] instanceof Long highest
                ? OptionalLong.of(highest)
                : OptionalLong.empty();
    }

    static boolean isWholeNumber(Column column) {
        return NUMBERS.contains(column.type().kind()) && column.type().kind() != Kind.DECIMAL;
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
}
