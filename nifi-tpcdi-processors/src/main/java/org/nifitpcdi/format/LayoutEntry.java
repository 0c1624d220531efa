package org.nifitpcdi.format;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.nifi.serialization.record.DataType;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.Names;

/** One line of a fixed-width layout. {@code start} counts from 0 and {@code end} is exclusive. */
record LayoutEntry(
        RecordField field, int start, int end, @Nullable String pattern) {
    static final int LINE_END = Integer.MAX_VALUE;

    private static final Pattern ENTRY =
            Pattern.compile("(\\S+)\\s+(\\d{1,7})(?:-(\\d{0,7}))?(?:\\s+(\\S+)(?:\\s+(.+))?)?");
    private static final Pattern DECIMAL_SIZE = Pattern.compile("([1-9]\\d{0,2})\\s*,\\s*(\\d{1,3})");
    private static final String DEFAULT_DECIMAL_SIZE = "38,10";

    /** Parses a layout. {@code source} names its property in messages. */
    static List<LayoutEntry> parseAll(String source, String layout) {
        List<LayoutEntry> entries = new ArrayList<>();
        for (String line : layout.lines()
                .map(String::strip)
                .filter(text -> !text.isEmpty())
                .toList()) {
            try {
                entries.add(parse(line));
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(source + " entry " + Excerpt.of(line) + ": " + e.getMessage(), e);
            }
        }
        return entries;
    }

    String name() {
        return field.getFieldName();
    }

    private static LayoutEntry parse(String line) {
        Matcher entry = ENTRY.matcher(line);
        if (!entry.matches()) {
            throw new IllegalArgumentException("write it as 'name start-end [type [format]]'");
        }
        int first = Integer.parseInt(entry.group(2));
        String last = Objects.requireNonNullElse(entry.group(3), entry.group(2));
        int end = last.isEmpty() ? LINE_END : Integer.parseInt(last);
        if (first < 1 || end < first) {
            throw new IllegalArgumentException("positions count from 1, and the end cannot precede the start");
        }
        String format = entry.group(5);
        DataType type = type(Names.fold(Objects.requireNonNullElse(entry.group(4), "string")), format);
        return new LayoutEntry(new RecordField(entry.group(1), type), first - 1, end, format);
    }

    private static DataType type(String name, @Nullable String format) {
        return switch (name) {
            case "decimal" -> decimal(Objects.requireNonNullElse(format, DEFAULT_DECIMAL_SIZE));
            case "date", "time", "timestamp" -> simple(name);
            case "string", "int", "long", "double", "boolean" -> {
                if (format != null) {
                    throw new IllegalArgumentException(
                            "type " + name + " takes no format, and each field needs a line of its own");
                }
                yield simple(name);
            }
            default ->
                throw new IllegalArgumentException(
                        "the type must be string, int, long, decimal, double, boolean, date, time or timestamp");
        };
    }

    private static DataType simple(String name) {
        return RecordFieldType.valueOf(name.toUpperCase(Locale.ROOT)).getDataType();
    }

    private static DataType decimal(String format) {
        Matcher size = DECIMAL_SIZE.matcher(format);
        if (!size.matches() || Integer.parseInt(size.group(2)) > Integer.parseInt(size.group(1))) {
            throw new IllegalArgumentException("the format of a decimal is its precision and scale, such as 15,2");
        }
        return RecordFieldType.DECIMAL.getDecimalDataType(
                Integer.parseInt(size.group(1)), Integer.parseInt(size.group(2)));
    }
}
