package org.nifitpcdi.dimension;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.nifi.annotation.behavior.DynamicProperties;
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
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Dialect;
import org.nifitpcdi.database.SetupException;
import org.nifitpcdi.processor.DatabaseProcessor;
import org.nifitpcdi.processor.Job;
import org.nifitpcdi.processor.Properties;
import org.nifitpcdi.processor.RecordOutput;
import org.nifitpcdi.processor.Settings;
import org.nifitpcdi.record.BadRecord;
import org.nifitpcdi.record.BadRecordException;
import org.nifitpcdi.record.Names;

/** Reads the properties of the lookups; {@link Enricher} does the work. */
@InputRequirement(InputRequirement.Requirement.INPUT_REQUIRED)
@Tags({
    "database",
    "sql",
    "jdbc",
    "record",
    "lookup",
    "dimension",
    "surrogate key",
    "warehouse",
    "postgresql",
    "mysql",
    "inferred member"
})
@CapabilityDescription("""
        Adds surrogate keys or other columns of one or more dimensions to fact records: from the current version, or \
        from the one that was valid at a time field. It queries per batch of records, not per record, and sees every \
        load that was committed before it took the FlowFile.""")
@SeeAlso(PutSlowlyChangingDimension.class)
@DynamicProperties({
    @DynamicProperty(
            name = "<lookup>.table",
            value = "A table",
            description = "The dimension to look in.",
            expressionLanguageScope = ExpressionLanguageScope.FLOWFILE_ATTRIBUTES),
    @DynamicProperty(
            name = "<lookup>.keys",
            value = "field=column, ...",
            description = "The fields that hold the natural key, and their columns.",
            expressionLanguageScope = ExpressionLanguageScope.FLOWFILE_ATTRIBUTES),
    @DynamicProperty(
            name = "<lookup>.outputs",
            value = "field=column, ...",
            description = "The fields to add, and the columns that they come from.",
            expressionLanguageScope = ExpressionLanguageScope.FLOWFILE_ATTRIBUTES),
    @DynamicProperty(
            name = "<lookup>.time",
            value = "A field",
            description = "Optional: takes the version valid at this time, not the current one.",
            expressionLanguageScope = ExpressionLanguageScope.FLOWFILE_ATTRIBUTES),
    @DynamicProperty(
            name = "<lookup>.validity",
            value = "from column, to column",
            description = "Optional: this dimension's own validity columns, or none for a table without versions.",
            expressionLanguageScope = ExpressionLanguageScope.FLOWFILE_ATTRIBUTES),
    @DynamicProperty(
            name = "<lookup>.miss",
            value = "A Miss Strategy",
            description = "Optional: this lookup's own.",
            expressionLanguageScope = ExpressionLanguageScope.FLOWFILE_ATTRIBUTES),
    @DynamicProperty(
            name = "<lookup>.unknown",
            value = "An Unknown Key",
            description = "Optional: this lookup's own.",
            expressionLanguageScope = ExpressionLanguageScope.FLOWFILE_ATTRIBUTES),
    @DynamicProperty(
            name = "<lookup>.current",
            value = "A Current Flag Column, or none",
            description = "Optional: this lookup's own.",
            expressionLanguageScope = ExpressionLanguageScope.FLOWFILE_ATTRIBUTES),
    @DynamicProperty(
            name = "<lookup>.inferred",
            value = "column=value, ...",
            description = "Optional: what an inferred member holds until its first real record comes.",
            expressionLanguageScope = ExpressionLanguageScope.FLOWFILE_ATTRIBUTES),
    @DynamicProperty(
            name = "<lookup>.surrogate",
            value = "A column",
            description = "Optional: the surrogate key of an inferred member, if it is not the primary key.",
            expressionLanguageScope = ExpressionLanguageScope.FLOWFILE_ATTRIBUTES)
})
@UseCase(
        description = "Give each order the key of the customer version that was valid when it was placed",
        keywords = {"as of", "point in time", "fact"},
        configuration = """
                Add `customer.table` = `dim_customer`, `customer.keys` = `customer_id`, `customer.outputs` = `customer_sk` \
                and `customer.time` = `ordered_at`.""")
public final class LookupDimension extends DatabaseProcessor {
    static final PropertyDescriptor WRITER = Properties.writer(
                    "Writes the records with their new fields, and the rejected ones.")
            .build();

    static final PropertyDescriptor MISS = Properties.choice(
            "Miss Strategy",
            "What a key does that has no version at the wanted time.",
            Properties.option("bad-record", "The record is bad, and Bad Record Strategy decides."),
            Properties.option("null", "The lookup's outputs are null."),
            Properties.option("unknown", "The lookup's first output is the Unknown Key, and the others are null."),
            Properties.option(
                    "infer",
                    "A key with no version yet gets one, which its first real record completes. A closed key is a bad record."));

    static final PropertyDescriptor NULL_KEY = Properties.choice(
            "Null Key Strategy",
            "What a key does whose fields are all null.",
            Properties.option("miss", "It is a miss."),
            Properties.option("null", "The reference is optional, and the lookup's outputs are null."),
            Properties.option("unknown", "The lookup's first output is the Unknown Key, and the others are null."));

    static final PropertyDescriptor UNKNOWN_KEY = Properties.text(
                    "Unknown Key", "The surrogate key of the row that stands for all unknown members.")
            .required(true)
            .defaultValue("-1")
            .build();

    static final PropertyDescriptor INFERRED_FROM = Properties.text(
                    "Inferred Valid From", "When the version of an inferred member starts: before any fact or change.")
            .required(true)
            .defaultValue("1900-01-01")
            .build();

