package org.nifitpcdi.parquet;

import java.io.IOException;
import java.io.OutputStream;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.nifi.annotation.behavior.DynamicProperty;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.documentation.SeeAlso;
import org.apache.nifi.annotation.documentation.Tags;
import org.apache.nifi.annotation.lifecycle.OnEnabled;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.PropertyValue;
import org.apache.nifi.components.ValidationResult;
import org.apache.nifi.components.Validator;
import org.apache.nifi.controller.AbstractControllerService;
import org.apache.nifi.controller.ConfigurationContext;
import org.apache.nifi.expression.ExpressionLanguageScope;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.processor.DataUnit;
import org.apache.nifi.processor.util.StandardValidators;
import org.apache.nifi.schema.access.SchemaNotFoundException;
import org.apache.nifi.serialization.RecordSetWriter;
import org.apache.nifi.serialization.RecordSetWriterFactory;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.format.AvroSchemas;
import org.nifitpcdi.format.BoundedCache;

/** Writes records as Parquet, straight into typed columns. */
@Tags({"parquet", "record", "writer", "columnar", "zstd", "snappy"})
@CapabilityDescription(
        "Writes records as a Parquet file, with no Avro step and no Hadoop. Decimals, dates and microsecond"
                + " timestamps keep their types, and a value that does not fit its column is an error, never rounded.")
@DynamicProperty(
        name = "A top-level field",
        value = "A type, such as decimal(15,2), uint64, date or instant",
        description = "Gives one column another type than the schema does.")
@SeeAlso(DirectParquetReader.class)
public final class DirectParquetWriter extends AbstractControllerService implements RecordSetWriterFactory {
    static final PropertyDescriptor SCHEMA_TEXT = new PropertyDescriptor.Builder()
            .name("Schema Text")
            .description(
                    "An Avro schema for the file, to which values are converted exactly. Unset: the records' own schema.")
            .expressionLanguageSupported(ExpressionLanguageScope.FLOWFILE_ATTRIBUTES)
            .addValidator((subject, text, context) -> context.isExpressionLanguagePresent(text)
                    ? Validator.VALID.validate(subject, text, context)
                    : parsedBy(AvroSchemas::parseNested).validate(subject, text, context))
            .build();

    static final PropertyDescriptor UNMATCHED_FIELDS = required(
                    "Unmatched Fields", "What becomes of a value whose field is not in the file's schema.", "fail")
            .allowableValues("fail", "ignore")
            .build();

    static final PropertyDescriptor COMPRESSION = required(
                    "Compression Type", "The codec of the file's pages.", Compression.ZSTD.name())
            .allowableValues(Compression.class)
            .build();

    static final PropertyDescriptor DICTIONARY_ENCODING = required(
                    "Dictionary Encoding",
                    "Whether a column's repeated values are stored once. A file that only goes on to the next processor is quicker to write and read without.",
                    "true")
            .allowableValues("true", "false")
            .build();

    static final PropertyDescriptor ROW_GROUP_SIZE = required(
                    "Row Group Size",
                    "How much encoded data each open file holds on the heap before it is written as a row group.",
                    "32 MB")
            .addValidator(StandardValidators.createDataSizeBoundsValidator(1L << 10, 1L << 30))
            .build();

    static final PropertyDescriptor TIMESTAMP_TYPE = required(
                    "Timestamp Type",
                    "A timestamp is a wall clock with no zone. An instant is a point in time, adjusted to UTC.",
                    "timestamp")
            .allowableValues("timestamp", "instant")
            .build();

    static final PropertyDescriptor UUID_AND_TIME_TYPE = required(
                    "UUID and Time Type",
                    "Whether UUIDs and times of day are strings, or have Parquet's logical types UUID and TIME. Spark"
                            + " refuses a file with either of those.",
                    "string")
            .allowableValues("string", "logical")
            .build();

    static final PropertyDescriptor TIME_UNIT = required(
                    "Time Unit",
                    "The unit of times and timestamps. A finer value is an error.",
                    TimeScale.MICROSECONDS.name())
            .allowableValues(TimeScale.class)
            .build();

