package org.nifitpcdi.format;

import java.io.IOException;
import java.io.InputStream;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.schema.access.SchemaNotFoundException;
import org.apache.nifi.schemaregistry.services.SchemaRegistry;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.apache.nifi.serialization.record.RecordSchema;
import org.apache.nifi.serialization.record.SchemaIdentifier;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.Names;
import org.nifitpcdi.record.RowReader;

/** The parsed properties of a {@link DelimitedReader}. */
final class DelimitedFormat {
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:t|u(\\p{XDigit}{4}))");

    private final TextSyntax syntax;
    private final @Nullable RecordSchema givenSchema;
    private final @Nullable SchemaIdentifier registryEntry;
    private final boolean hasHeader;
    private final boolean matchByName;
    private final boolean ignoreUnmatched;
    private final Map<RecordFieldType, String> patterns = new EnumMap<>(RecordFieldType.class);
    private final BoundedCache<Shape, ColumnMapping> mappings = new BoundedCache<>();

    /** What a mapping depends on. The header is empty if columns match by position. */
    private record Shape(List<RecordField> fields, @Nullable SchemaIdentifier identifier, List<String> header) {}

    DelimitedFormat(Settings settings) {
        syntax = syntax(settings);
        givenSchema = givenSchema(settings);
        registryEntry = settings.is(DelimitedReader.SCHEMA_ACCESS_STRATEGY, SchemaAccess.SCHEMA_NAME)
                ? registryEntry(settings)
                : null;
        boolean fromHeader = settings.is(DelimitedReader.SCHEMA_ACCESS_STRATEGY, SchemaAccess.HEADER);
        hasHeader = fromHeader || settings.flag(DelimitedReader.FIRST_LINE_IS_HEADER);
        matchByName = fromHeader || (hasHeader && !settings.flag(DelimitedReader.IGNORE_HEADER_NAMES));
        ignoreUnmatched = settings.is(DelimitedReader.UNMATCHED_COLUMNS, Unmatched.IGNORE);
        addPattern(RecordFieldType.DATE, settings.optional(DelimitedReader.DATE_FORMAT));
        addPattern(RecordFieldType.TIME, settings.optional(DelimitedReader.TIME_FORMAT));
        addPattern(RecordFieldType.TIMESTAMP, settings.optional(DelimitedReader.TIMESTAMP_FORMAT));
    }

    RowReader open(InputStream in, @Nullable SchemaRegistry registry)
            throws IOException, MalformedRecordException, SchemaNotFoundException {
        RecordSchema schema =
                registry == null || registryEntry == null ? givenSchema : registry.retrieveSchema(registryEntry);
        if (schema == null && registryEntry != null) {
            throw new SchemaNotFoundException(
                    "The registry has no schema [" + registryEntry.getName().orElse("") + "]");
        }
        TextRows rows = new TextRows(in, syntax);
        boolean headerRead = hasHeader && rows.next();
        List<String> header = headerRead && matchByName ? rows.names() : List.of();
        Shape shape = schema == null
                ? new Shape(List.of(), null, header)
                : new Shape(schema.getFields(), schema.getIdentifier(), header);
        ColumnMapping mapping;
        try {
            mapping = mappings.get(shape, key -> map(schema, header));
        } catch (IllegalArgumentException e) {
            throw new MalformedRecordException((header.isEmpty() ? "" : "Line " + rows.line() + ": ") + e.getMessage());
        }
        DelimitedRowReader reader = new DelimitedRowReader(rows, mapping, hasHeader, ignoreUnmatched);
        if (headerRead) {
            reader.checkWidth();
        }
        return reader;
    }

    private ColumnMapping map(@Nullable RecordSchema schema, List<String> header) {
        if (schema == null) {
            return ColumnMapping.fromHeader(header, syntax.separator());
        }
        return header.isEmpty()
                ? ColumnMapping.byPosition(schema, patterns)
                : ColumnMapping.byName(schema, patterns, header, ignoreUnmatched);
    }

    private void addPattern(RecordFieldType type, @Nullable String pattern) {
        if (pattern != null) {
            TimeParsers.of(type, pattern); // Refuses a bad pattern before any file is read.
            patterns.put(type, pattern);
        }
    }

    private static @Nullable RecordSchema givenSchema(Settings settings) {
        if (settings.is(DelimitedReader.SCHEMA_ACCESS_STRATEGY, SchemaAccess.FIELD_NAMES)) {
            return RowSchema.ofText(Names.split(settings.required(DelimitedReader.FIELD_NAMES)));
        }
        if (settings.is(DelimitedReader.SCHEMA_ACCESS_STRATEGY, SchemaAccess.SCHEMA_TEXT)) {
            return AvroSchemas.parse(settings.required(DelimitedReader.SCHEMA_TEXT));
        }
        return null;
    }

    private static SchemaIdentifier registryEntry(Settings settings) {
        SchemaIdentifier.Builder entry = SchemaIdentifier.builder()
                .name(settings.required(DelimitedReader.SCHEMA_NAME))
                .branch(settings.optional(DelimitedReader.SCHEMA_BRANCH));
        if (settings.optional(DelimitedReader.SCHEMA_VERSION) != null) {
            entry.version(settings.count(DelimitedReader.SCHEMA_VERSION));
        }
        return entry.build();
    }

    private static TextSyntax syntax(Settings settings) {
        String separator = unescape(settings.required(DelimitedReader.VALUE_SEPARATOR));
        char quote =
                Names.fold(settings.required(DelimitedReader.QUOTE_CHARACTER)).equals("none")
                        ? TextSyntax.NO_QUOTE
                        : character(settings, DelimitedReader.QUOTE_CHARACTER);
        Character comment = settings.optional(DelimitedReader.COMMENT_MARKER) == null
                ? null
                : character(settings, DelimitedReader.COMMENT_MARKER);
        String others = "\r\n" + quote + Objects.toString(comment, "");
        if (others.chars().distinct().count() < others.length()
                || separator.chars().anyMatch(c -> others.indexOf(c) >= 0)) {
            throw new IllegalArgumentException(
                    "Value Separator, Quote Character and Comment Marker must differ, and none may be a line break");
        }
        return new TextSyntax(
                settings.charset(ReaderProperties.CHARACTER_SET),
                settings.count(ReaderProperties.LINES_TO_SKIP),
                separator,
                quote,
                comment,
                settings.optional(DelimitedReader.NULL_STRING),
                settings.flag(DelimitedReader.TRIM_FIELDS),
                settings.flag(DelimitedReader.SKIP_EMPTY_ROWS));
    }

    private static char character(Settings settings, PropertyDescriptor property) {
        String text = unescape(settings.required(property));
        if (text.length() != 1) {
            throw Settings.invalid(property, "[" + text + "] is not one character");
        }
        return text.charAt(0);
    }

    private static String unescape(String text) {
        return ESCAPE.matcher(text)
                .replaceAll(escape -> escape.group(1) == null
                        ? "\t"
                        : Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 16))));
    }
}
