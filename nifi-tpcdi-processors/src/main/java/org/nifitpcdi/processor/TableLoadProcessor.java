package org.nifitpcdi.processor;

import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.nifi.components.PropertyDescriptor;
import org.nifitpcdi.database.Dialect;
import org.nifitpcdi.database.FieldMatching;
import org.nifitpcdi.database.Loader;
import org.nifitpcdi.database.Table;
import org.nifitpcdi.record.Names;

/** A loader of one table, whose columns the fields find by name. */
public abstract class TableLoadProcessor extends LoadProcessor {
    public static final PropertyDescriptor TABLE = Properties.text(
                    "Table Name", "The table, without quotes. Case matters only where two tables differ by it.")
            .required(true)
            .build();

    public static final PropertyDescriptor FIELD_MAPPING = Properties.text(
                    "Field Mapping",
                    "Fields whose column has another name, as field=column, comma-separated. All other fields match "
                            + "the column of their name, whatever its case.")
            .build();

    protected TableLoadProcessor(List<PropertyDescriptor> own) {
        super(Stream.of(List.of(TABLE), own, List.of(FIELD_MAPPING))
                .flatMap(List::stream)
                .toList());
    }

    /** The loader that the settings describe. */
    protected abstract Loader loader(Settings settings, Dialect database, Table table, FieldMatching matching)
            throws SQLException;

    @Override
    protected final Loader loader(Settings settings, Dialect database, List<Table> tables, FieldMatching matching)
            throws SQLException {
        return loader(settings, database, tables.getFirst(), matching);
    }

    @Override
    protected final List<String> tableNames(Settings settings) {
        return List.of(settings.required(TABLE));
    }

    @Override
    protected final List<Names.Pair> renames(Settings settings) {
        return Names.pairs(settings.optional(FIELD_MAPPING));
    }
}
