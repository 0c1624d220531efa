package org.nifitpcdi.database;

import java.util.List;
import java.util.Optional;
import org.nifitpcdi.record.Names;

/**
 * A table as the database has it.
 *
 * @param id follows the table through a rename, and differs for a table that is created again under the same name
 */
public record Table(long id, String schema, String name, List<Column> columns, List<Index> indexes) {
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
        return indexes.stream()
                .anyMatch(index -> wanted.stream()
                        .anyMatch(column -> column.name().equals(index.columns().getFirst())));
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
