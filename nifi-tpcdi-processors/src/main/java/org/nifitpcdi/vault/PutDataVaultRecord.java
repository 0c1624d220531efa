package org.nifitpcdi.vault;

import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.nifi.annotation.behavior.DynamicProperty;
import org.apache.nifi.annotation.behavior.InputRequirement;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.documentation.SeeAlso;
import org.apache.nifi.annotation.documentation.Tags;
import org.apache.nifi.annotation.documentation.UseCase;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.ValidationContext;
import org.apache.nifi.components.ValidationResult;
import org.apache.nifi.expression.ExpressionLanguageScope;
import org.apache.nifi.serialization.record.RecordField;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Dialect;
import org.nifitpcdi.database.FieldMatching;
import org.nifitpcdi.database.Loader;
import org.nifitpcdi.database.SetupException;
import org.nifitpcdi.database.Table;
import org.nifitpcdi.history.ControlFields;
import org.nifitpcdi.history.Pruning;
import org.nifitpcdi.processor.LoadProcessor;
import org.nifitpcdi.processor.Properties;
import org.nifitpcdi.processor.Settings;

/** Reads the properties of a vault load; {@link VaultLoader} does the work. */
@InputRequirement(InputRequirement.Requirement.INPUT_REQUIRED)
@Tags({"database", "sql", "jdbc", "record", "put", "vault", "hub", "link", "satellite", "postgresql", "mysql"})
@CapabilityDescription("""
        Loads any number of Data Vault hubs, links and satellites in PostgreSQL or MySQL from one FlowFile, in one \
        transaction and with inserts only. Changes may come in any order and any number per key, and a late one takes \
        its place in time.""")
@SeeAlso(HashDataVaultRecord.class)
@DynamicProperty(
        name = "hub., link., satellite., multi-active., effectivity. or status., followed by a table's name",
        value = "Clauses such as key: customer_hk; business key: customer_id",
        expressionLanguageScope = ExpressionLanguageScope.FLOWFILE_ATTRIBUTES,
        description = "Says which fields fill the table. The additional details list the clauses of each kind.")
@UseCase(
        description = "Load customers and the history of their details",
        keywords = {"data vault", "hub", "satellite"},
        configuration = """
                Add `customer_hk` and `hashdiff` to the records with HashDataVaultRecord.
                Add a property `hub.hub_customer` with the value `key: customer_hk; business key: customer_id`.
                Add a property `satellite.sat_customer` with the value `key: customer_hk; hashdiff: hashdiff; payload: name, city`.
                Set "Record Source" to the name of the source system, and "Create Tables" to `true`.""")
public final class PutDataVaultRecord extends LoadProcessor {
    static final PropertyDescriptor RECORD_SOURCE = Properties.text(
                    "Record Source", "The name of the source, which every new row gets.")
            .required(true)
            .build();

    static final PropertyDescriptor LOAD_DATE = column(
                    "Load Date Column", "When a row was loaded, in every table.", "load_date")
            .build();

    static final PropertyDescriptor SOURCE_COLUMN = column(
                    "Record Source Column", "Where a row came from, in every table.", "record_source")
            .build();

    static final PropertyDescriptor TIME_COLUMN = column(
                    "Effective Time Column", "When a row took effect, in every satellite.", "effective_from")
            .dependsOn(ControlFields.TIME_FIELD)
            .build();

    static final PropertyDescriptor SEQUENCE_COLUMN = column(
                    "Sequence Column", "The value of the Sequence Field, in every satellite.", "change_sequence")
            .dependsOn(ControlFields.SEQUENCE_FIELD)
            .build();

    static final PropertyDescriptor CREATE_TABLES = Properties.flag(
            "Create Tables", "Whether missing tables are created, with their indexes, from the schema of the records.");

    static final PropertyDescriptor GHOSTS = Properties.flag(
            "Ghost Records",
            "Whether each table gets a row for the unknown key, all zeros, and one for the error key, all f's.");

    private final Pruning pruning = new Pruning();

    public PutDataVaultRecord() {
        super(Stream.of(
                        List.of(RECORD_SOURCE),
                        ControlFields.PROPERTIES,
                        List.of(
                                LOAD_DATE,
                                SOURCE_COLUMN,
                                TIME_COLUMN,
                                SEQUENCE_COLUMN,
                                CREATE_TABLES,
                                GHOSTS,
                                Pruning.RETENTION))
                .flatMap(List::stream)
                .toList());
    }

    @Override
    protected PropertyDescriptor getSupportedDynamicPropertyDescriptor(String name) {
        return Properties.text(name, "The fields that fill this table.")
                .dynamic(true)
                .build();
    }

    @Override
    public void onPropertyModified(PropertyDescriptor property, @Nullable String before, @Nullable String after) {
        super.onPropertyModified(property, before, after);
        if (property.equals(Pruning.RETENTION)) {
            pruning.restart();
        }
    }

    @Override
    protected Collection<ValidationResult> customValidate(ValidationContext context) {
        Map<String, String> tables = new TreeMap<>();
        context.getProperties().keySet().stream()
                .filter(PropertyDescriptor::isDynamic)
                .forEach(property -> tables.put(
                        property.getName(),
                        Objects.requireNonNullElse(context.getProperty(property).getValue(), "")));
        try {
            if (tables.values().stream().noneMatch(context::isExpressionLanguagePresent)) {
                VaultSpec.tables(tables);
            }
            return List.of();
        } catch (SetupException e) {
            return List.of(Properties.invalid("The vault", String.valueOf(e.getMessage())));
        }
    }

    @Override
    protected List<String> tableNames(Settings settings) {
        return VaultSpec.tables(settings.dynamic()).stream()
                .map(TableSpec::name)
                .toList();
    }

    @Override
    protected List<String> creation(
            Settings settings, Dialect database, String name, FieldMatching matching, List<RecordField> fields)
            throws SQLException {
        VaultSpec spec = spec(settings);
        TableSpec table = spec.tables().get(tableNames(settings).indexOf(name));
        String schema = database.schema(settings.optional(Properties.SCHEMA));
        return ifAllowed(
                settings, CREATE_TABLES, name, fields, VaultDdl.create(database.ddl(), schema, table, spec, fields));
    }

    @Override
    protected Loader loader(Settings settings, Dialect database, List<Table> tables, FieldMatching matching) {
        Map<Table, Duration> pruneAfter = new HashMap<>();
        tables.forEach(table ->
                Optional.ofNullable(pruning.due(settings, table)).ifPresent(age -> pruneAfter.put(table, age)));
        return new VaultLoader(database, spec(settings), tables, matching, pruneAfter);
    }

    private static VaultSpec spec(Settings settings) {
        return new VaultSpec(
                VaultSpec.tables(settings.dynamic()),
                new VaultSpec.Columns(
                        settings.required(LOAD_DATE),
                        settings.required(SOURCE_COLUMN),
                        settings.required(TIME_COLUMN),
                        settings.required(SEQUENCE_COLUMN)),
                ControlFields.of(settings),
                settings.required(RECORD_SOURCE),
                settings.is(GHOSTS, "true"));
    }

    private static PropertyDescriptor.Builder column(String name, String description, String usual) {
        return Properties.text(name, description).required(true).defaultValue(usual);
    }
}
