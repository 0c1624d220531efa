package org.nifitpcdi.dimension;

import java.sql.SQLException;
import java.util.List;
import org.apache.nifi.annotation.behavior.InputRequirement;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.documentation.SeeAlso;
import org.apache.nifi.annotation.documentation.Tags;
import org.apache.nifi.annotation.documentation.UseCase;
import org.apache.nifi.components.PropertyDescriptor;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Column;
import org.nifitpcdi.database.Dialect;
import org.nifitpcdi.database.FieldMatching;
import org.nifitpcdi.database.Loader;
import org.nifitpcdi.database.Table;
import org.nifitpcdi.processor.LoadProcessor;
import org.nifitpcdi.processor.Properties;
import org.nifitpcdi.processor.Settings;
import org.nifitpcdi.record.Names;

/** Reads the properties of a type 2 load; {@link DimensionLoader} does the work. */
@InputRequirement(InputRequirement.Requirement.INPUT_REQUIRED)
@Tags({"database", "sql", "jdbc", "record", "put", "dimension", "scd", "history", "warehouse", "postgresql"})
@CapabilityDescription("""
        Applies change records to a type 2 dimension in PostgreSQL. A change may carry only the columns that changed: \
        the others keep their values. Changes may come in any order and any number per key, and a late one is spliced \
        into the history.""")
@SeeAlso(LookupDimension.class)
@UseCase(
        description = "Keep the history of customers from a feed of partial updates",
        keywords = {"scd2", "cdc", "partial update"},
        configuration = """
                Set "Table Name" to the dimension, and "Natural Key Columns" to `customer_id`.
                Set "Effective Time Field" to the field that says when each change took effect.
                If a change can empty a column, name the field that lists such columns in "Cleared Columns Field".""")
public final class PutSlowlyChangingDimension extends LoadProcessor {
    static final PropertyDescriptor KEY = Properties.text(
                    "Natural Key Columns",
                    "The columns that identify a member, comma-separated. A null key is a bad record.")
            .required(true)
            .build();

    static final PropertyDescriptor TIME_FIELD = Properties.text(
                    "Effective Time Field",
                    "The field that says when a change took effect. Unset: the time of the load.")
            .build();

    static final PropertyDescriptor SEQUENCE_FIELD = Properties.text(
                    "Sequence Field",
                    "A numeric field that orders the changes of one key at one time. Unset: their order of arrival.")
            .build();

    static final PropertyDescriptor NULL_VALUES = Properties.choice(
            "Null Values",
            "What a null field means. An absent field always keeps the previous value.",
            Properties.option("keep", "The column keeps its previous value."),
            Properties.option("overwrite", "The column becomes NULL."));

    static final PropertyDescriptor CLEARED_FIELD = Properties.text(
                    "Cleared Columns Field",
                    "A field that lists the columns to set to NULL, as an array or comma-separated.")
            .build();

    static final PropertyDescriptor UNTRACKED = Properties.text(
                    "Untracked Columns",
                    "Columns that are stored with a version but are never a reason for one, such as a batch id. Comma-separated.")
            .build();

    static final PropertyDescriptor UNCHANGED = Properties.choice(
            "Unchanged Records",
            "What a change does that alters no tracked column.",
            Properties.option("skip", "It makes no version."),
            Properties.option("version", "It makes a version all the same."));

    static final PropertyDescriptor SURROGATE = Properties.text(
                    "Surrogate Key Column",
                    "The column that identifies a version. An identity or a default supplies its own keys; any other "
                            + "column is numbered on from its highest value.")
            .build();

    static final PropertyDescriptor CURRENT_FLAG = Properties.text(
                    "Current Flag Column",
                    "A column that marks the open version: true or false, 1 or 0, or Y or N, by its type.")
            .build();

    public PutSlowlyChangingDimension() {
        super(List.of(
                KEY,
                TIME_FIELD,
                SEQUENCE_FIELD,
                NULL_VALUES,
                CLEARED_FIELD,
                UNTRACKED,
                UNCHANGED,
                SURROGATE,
                Validity.FROM,
                Validity.TO,
                CURRENT_FLAG,
                Validity.OPEN_END));
    }

    @Override
    protected Loader loader(Settings settings, Dialect database, Table table, FieldMatching matching)
            throws SQLException {
        Validity validity = new Validity(
                table.column(settings.required(Validity.FROM)),
                table.column(settings.required(Validity.TO)),
                settings.optional(Validity.OPEN_END),
                settings.zone());
        DimensionLayout layout = DimensionLayout.of(
                table,
                table.columns(Names.split(settings.required(KEY))),
                validity,
                column(table, settings.optional(SURROGATE)),
                column(table, settings.optional(CURRENT_FLAG)));
        ChangeReader.Fields fields = new ChangeReader.Fields(
                settings.optional(TIME_FIELD),
                settings.optional(SEQUENCE_FIELD),
                settings.optional(CLEARED_FIELD),
                settings.is(NULL_VALUES, "overwrite"));
        DimensionLoader.Versioning versioning = new DimensionLoader.Versioning(
                table.columns(Names.split(settings.optional(UNTRACKED))), settings.is(UNCHANGED, "version"));
        return new DimensionLoader(database, layout, matching, fields, versioning);
    }

    private static @Nullable Column column(Table table, @Nullable String name) {
        return name == null ? null : table.column(name);
    }
}
