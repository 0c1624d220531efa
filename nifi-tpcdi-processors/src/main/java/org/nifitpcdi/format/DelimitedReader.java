package org.nifitpcdi.format;

import static org.nifitpcdi.format.ReaderProperties.choice;
import static org.nifitpcdi.format.ReaderProperties.flag;
import static org.nifitpcdi.format.ReaderProperties.text;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.documentation.SeeAlso;
import org.apache.nifi.annotation.documentation.Tags;
import org.apache.nifi.annotation.lifecycle.OnEnabled;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.controller.ConfigurationContext;
import org.apache.nifi.schema.access.SchemaNotFoundException;
import org.apache.nifi.schemaregistry.services.SchemaRegistry;
import org.apache.nifi.serialization.MalformedRecordException;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.RowReader;

@Tags({"csv", "tsv", "delimited", "pipe", "record", "reader", "parse", "bulk"})
@CapabilityDescription("Reads CSV and other delimited text, fast and strictly. It has the properties of CSVReader where"
        + " they apply. A row with the wrong number of fields, an unclosed quote, a value that does not fit its type"
        + " and bytes in another encoding are errors that give the line.")
@SeeAlso({FixedWidthReader.class, XmlChangeReader.class})
public final class DelimitedReader extends AbstractReaderService<DelimitedFormat> {
    static final PropertyDescriptor SCHEMA_ACCESS_STRATEGY = choice(
                    "Schema Access Strategy", "Where the names and types of the fields come from.", SchemaAccess.HEADER)
            .build();

    static final PropertyDescriptor FIELD_NAMES = text("Field Names", "The names of the fields, comma-separated.")
            .required(true)
            .dependsOn(SCHEMA_ACCESS_STRATEGY, SchemaAccess.FIELD_NAMES)
            .build();

    static final PropertyDescriptor SCHEMA_TEXT = text("Schema Text", "An Avro schema of a flat record.")
            .required(true)
            .defaultValue("${avro.schema}")
            .dependsOn(SCHEMA_ACCESS_STRATEGY, SchemaAccess.SCHEMA_TEXT)
            .build();

    static final PropertyDescriptor SCHEMA_REGISTRY = new PropertyDescriptor.Builder()
            .name("Schema Registry")
            .description("The service that holds the schema.")
            .required(true)
            .identifiesControllerService(SchemaRegistry.class)
            .dependsOn(SCHEMA_ACCESS_STRATEGY, SchemaAccess.SCHEMA_NAME)
            .build();

    static final PropertyDescriptor SCHEMA_NAME = text("Schema Name", "The name of the schema in the registry.")
            .required(true)
            .defaultValue("${schema.name}")
            .dependsOn(SCHEMA_ACCESS_STRATEGY, SchemaAccess.SCHEMA_NAME)
            .build();

    static final PropertyDescriptor SCHEMA_VERSION = text("Schema Version", "The schema's version. Unset: the latest.")
            .dependsOn(SCHEMA_ACCESS_STRATEGY, SchemaAccess.SCHEMA_NAME)
            .build();

    static final PropertyDescriptor SCHEMA_BRANCH = text(
                    "Schema Branch", "The schema's branch, in a registry that has branches.")
            .dependsOn(SCHEMA_ACCESS_STRATEGY, SchemaAccess.SCHEMA_NAME)
            .build();

    static final PropertyDescriptor VALUE_SEPARATOR = text(
                    "Value Separator",
                    "One or more characters between values. Write a tab as \\t, and any character as \\u0001.")
            .required(true)
            .defaultValue(",")
            .build();

    static final PropertyDescriptor FIRST_LINE_IS_HEADER = flag(
                    "Treat First Line as Header",
                    "Whether the first line names the columns. It always does when the schema comes from the header.")
            .build();

    static final PropertyDescriptor IGNORE_HEADER_NAMES = flag(
                    "Ignore CSV Header Column Names",
                    "Whether columns match the schema's fields by position, although the file has a header.")
            .build();

    static final PropertyDescriptor UNMATCHED_COLUMNS = choice(
                    "Unmatched Columns",
                    "What to do with a column of the header that the schema has no field for.",
                    Unmatched.FAIL)
            .build();

    static final PropertyDescriptor SKIP_EMPTY_ROWS = flag(
                    "Skip Empty Rows",
                    "Whether a line of nothing but separators, which is how a spreadsheet saves a blank line, is skipped."
                            + " Otherwise it is a record of nulls.")
            .defaultValue("true")
            .build();

    static final PropertyDescriptor QUOTE_CHARACTER = text(
                    "Quote Character",
                    "Encloses a value that holds separators or line breaks, and is doubled inside it."
                            + " The word 'none' turns quoting off, so that quotes are data.")
            .required(true)
            .defaultValue("\"")
            .build();

    static final PropertyDescriptor COMMENT_MARKER = text(
                    "Comment Marker", "Lines that start with this character are not read.")
            .build();

    static final PropertyDescriptor NULL_STRING = text(
                    "Null String",
                    "Text that means null unless it is quoted. An empty value without quotes is always null.")
            .build();

    static final PropertyDescriptor TRIM_FIELDS = flag(
                    "Trim Fields", "Whether blanks around text values, and around their quotes, are removed.")
            .build();

    static final PropertyDescriptor DATE_FORMAT = format("Date Format", "dd.MM.yyyy");
    static final PropertyDescriptor TIME_FORMAT = format("Time Format", "h:mm a");
    static final PropertyDescriptor TIMESTAMP_FORMAT = format("Timestamp Format", "MM/dd/yyyy HH:mm:ss");

    private static final List<PropertyDescriptor> PROPERTIES = List.of(
            SCHEMA_ACCESS_STRATEGY,
            FIELD_NAMES,
            SCHEMA_TEXT,
            SCHEMA_REGISTRY,
            SCHEMA_NAME,
            SCHEMA_VERSION,
            SCHEMA_BRANCH,
            VALUE_SEPARATOR,
            FIRST_LINE_IS_HEADER,
            IGNORE_HEADER_NAMES,
            UNMATCHED_COLUMNS,
            ReaderProperties.LINES_TO_SKIP,
            SKIP_EMPTY_ROWS,
            QUOTE_CHARACTER,
            COMMENT_MARKER,
            NULL_STRING,
            TRIM_FIELDS,
            ReaderProperties.CHARACTER_SET,
            DATE_FORMAT,
            TIME_FORMAT,
            TIMESTAMP_FORMAT);

    private volatile @Nullable SchemaRegistry registry;

    private static PropertyDescriptor format(String name, String example) {
        return text(name, "A java.time pattern, such as " + example + ", for fields of this type. Unset: ISO 8601.")
                .build();
    }

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return PROPERTIES;
    }

    @OnEnabled
    public void storeRegistry(ConfigurationContext context) {
        boolean used = SchemaAccess.SCHEMA_NAME
                .getValue()
                .equals(context.getProperty(SCHEMA_ACCESS_STRATEGY).getValue());
        registry = used ? context.getProperty(SCHEMA_REGISTRY).asControllerService(SchemaRegistry.class) : null;
    }

    @Override
    DelimitedFormat parse(Settings settings) {
        return new DelimitedFormat(settings);
    }

    @Override
    RowReader open(DelimitedFormat format, InputStream in)
            throws IOException, MalformedRecordException, SchemaNotFoundException {
        return format.open(in, registry);
    }
}
