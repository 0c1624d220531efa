package org.nifitpcdi.vault;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.apache.nifi.annotation.behavior.DynamicProperties;
import org.apache.nifi.annotation.behavior.DynamicProperty;
import org.apache.nifi.annotation.behavior.InputRequirement;
import org.apache.nifi.annotation.behavior.SideEffectFree;
import org.apache.nifi.annotation.behavior.SupportsBatching;
import org.apache.nifi.annotation.behavior.WritesAttribute;
import org.apache.nifi.annotation.behavior.WritesAttributes;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.documentation.Tags;
import org.apache.nifi.annotation.documentation.UseCase;
import org.apache.nifi.annotation.lifecycle.OnScheduled;
import org.apache.nifi.components.ConfigVerificationResult;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.ValidationContext;
import org.apache.nifi.components.ValidationResult;
import org.apache.nifi.expression.ExpressionLanguageScope;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.VerifiableProcessor;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.record.DataType;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.processor.Failures;
import org.nifitpcdi.processor.Job;
import org.nifitpcdi.processor.Properties;
import org.nifitpcdi.processor.RecordOutput;
import org.nifitpcdi.processor.RecordProcessor;
import org.nifitpcdi.processor.Settings;
import org.nifitpcdi.record.BadRecord;
import org.nifitpcdi.record.BadRecordException;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.Names;
import org.nifitpcdi.record.RecordCursor;
import org.nifitpcdi.record.Texts;
import org.nifitpcdi.vault.hash.HashPlan;
import org.nifitpcdi.vault.hash.RecordHasher;
import org.nifitpcdi.vault.hash.Scheme;

/** Reads the properties and the records; {@link RecordHasher} does the work. */
@SideEffectFree
@SupportsBatching
@InputRequirement(InputRequirement.Requirement.INPUT_REQUIRED)
@Tags({"data vault", "hash", "hashdiff", "hub", "link", "satellite", "record", "md5", "sha", "dbt", "warehouse"})
@CapabilityDescription("""
        Adds Data Vault hash keys, link keys and hashdiffs to records, any number of them in one pass. Its own recipe \
        suits a new vault; the others give the bytes that AutomateDV, datavault4dbt or Oracle's STANDARD_HASH stored \
        in an existing one.""")
@DynamicProperties({
    @DynamicProperty(
            name = "key.<field>",
            value = "field, ...",
            description = "A hash key of the listed parts of a business key. Any entry may end in ::type.",
            expressionLanguageScope = ExpressionLanguageScope.FLOWFILE_ATTRIBUTES),
    @DynamicProperty(
            name = "link.<field>",
            value = "key, ...",
            description = "A link key of the listed hash keys, and of any dependent child keys.",
            expressionLanguageScope = ExpressionLanguageScope.FLOWFILE_ATTRIBUTES),
    @DynamicProperty(
            name = "hashdiff.<field>",
            value = "field, column=field, ...",
            description = "A hashdiff of the listed payload.",
            expressionLanguageScope = ExpressionLanguageScope.FLOWFILE_ATTRIBUTES)
})
@WritesAttributes({
    @WritesAttribute(attribute = "record.count", description = "The number of records in the FlowFile."),
    @WritesAttribute(attribute = "mime.type", description = "That of the Record Writer."),
    @WritesAttribute(attribute = "records.rejected", description = "The number of records that went to rejected."),
    @WritesAttribute(
            attribute = HashDataVaultRecord.SKIPPED,
            description = "The hashes that are null because the records have only keys; empty if there are none."),
    @WritesAttribute(attribute = RecordProcessor.ERROR, description = "On failure, the cause.")
})
@UseCase(
        description = "Hash orders for two hubs, their link and a satellite",
        keywords = {"hash key", "business key", "staging"},
        configuration = """
                Add `key.order_hk` = `order_id`, `key.customer_hk` = `customer_id`, `link.order_customer_hk` = \
                `order_hk, customer_hk` and `hashdiff.order_hd` = `status, total`.""")
public final class HashDataVaultRecord extends RecordProcessor implements VerifiableProcessor {
    static final String SKIPPED = "hashes.skipped";

    private final AtomicBoolean warned = new AtomicBoolean();

    public HashDataVaultRecord() {
        super(HashProperties.WRITER);
    }

