package org.nifitpcdi.database;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.nifitpcdi.record.Names;

/**
 * A table as the database has it.
 *
 * @param id on PostgreSQL it follows the table through a rename, and differs for a table that is created again; on
 *     MySQL it is a hash of the name
 */
public record Table(long id, String schema, String name, List<Column> columns, List<Index> indexes) {
    /** All loads take their locks in this order. */
    public static final Comparator<Table> LOCK_ORDER =
            Comparator.comparingLong(Table::id).thenComparing(Table::schema);

    /** The column that a user means by {@code wanted}, if there is one. */
    public Optional<Column> find(String wanted) {
        int index = Names.indexOf(columns.stream().map(Column::name).toList(), wanted);
        return index < 0 ? Optional.empty() : Optional.of(supported(columns.get(index)));
    }

    /** The column that a user means by {@code wanted}. */
    public Column column(String wanted) {
        return find(wanted)
                .orElseThrow(() -> new SetupException("Table [" + this + "] has no column [" + wanted + "]"));
    }

    /** The columns that a user means by these names. */
    public List<Column> columns(List<String> wanted) {
        return wanted.stream().map(this::column).toList();
    }

    /** Whether an index starts with one of the columns. */
    public boolean isIndexed(List<Column> wanted) {
        return bestIndex(wanted).isPresent();
    }

    /** Whether a unique index allows only one row for each value of the key. */
    public boolean isUnique(List<Column> key) {
        return indexes.stream().anyMatch(index -> index.identifies(key));
    }

    /** The index that narrows a search by the key the most. */
    Optional<Index> bestIndex(List<Column> key) {
        return indexes.stream()
                .filter(index -> index.prefixIn(key) > 0)
                .max(Comparator.comparing((Index index) -> index.identifies(key))
                        .thenComparingInt(index -> index.prefixIn(key))
                        .thenComparing(Index::role, Comparator.reverseOrder()));
    }

    /** The columns of the primary key; none if there is no such key. */
    public List<Column> primaryKey() {
        return indexes.stream()
                .filter(index -> index.role() == Index.Role.PRIMARY_KEY)
                .flatMap(index -> index.columns().stream().map(this::column))
                .toList();
    }

    /** Gives the column back, or refuses its type by name. */
    public Column supported(Column column) {
        if (column.type().kind() == Kind.UNSUPPORTED) {
            throw new SetupException("Column [" + column.name() + "] of table [" + this + "] has type ["
                    + column.type().sqlName() + "], which is not supported");
        }
        return column;
    }

    @Override
    public String toString() {
        return schema + "." + name;
    }
}
