package org.nifitpcdi.dimension;

import java.util.ArrayList;
import java.util.List;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.ValidationContext;
import org.apache.nifi.components.ValidationResult;
import org.nifitpcdi.database.FieldMatching;
import org.nifitpcdi.history.ControlFields;
import org.nifitpcdi.processor.Properties;
import org.nifitpcdi.processor.Settings;
import org.nifitpcdi.record.Names;

/** The properties of {@link PutSlowlyChangingDimension} that say what its records and columns mean. */
final class DimensionProperties {
    static final PropertyDescriptor KEY = Properties.text(
                    "Natural Key Columns",
                    "The columns that identify a member, comma-separated. Text is compared exactly, whatever the "
                            + "collation. A null key is a bad record.")
            .required(true)
            .build();

    static final PropertyDescriptor NULL_VALUES = new PropertyDescriptor.Builder()
            .name("Null Values")
            .description("What a null field means. An absent field always keeps the previous value. Unset: keep. It "
                    + "must be set for a snapshot or with an Operation Field, since those often carry whole rows.")
            .allowableValues(
                    Properties.option("keep", "The column keeps its previous value."),
                    Properties.option("overwrite", "The column becomes NULL."))
            .build();

    static final PropertyDescriptor CLEARED_FIELD = Properties.text(
                    "Cleared Columns Field",
                    "A field that lists the columns to set to NULL, as an array or comma-separated.")
            .build();

    static final PropertyDescriptor TYPE_1 = Properties.text(
                    "Type 1 Columns",
                    "Columns without history: the latest change overwrites them in all versions. Comma-separated.")
            .build();

    static final PropertyDescriptor UNTRACKED = Properties.text(
                    "Untracked Columns",
                    "Columns that are stored with a version but are never a reason for one, such as updated_at or a batch id. Comma-separated.")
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

    static final PropertyDescriptor CREATE_TABLE = Properties.flag(
            "Create Table", "Whether a missing table is created, with its indexes, from the schema of the records.");

    static final PropertyDescriptor ADD_COLUMNS = Properties.flag(
            "Add Columns", "Whether a field that has no column gets one. Earlier versions hold NULL in it.");

    private DimensionProperties() {}

    static DimensionSpec spec(Settings settings, FieldMatching matching) {
        return new DimensionSpec(
                Names.split(settings.required(KEY)),
                settings.required(Validity.FROM),
                settings.required(Validity.TO),
                settings.optional(Validity.OPEN_END),
                settings.optional(SURROGATE),
                settings.optional(CURRENT_FLAG),
                Names.split(settings.optional(TYPE_1)),
                Names.split(settings.optional(UNTRACKED)),
                settings.is(UNCHANGED, "version"),
                settings.is(ADD_COLUMNS, "true"),
                new ChangeFields(
                        ControlFields.of(settings),
                        settings.optional(CLEARED_FIELD),
                        settings.is(NULL_VALUES, "overwrite")),
                matching);
    }

    /** The settings that do not go together. */
    static List<ValidationResult> conflicts(ValidationContext context) {
        boolean snapshot =
                "snapshot".equals(context.getProperty(SnapshotPart.INPUT).getValue());
        List<ValidationResult> conflicts = new ArrayList<>();
        if ((snapshot || context.getProperty(ControlFields.OPERATION_FIELD).isSet())
                && !context.getProperty(NULL_VALUES).isSet()) {
            conflicts.add(Properties.invalid(
                    NULL_VALUES.getName(),
                    "it must be set: overwrite if the records are whole rows, keep if they hold only what changed"));
        }
        for (PropertyDescriptor property : List.of(ControlFields.SEQUENCE_FIELD, ControlFields.OPERATION_FIELD)) {
            if (snapshot && context.getProperty(property).isSet()) {
                conflicts.add(Properties.invalid(property.getName(), "a snapshot has no use for it"));
            }
        }
        return conflicts;
    }
}
