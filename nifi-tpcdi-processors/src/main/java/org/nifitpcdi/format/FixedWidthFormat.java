package org.nifitpcdi.format;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.nifi.serialization.SimpleRecordSchema;
import org.apache.nifi.serialization.record.RecordField;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.Names;

/** The parsed properties of a {@link FixedWidthReader}. */
final class FixedWidthFormat {
    /** A field's place on the line, from 0 and with an exclusive end. */
    record Slice(Column column, int start, int end) {}

    /** The fields of one kind of line, from left to right. {@code name} is for messages. */
    record LineLayout(String name, List<Slice> slices) {
        int end() {
            return slices.getLast().end();
        }

        int minimumLength() {
            return end() == LayoutEntry.LINE_END ? slices.getLast().start() : end();
        }
    }

    final TextSyntax syntax;
    final boolean padShortLines;
    final RowSchema schema;
    final LineLayout common;
    final @Nullable Slice typeField;
    final Map<String, LineLayout> types = new LinkedHashMap<>();

    private final List<RecordField> fields = new ArrayList<>();
    private final Map<String, Integer> positions = new HashMap<>();

    FixedWidthFormat(Settings settings) {
        syntax = TextSyntax.wholeLines(
                settings.charset(ReaderProperties.CHARACTER_SET), settings.count(ReaderProperties.LINES_TO_SKIP));
        padShortLines = settings.flag(FixedWidthReader.PAD_SHORT_LINES);
        List<LayoutEntry> shared = LayoutEntry.parseAll("Layout", settings.required(FixedWidthReader.LAYOUT));
        if (shared.isEmpty()) {
            throw Settings.invalid(FixedWidthReader.LAYOUT, "has no fields");
        }
        common = layout("the Layout", shared);
        settings.dynamic().forEach((value, text) -> {
            List<LayoutEntry> entries = new ArrayList<>(shared);
            entries.addAll(LayoutEntry.parseAll("Record type [" + value + "]", text));
            types.put(value.strip(), layout("record type [" + value + "]", entries));
        });
        typeField = typeField(settings.optional(FixedWidthReader.RECORD_TYPE_FIELD), common, types.keySet());
        schema = new RowSchema(new SimpleRecordSchema(fields));
    }

    private LineLayout layout(String name, List<LayoutEntry> entries) {
        Set<String> names = new HashSet<>();
        List<Slice> slices = new ArrayList<>();
        for (LayoutEntry entry : entries) {
            if (!names.add(entry.name())) {
                throw new IllegalArgumentException("Field [" + entry.name() + "] is given twice in " + name);
            }
            slices.add(new Slice(
                    new Column(entry.field(), position(entry.field()), entry.pattern()), entry.start(), entry.end()));
        }
        slices.sort(Comparator.comparingInt(Slice::start));
        for (int i = 1; i < slices.size(); i++) {
            if (slices.get(i).start() < slices.get(i - 1).end()) {
                throw new IllegalArgumentException(
                        "Fields [" + slices.get(i - 1).column().name() + "] and ["
                                + slices.get(i).column().name() + "] overlap in " + name
                                + ": a field includes its end position");
            }
        }
        return new LineLayout(name, slices);
    }

    /** Finds the field in the schema that all record types share, adding it if it is new. */
    private int position(RecordField field) {
        int position = positions.computeIfAbsent(field.getFieldName(), name -> fields.size());
        if (position == fields.size()) {
            fields.add(field);
        } else if (!fields.get(position).getDataType().equals(field.getDataType())) {
            throw new IllegalArgumentException(
                    "Field [" + field.getFieldName() + "] must have the same type in every record type");
        }
        return position;
    }

    private static @Nullable Slice typeField(@Nullable String name, LineLayout common, Set<String> values) {
        if (name == null) {
            if (!values.isEmpty()) {
                throw Settings.invalid(FixedWidthReader.RECORD_TYPE_FIELD, "must be set to tell " + values + " apart");
            }
            return null;
        }
        int index = Names.indexOf(
                common.slices().stream().map(slice -> slice.column().name()).toList(), name);
        if (index < 0) {
            throw Settings.invalid(FixedWidthReader.RECORD_TYPE_FIELD, "[" + name + "] is not a field of the Layout");
        }
        if (values.isEmpty()) {
            throw Settings.invalid(FixedWidthReader.RECORD_TYPE_FIELD, "needs a property for each of its values");
        }
        return common.slices().get(index);
    }
}
