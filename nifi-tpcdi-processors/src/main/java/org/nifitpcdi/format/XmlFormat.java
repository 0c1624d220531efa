package org.nifitpcdi.format;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.serialization.SimpleRecordSchema;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.jspecify.annotations.Nullable;

/** The parsed properties of an {@link XmlChangeReader}: its paths as a tree. */
final class XmlFormat {
    static final int NO_FIELD = -1;
    private static final Pattern NAME =
            Pattern.compile("(@?)(?:[^\\s:@*\\[\\]()]+:)?([^\\s:@*\\[\\]().][^\\s:@*\\[\\]()]*)");

    /** An element or attribute on the way to a field, or at it. */
    static final class Node {
        final int id;

        /** From the record element, with a slash at the end unless it is empty. */
        final String prefix;

        final Map<String, Node> children = new HashMap<>();
        final Map<String, Node> attributes = new HashMap<>();
        int field = NO_FIELD;

        private Node(int id, String prefix) {
            this.id = id;
            this.prefix = prefix;
        }

        String path() {
            return prefix.isEmpty() ? "." : prefix.substring(0, prefix.length() - 1);
        }
    }

    final @Nullable Charset charset;
    final boolean ignoreUnmapped;

    /** Empty if every child of the root is a record. */
    final List<String> recordPath;

    final Node record = new Node(0, "");
    final @Nullable Node repeating;

    /** The positions of the fields at or below the repeating element. */
    final int[] repeatedFields;

    /** The mapped fields. In a row, the cleared fields follow them, and then the record number if it is wanted. */
    final List<String> fieldNames;

    final boolean numbered;
    final RowSchema schema;
    private int nodeCount = 1;

    XmlFormat(Settings settings) {
        charset = settings.optional(XmlChangeReader.CHARACTER_SET) == null
                ? null
                : settings.charset(XmlChangeReader.CHARACTER_SET);
        ignoreUnmapped = settings.is(XmlChangeReader.UNMAPPED_CONTENT, Unmatched.IGNORE);
        recordPath = elementPath(settings, XmlChangeReader.RECORD_ELEMENT);
        SortedMap<String, String> paths = settings.dynamic();
        if (paths.isEmpty()) {
            throw new IllegalArgumentException("No field is mapped: add a property for each field, with its path");
        }
        fieldNames = List.copyOf(paths.keySet());
        paths.forEach(this::map);
        List<String> repeatingPath = elementPath(settings, XmlChangeReader.REPEATING_ELEMENT);
        repeating = repeatingPath.isEmpty() ? null : node(repeatingPath);
        repeatedFields = repeating == null ? new int[0] : fieldsBelow(repeating).toArray();
        if (repeating != null && repeatedFields.length == 0) {
            throw Settings.invalid(
                    XmlChangeReader.REPEATING_ELEMENT, "[" + repeating.path() + "] is on the path of no field");
        }
        String numberField = settings.optional(XmlChangeReader.RECORD_NUMBER_FIELD);
        numbered = numberField != null;
        schema = schema(fieldNames, settings.required(XmlChangeReader.CLEARED_FIELDS_FIELD), numberField);
    }

    int nodeCount() {
        return nodeCount;
    }

    private void map(String field, String path) {
        if (field.contains(",")) {
            throw new IllegalArgumentException(
                    "Field name [" + field + "] has a comma, which separates cleared fields");
        }
        Node node = path.strip().equals(".") ? record : node(steps("Field [" + field + "]", path));
        if (node.field != NO_FIELD) {
            throw new IllegalArgumentException(
                    "Fields [" + fieldNames.get(node.field) + "] and [" + field + "] have the same path");
        }
        node.field = fieldNames.indexOf(field);
    }

    private Node node(List<String> steps) {
        Node node = record;
        for (String step : steps) {
            String prefix = node.prefix + step + "/";
            boolean attribute = step.startsWith("@");
            node = (attribute ? node.attributes : node.children)
                    .computeIfAbsent(attribute ? step.substring(1) : step, name -> new Node(nodeCount++, prefix));
        }
        return node;
    }

    private static IntStream fieldsBelow(Node node) {
        return IntStream.concat(
                IntStream.of(node.field).filter(field -> field != NO_FIELD),
                Stream.concat(node.attributes.values().stream(), node.children.values().stream())
                        .flatMapToInt(XmlFormat::fieldsBelow));
    }

    private static List<String> elementPath(Settings settings, PropertyDescriptor property) {
        String path = settings.optional(property);
        if (path == null) {
            return List.of();
        }
        List<String> steps = steps(property.getName(), path);
        if (steps.getLast().startsWith("@")) {
            throw Settings.invalid(property, "[" + path + "] is an attribute, not an element");
        }
        return steps;
    }

    /** Splits a path into local names. The last may be an attribute's, and keeps its {@code @}. */
    private static List<String> steps(String owner, String path) {
        List<String> steps = new ArrayList<>();
        for (String step : path.strip().split("/", -1)) {
            Matcher name = NAME.matcher(step);
            if (!name.matches() || (!steps.isEmpty() && steps.getLast().startsWith("@"))) {
                throw new IllegalArgumentException(owner + " has the path [" + path
                        + "]: write names with slashes between them, such as Customer/Name or Customer/@id");
            }
            steps.add(name.group(1) + name.group(2));
        }
        return steps;
    }

    private static RowSchema schema(List<String> mapped, String clearedField, @Nullable String numberField) {
        List<String> names = new ArrayList<>(mapped);
        names.add(clearedField.strip());
        if (numberField != null) {
            names.add(numberField.strip());
        }
        List<RecordField> fields = new ArrayList<>(RowSchema.ofText(names).getFields());
        if (numberField != null) {
            fields.set(fields.size() - 1, new RecordField(names.getLast(), RecordFieldType.LONG.getDataType()));
        }
        return new RowSchema(new SimpleRecordSchema(fields));
    }
}