    @OnScheduled
    public void warnAgain() {
        warned.set(false);
    }

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return HashProperties.ALL;
    }

    @Override
    protected PropertyDescriptor getSupportedDynamicPropertyDescriptor(String name) {
        return Properties.text(name, "The inputs of a hash, comma-separated.")
                .dynamic(true)
                .build();
    }

    @Override
    protected Collection<ValidationResult> customValidate(ValidationContext context) {
        Map<String, String> lists = new HashMap<>();
        for (PropertyDescriptor property : context.getProperties().keySet()) {
            String list = property.isDynamic() ? context.getProperty(property).getValue() : null;
            if (list != null) {
                // A list that takes attributes can only be checked with its FlowFile.
                lists.put(property.getName(), context.isExpressionLanguagePresent(list) ? "${}" : list);
            }
        }
        try {
            Scheme scheme = HashProperties.scheme(
                    property -> context.getProperty(property).getValue());
            new HashPlan(scheme, lists);
            return List.of();
        } catch (IllegalArgumentException e) {
            return List.of(Properties.invalid("Hashes", String.valueOf(e.getMessage())));
        }
    }

    @Override
    public List<ConfigVerificationResult> verify(
            ProcessContext context, ComponentLog log, Map<String, String> attributes) {
        Settings settings = new Settings(context, attributes);
        ConfigVerificationResult.Builder step = step("Find the inputs in the reader's schema");
        try {
            HashPlan plan = plan(settings);
            List<RecordField> fields = settings.declaredFields(log);
            if (fields.isEmpty()) {
                step.outcome(ConfigVerificationResult.Outcome.SKIPPED)
                        .explanation("The reader takes its schema from the content");
            } else {
                List<String> skipped = hasher(plan, fields, settings).skipped();
                step.explanation("The schema has the inputs of " + plan.outputs());
                if (!skipped.isEmpty()) {
                    step.outcome(ConfigVerificationResult.Outcome.FAILED)
                            .explanation("The schema lacks inputs of " + skipped + ", which would be null");
                }
            }
        } catch (IllegalArgumentException e) {
            step.outcome(ConfigVerificationResult.Outcome.FAILED).explanation(Failures.describe(e));
        }
        return List.of(step.build());
    }

    @Override
    protected List<Result> run(List<Job> jobs) throws IOException, MalformedRecordException, BadRecordException {
        List<Result> results = new ArrayList<>();
        Map<Map<String, String>, HashPlan> plans = new HashMap<>();
        for (Job job : jobs) {
            results.add(hash(job, plans.computeIfAbsent(job.settings().varying(), same -> plan(job.settings()))));
            job.finish();
        }
        return results;
    }

    private Result hash(Job job, HashPlan plan) throws IOException, MalformedRecordException, BadRecordException {
        boolean binary = job.settings().is(HashProperties.OUTPUT_FORMAT, "bytes");
        HexFormat hex = job.settings().is(HashProperties.OUTPUT_FORMAT, "upper-case hex")
                ? HexFormat.of().withUpperCase()
                : HexFormat.of();
        Function<byte[], Object> format = binary ? Texts::boxed : hex::formatHex;
        try (RecordReader reader = job.read()) {
            RecordSchema schema = RecordOutput.extend(reader.getSchema(), outputFields(plan, binary));
            int[] positions = plan.outputs().stream()
                    .mapToInt(schema.getFieldNames()::indexOf)
                    .toArray();
            RecordOutput output = job.write(schema);
            RecordCursor records = new RecordCursor(reader);
            // Without records, an inferred schema has no fields to find.
            RecordHasher hasher = records.next() ? hasher(plan, records.fields(), job.settings()) : null;
            if (hasher != null) {
                do {
                    try {
                        @Nullable Object[] row = records.row(schema.getFieldCount());
                        put(hasher.hash(records::get), row, positions, format);
                        output.writeRow(row);
                    } catch (InvalidValueException e) {
                        job.failOrReject(records.record().get(), new BadRecord(records.position(), e.reason()));
                    }
                } while (records.next());
            }
            long rejected = job.rejectedCount();
            return new Result(
                    output.finish(),
                    Map.of("records.rejected", Long.toString(rejected), SKIPPED, skipped(hasher)),
                    Map.of("Records Hashed", records.count() - rejected, "Records Rejected", rejected),
                    null);
        }
    }

    private String skipped(@Nullable RecordHasher hasher) {
        String skipped = hasher == null ? "" : String.join(",", hasher.skipped());
        if (!skipped.isEmpty() && !warned.getAndSet(true)) {
            getLogger()
                    .warn(
                            "Hashes [{}] are null in a FlowFile whose records have only keys. Unless these are "
                                    + "deletes, check the names of the inputs. This is reported once",
                            skipped);
        }
        return skipped;
    }

    private static void put(
            @Nullable Object[] hashes, @Nullable Object[] row, int[] positions, Function<byte[], Object> format) {
        for (int i = 0; i < positions.length; i++) {
            row[positions[i]] = hashes[i] instanceof byte[] hash ? format.apply(hash) : null;
        }
    }

    private static List<RecordField> outputFields(HashPlan plan, boolean binary) {
        DataType type = binary
                ? RecordFieldType.ARRAY.getArrayDataType(RecordFieldType.BYTE.getDataType())
                : RecordFieldType.STRING.getDataType();
        return plan.outputs().stream().map(name -> new RecordField(name, type)).toList();
    }

    private static HashPlan plan(Settings settings) {
        return new HashPlan(HashProperties.scheme(settings::verbatim), settings.dynamic());
    }

    private static RecordHasher hasher(HashPlan plan, List<RecordField> fields, Settings settings) {
        return new RecordHasher(
                plan, fields, Names.split(settings.optional(HashProperties.OPTIONAL_FIELDS)), settings.zone());
    }
}