    static final PropertyDescriptor CURRENT_FLAG = Properties.text(
                    "Current Flag Column", "The column that marks an inferred member's version as current.")
            .build();

    /** All that the properties say for one FlowFile. Those that agree in it share their lookups, and what these have read. */
    private record Plan(
            @Nullable String schema, Lookup.Policy policy, Map<String, String> defaults, Map<String, String> dynamic) {}

    public LookupDimension() {
        super(
                List.of(
                        Validity.FROM,
                        Validity.TO,
                        Validity.OPEN_END,
                        MISS,
                        NULL_KEY,
                        UNKNOWN_KEY,
                        INFERRED_FROM,
                        CURRENT_FLAG),
                WRITER);
    }

    @Override
    protected PropertyDescriptor getSupportedDynamicPropertyDescriptor(String name) {
        return Properties.text(name, "A setting of a lookup.").dynamic(true).build();
    }

    @Override
    protected Collection<ValidationResult> customValidate(ValidationContext context) {
        Map<String, String> dynamic = new HashMap<>();
        context.getProperties().forEach((property, value) -> {
            if (property.isDynamic() && value != null) {
                dynamic.put(property.getName(), value);
            }
        });
        try {
            LookupSpec.parse(dynamic, Map.of());
            return List.of();
        } catch (SetupException e) {
            return List.of(Properties.invalid("Lookups", String.valueOf(e.getMessage())));
        }
    }

    @Override
    protected String check(Settings settings, Dialect database) throws SQLException {
        List<Lookup> lookups = lookups(plan(settings), database);
        return lookups.stream()
                .flatMap(lookup -> lookup.warning().stream())
                .reduce((one, other) -> one + ". " + other)
                .orElse("The tables of all " + lookups.size() + " lookups have the columns that the properties name");
    }

    @Override
    protected List<Result> process(List<Job> jobs, Dialect database)
            throws SQLException, IOException, MalformedRecordException, BadRecordException {
        Map<Plan, Enricher> byPlan = new HashMap<>();
        List<Enricher> enrichers = new ArrayList<>();
        for (Job job : jobs) {
            Plan plan = plan(job.settings());
            Enricher enricher = byPlan.get(plan);
            if (enricher == null) {
                enricher = new Enricher(database, lookups(plan, database));
                byPlan.put(plan, enricher);
            }
            enrichers.add(enricher);
        }
        List<Result> results = new ArrayList<>();
        for (int i = 0; i < jobs.size(); i++) {
            Enricher enricher = enrichers.get(i);
            long inferred = enricher.inferredCount();
            results.add(enrich(jobs.get(i), enricher));
            jobs.get(i).finish();
            if (enricher.inferredCount() > inferred) {
                // Another lookup in the same dimension may have found the new members missing.
                byPlan.values().forEach(Enricher::forget);
            }
        }
        return results;
    }

    private static Result enrich(Job job, Enricher enricher)
            throws SQLException, IOException, MalformedRecordException, BadRecordException {
        try (RecordReader reader = job.read()) {
            RecordSchema schema = RecordOutput.extend(reader.getSchema(), enricher.outputFields());
            RecordOutput output = job.write(schema);
            long inferredBefore = enricher.inferredCount();
            long records = enricher.run(reader, schema.getFieldNames(), sink(job, output));
            return new Result(
                    output.finish(),
                    Map.of("records.rejected", Long.toString(job.rejectedCount())),
                    Map.of(
                            "Records Looked Up",
                            records - job.rejectedCount(),
                            "Records Rejected",
                            job.rejectedCount(),
                            "Members Inferred",
                            enricher.inferredCount() - inferredBefore),
                    null);
        }
    }

    private static Enricher.Sink sink(Job job, RecordOutput output) {
        return new Enricher.Sink() {
            @Override
            public void accept(@Nullable Object[] row) throws IOException {
                output.writeRow(row);
            }

            @Override
            public void reject(Record record, BadRecord why) throws IOException, BadRecordException {
                job.failOrReject(record, why);
            }
        };
    }

    private static Plan plan(Settings settings) {
        Lookup.Policy policy = new Lookup.Policy(
                settings.optional(Validity.OPEN_END),
                settings.required(INFERRED_FROM),
                settings.zone(),
                settings.is(NULL_KEY, "miss")
                        ? null
                        : LookupSpec.Miss.valueOf(settings.required(NULL_KEY).toUpperCase(Locale.ROOT)));
        Map<String, String> defaults = Map.of(
                "validity", settings.required(Validity.FROM) + "," + settings.required(Validity.TO),
                "miss", settings.required(MISS),
                "unknown", settings.required(UNKNOWN_KEY),
                "current", Objects.requireNonNullElse(settings.optional(CURRENT_FLAG), "none"));
        return new Plan(settings.optional(Properties.SCHEMA), policy, defaults, settings.dynamic());
    }

    private static List<Lookup> lookups(Plan plan, Dialect database) throws SQLException {
        List<Lookup> lookups = new ArrayList<>();
        Set<String> outputs = new HashSet<>();
        for (LookupSpec spec : LookupSpec.parse(plan.dynamic, plan.defaults)) {
            for (Names.Pair output : spec.outputs()) {
                if (!outputs.add(output.left())) {
                    throw new SetupException(
                            "Field [" + output.left() + "] is an output twice: rename one, as field=column");
                }
            }
            lookups.add(new Lookup(database, spec, database.describe(plan.schema, spec.table()), plan.policy));
        }
        return lookups;
    }
}
