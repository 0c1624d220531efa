package org.nifitpcdi.dimension;

import java.io.IOException;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.nifi.annotation.behavior.InputRequirement;
import org.apache.nifi.annotation.behavior.ReadsAttribute;
import org.apache.nifi.annotation.behavior.WritesAttribute;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.documentation.SeeAlso;
import org.apache.nifi.annotation.documentation.Tags;
import org.apache.nifi.annotation.documentation.UseCase;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.ValidationContext;
import org.apache.nifi.components.ValidationResult;
import org.apache.nifi.processor.Relationship;
import org.apache.nifi.serialization.record.RecordField;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Dialect;
import org.nifitpcdi.database.FieldMatching;
import org.nifitpcdi.database.LoadLedger;
import org.nifitpcdi.database.Loader;
import org.nifitpcdi.database.Table;
import org.nifitpcdi.history.ControlFields;
import org.nifitpcdi.history.Pruning;
import org.nifitpcdi.processor.Job;
import org.nifitpcdi.processor.Properties;
import org.nifitpcdi.processor.Settings;
import org.nifitpcdi.processor.TableLoadProcessor;

/** Reads the properties of a type 2 load; {@link DimensionLoader} does the work. */
@InputRequirement(InputRequirement.Requirement.INPUT_REQUIRED)
@Tags({"database", "sql", "jdbc", "record", "put", "dimension", "scd", "history", "warehouse", "postgresql", "mysql"})
@CapabilityDescription("""
        Applies changes, deletes or full snapshots to a type 2 dimension in PostgreSQL or MySQL. A change may carry \
        only the columns that changed: the others keep their values. Changes may come in any order and any number per \
        key, and a late one is spliced into the history.""")
@SeeAlso(LookupDimension.class)
@ReadsAttribute(
        attribute = "fragment.identifier, fragment.index, fragment.count",
        description = "By default, which part of which snapshot the FlowFile is.")
@WritesAttribute(
        attribute = "snapshot.closed.keys",
        description = "Only on the part that completes a snapshot: the number of keys that it closed.")
@UseCase(
        description = "Keep the history of customers from a feed of partial updates",
        keywords = {"scd2", "cdc", "partial update"},
        configuration = """
                Set "Table Name" to the dimension, and "Natural Key Columns" to `customer_id`.
                Set "Effective Time Field" to the field that says when each change took effect.
                If a change can empty a column, name the field that lists such columns in "Cleared Columns Field".""")
@UseCase(
        description = "Keep the history of a table from a nightly export of all its rows",
        keywords = {"snapshot", "full load", "hard delete"},
        configuration = """
                Set "Input Type" to `snapshot`, "Snapshot Part Count" to `1` and "Null Values" to `overwrite`.
                Set "Create Table" to `true` to have the dimension made from the first export.""")
public final class PutSlowlyChangingDimension extends TableLoadProcessor {
    public static final Relationship VERSIONS = relationship(
            "versions",
            "One record for each version that a load opened, closed, moved or corrected, if there is a Versions Writer.");

    static final PropertyDescriptor VERSIONS_WRITER = Properties.writer(
                    "Writes the versions that each load opens, closes, moves or corrects. Setting it adds the versions relationship.")
            .name("Versions Writer")
            .required(false)
            .build();

    private final Pruning pruning = new Pruning();

    public PutSlowlyChangingDimension() {
        super(Stream.of(
                        List.of(DimensionProperties.KEY),
                        SnapshotPart.PROPERTIES,
                        ControlFields.PROPERTIES,
                        List.of(
                                DimensionProperties.NULL_VALUES,
                                DimensionProperties.CLEARED_FIELD,
                                DimensionProperties.TYPE_1,
                                DimensionProperties.UNTRACKED,
                                DimensionProperties.UNCHANGED,
                                DimensionProperties.SURROGATE,
                                Validity.FROM,
                                Validity.TO,
                                DimensionProperties.CURRENT_FLAG,
                                Validity.OPEN_END,
                                DimensionProperties.CREATE_TABLE,
                                DimensionProperties.ADD_COLUMNS,
                                VERSIONS_WRITER,
                                Pruning.RETENTION))
                .flatMap(List::stream)
                .toList());
    }

    @Override
    public void onPropertyModified(PropertyDescriptor property, @Nullable String before, @Nullable String after) {
        super.onPropertyModified(property, before, after);
        if (property.equals(VERSIONS_WRITER)) {
            offer(VERSIONS, after != null);
        } else if (property.equals(Pruning.RETENTION)) {
            pruning.restart();
        }
    }

    @Override
    protected Collection<ValidationResult> customValidate(ValidationContext context) {
        return DimensionProperties.conflicts(context);
    }

    @Override
    protected List<String> creation(
            Settings settings, Dialect database, String name, FieldMatching matching, List<RecordField> fields)
            throws SQLException {
        List<String> statements = new DimensionDdl(database, DimensionProperties.spec(settings, matching))
                .create(database.schema(settings.optional(Properties.SCHEMA)), name, fields);
        return ifAllowed(settings, DimensionProperties.CREATE_TABLE, name, fields, statements);
    }

    @Override
    protected Loader loader(Settings settings, Dialect database, Table table, FieldMatching matching) {
        return new DimensionLoader(
                database,
                table,
                DimensionProperties.spec(settings, matching),
                new DimensionLoader.Options(
                        () -> SnapshotPart.of(settings),
                        settings.optional(VERSIONS_WRITER) != null,
                        pruning.due(settings, table)));
    }

    @Override
    protected Map<String, String> report(
            Job job, Dialect database, Table table, FieldMatching matching, LoadLedger ledger)
            throws SQLException, IOException {
        Settings settings = job.settings();
        if (settings.optional(VERSIONS_WRITER) != null) {
            VersionRecords records = new VersionRecords(
                    DimensionProperties.spec(settings, matching).layout(table));
            Job.Output output = job.output(VERSIONS, VERSIONS_WRITER);
            LoadLedger.Rows entries = ledger.rows(VersionLedger.TABLE);
            for (@Nullable Object[] entry = entries.next(); entry != null; entry = entries.next()) {
                output.write(records::schema, records.record(entry));
            }
        }
        SnapshotPart part = SnapshotPart.of(settings);
        return part == null
                ? Map.of()
                : new SnapshotLedger(database, table)
                        .find(part.id())
                        .filter(snapshot -> ledger.loadId().equals(snapshot.completedBy))
                        .map(snapshot -> Map.of("snapshot.closed.keys", Long.toString(snapshot.closedKeys)))
                        .orElse(Map.of());
    }
}