    static final PropertyDescriptor TIME_ZONE = required(
                    "Time Zone",
                    "The zone of a value without an offset in an instant column, and the zone in which a timestamp column"
                            + " shows a value with one. An id such as Europe/Oslo.",
                    "UTC")
            .addValidator(parsedBy(ZoneId::of))
            .build();

    private static final List<PropertyDescriptor> PROPERTIES = List.of(
            SCHEMA_TEXT,
            UNMATCHED_FIELDS,
            COMPRESSION,
            DICTIONARY_ENCODING,
            ROW_GROUP_SIZE,
            TIMESTAMP_TYPE,
            UUID_AND_TIME_TYPE,
            TIME_UNIT,
            TIME_ZONE);

    private final BoundedCache<String, RecordSchema> schemas = new BoundedCache<>();
    private volatile @Nullable PropertyValue schemaText;
    private volatile @Nullable WriterSettings settings;

    private static PropertyDescriptor.Builder required(String name, String description, String defaultValue) {
        return new PropertyDescriptor.Builder()
                .name(name)
                .description(description)
                .required(true)
                .defaultValue(defaultValue);
    }

    private static Validator parsedBy(Function<String, ?> parser) {
        return (subject, text, context) -> {
            ValidationResult.Builder result =
                    new ValidationResult.Builder().subject(subject).input(text);
            try {
                return result.valid(parser.apply(text) != null).build();
            } catch (IllegalArgumentException | DateTimeException e) {
                return result.valid(false).explanation(e.getMessage()).build();
            }
        };
    }

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return PROPERTIES;
    }

    @Override
    protected PropertyDescriptor getSupportedDynamicPropertyDescriptor(String name) {
        return new PropertyDescriptor.Builder()
                .name(name)
                .description("The type of column " + name)
                .dynamic(true)
                .addValidator(parsedBy(new Encodings(TimeScale.MICROSECONDS, ZoneOffset.UTC)::named))
                .build();
    }

    @OnEnabled
    public void storeProperties(ConfigurationContext context) {
        Map<String, String> columnTypes = new TreeMap<>();
        context.getProperties().keySet().stream()
                .filter(PropertyDescriptor::isDynamic)
                .forEach(property -> columnTypes.put(
                        property.getName(), context.getProperty(property).getValue()));
        schemaText = context.getProperty(SCHEMA_TEXT);
        settings = new WriterSettings(
                Compression.valueOf(context.getProperty(COMPRESSION).getValue()),
                context.getProperty(DICTIONARY_ENCODING).asBoolean(),
                context.getProperty(ROW_GROUP_SIZE).asDataSize(DataUnit.B).longValue(),
                TimeScale.valueOf(context.getProperty(TIME_UNIT).getValue()),
                "instant".equals(context.getProperty(TIMESTAMP_TYPE).getValue()),
                "string".equals(context.getProperty(UUID_AND_TIME_TYPE).getValue()),
                ZoneId.of(context.getProperty(TIME_ZONE).getValue()),
                "ignore".equals(context.getProperty(UNMATCHED_FIELDS).getValue()),
                columnTypes);
    }

    /** Attributes count only here, since ExecuteSQLRecord passes none to {@code createWriter}. */
    @Override
    public RecordSchema getSchema(@Nullable Map<String, String> variables, @Nullable RecordSchema readSchema)
            throws SchemaNotFoundException {
        PropertyValue property = schemaText;
        if (property == null || !property.isSet()) {
            if (readSchema == null) {
                throw new SchemaNotFoundException("The processor gives no schema to inherit: set Schema Text");
            }
            return readSchema;
        }
        String text = property.evaluateAttributeExpressions(variables == null ? Map.of() : variables)
                .getValue();
        if (text == null || text.isBlank()) {
            throw new SchemaNotFoundException("Schema Text is empty: set the attribute that it refers to");
        }
        try {
            return schemas.get(text, AvroSchemas::parseNested);
        } catch (IllegalArgumentException e) {
            throw new SchemaNotFoundException(e.getMessage(), e);
        }
    }

    @Override
    public RecordSetWriter createWriter(
            ComponentLog logger, RecordSchema schema, OutputStream out, Map<String, String> variables)
            throws IOException {
        return new ParquetRowWriter(schema, Objects.requireNonNull(settings, "The service is not enabled"), out);
    }
}
