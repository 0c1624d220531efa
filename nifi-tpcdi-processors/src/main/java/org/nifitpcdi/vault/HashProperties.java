package org.nifitpcdi.vault;

import static org.nifitpcdi.processor.Properties.option;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.Validator;
import org.apache.nifi.processor.util.StandardValidators;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.processor.Properties;
import org.nifitpcdi.vault.hash.Algorithm;
import org.nifitpcdi.vault.hash.Recipe;
import org.nifitpcdi.vault.hash.Scheme;
import org.nifitpcdi.vault.hash.Scheme.Setting;

/** The properties of {@link HashDataVaultRecord}. */
final class HashProperties {
    static final PropertyDescriptor WRITER = Properties.writer(
                    "Writes the records with their hashes, and the rejected ones.")
            .build();

    static final PropertyDescriptor RECIPE = Properties.choice(
            "Recipe",
            "How values become the text that is hashed. A vault keeps its recipe for life.",
            option(Recipe.CANONICAL.id(), "For a new vault: keys are trimmed and upper-cased, payloads are exact."),
            option(Recipe.AUTOMATE_DV.id(), "Continues a vault that AutomateDV 0.11 filled on PostgreSQL."),
            option(Recipe.DATAVAULT4DBT_2.id(), "Continues a vault that datavault4dbt 2.0 filled on PostgreSQL."),
            option(Recipe.DATAVAULT4DBT_1.id(), "Continues a vault that datavault4dbt 1.18 filled on PostgreSQL."),
            option(
                    Recipe.ORACLE.id(),
                    "Continues a vault filled by Oracle's STANDARD_HASH over concatenated columns."));

    static final PropertyDescriptor ALGORITHM = new PropertyDescriptor.Builder()
            .name("Algorithm")
            .description("Unset: SHA-256 for canonical, MD5 for the dbt packages and SHA-1 for Oracle.")
            .allowableValues(
                    Arrays.stream(Algorithm.values()).map(Algorithm::id).toArray(String[]::new))
            .build();

    static final PropertyDescriptor OUTPUT_FORMAT = Properties.choice(
            "Output Format",
            "The type of the hash fields.",
            option("hex", "Text of lower-case hex digits."),
            option("upper-case hex", "For a vault that stores its hashes so, as one copied from Oracle may."),
            option("bytes", "Binary, for a writer that has such a type."));

    static final PropertyDescriptor OPTIONAL_FIELDS = Properties.text(
                    "Optional Fields",
                    "Inputs that count as null if the reader's schema lacks them, comma-separated. Any other missing "
                            + "input fails the FlowFile, unless its records have only keys, as deletes do.")
            .build();

    static final PropertyDescriptor ZONE = new PropertyDescriptor.Builder()
            .fromPropertyDescriptor(Properties.ZONE)
            .description("The zone in which a ::type converts between times with and without an offset, and that of "
                    + "the connection through which a dbt package hashed timestamptz columns. An id such as "
                    + "Europe/Oslo.")
            .build();

    private static final List<PropertyDescriptor> SETTINGS = List.of(
            setting(Setting.DELIMITER, "The text between values. Unset: || for the dbt packages, and | for Oracle.")
                    .addValidator(Validator.VALID)
                    .build(),
            setting(Setting.NULL_PLACEHOLDER, "The text that a dbt package puts for a null. Unset: ^^.")
                    .addValidator(Validator.VALID)
                    .build(),
            setting(
                            Setting.UPPER_CASE,
                            "What a dbt package upper-cases. Unset: both for AutomateDV, keys for datavault4dbt 2.0, "
                                    + "and hashdiffs for 1.18.")
                    .allowableValues("both", "keys", "hashdiffs", "none")
                    .build(),
            setting(Setting.DATABASE_LOCALE, "How the PostgreSQL database of a dbt package upper-cases. Unset: libc.")
                    .allowableValues(
                            option("libc", "A UTF-8 locale of the C library: é becomes É, and ß stays."),
                            option("icu", "An ICU locale: é becomes É, and ß becomes SS."),
                            option("c", "The C or POSIX locale: only a to z change."))
                    .build(),
            setting(Setting.CHARACTER_SET, "That of the Oracle database, such as windows-1252. Unset: UTF-8.")
                    .addValidator(StandardValidators.CHARACTER_SET_VALIDATOR)
                    .build());

    static final List<PropertyDescriptor> ALL = Stream.of(
                    List.of(Properties.READER, WRITER, RECIPE, ALGORITHM, OUTPUT_FORMAT),
                    List.of(OPTIONAL_FIELDS, Properties.BAD_RECORDS, ZONE),
                    SETTINGS)
            .flatMap(List::stream)
            .toList();

    private HashProperties() {}

    /** The scheme that the given values of the properties describe. */
    static Scheme scheme(Function<PropertyDescriptor, @Nullable String> values) {
        Recipe recipe = Recipe.of(Objects.requireNonNull(values.apply(RECIPE)));
        String algorithm = values.apply(ALGORITHM);
        Map<Setting, String> settings = new EnumMap<>(Setting.class);
        for (Setting setting : Setting.values()) {
            String value = values.apply(setting(setting, "").build());
            if (value != null) {
                settings.put(setting, value);
            }
        }
        return new Scheme(recipe, algorithm == null ? recipe.algorithm() : Algorithm.of(algorithm), settings);
    }

    private static PropertyDescriptor.Builder setting(Setting setting, String description) {
        return new PropertyDescriptor.Builder()
                .name(setting.property())
                .description("Only for an existing vault. " + description);
    }
}
