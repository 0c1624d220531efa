package org.nifitpcdi.parquet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.nifi.serialization.record.DataType;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.apache.nifi.serialization.record.RecordSchema;
import org.apache.nifi.serialization.record.type.ArrayDataType;
import org.apache.nifi.serialization.record.type.MapDataType;
import org.apache.nifi.serialization.record.type.RecordDataType;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.Names;

/** Turns a record schema into a file's schema and its writers. A type with no column is an IllegalArgumentException. */
final class FieldWriters {
    private static final int MAX_DEPTH = 100;

    private final WriterSettings settings;
    private final Encodings encodings;
    private final RowGroups rowGroups;

    FieldWriters(WriterSettings settings, RowGroups rowGroups) {
        this.settings = settings;
        this.rowGroups = rowGroups;
        encodings = new Encodings(settings.timeScale(), settings.zone());
    }

    /** A field's name, whether it may be null, and the levels of the group that holds it. */
    private record Place(String name, Repetition kind, int parentDefinition, int repetition, int depth) {
        int definition() {
            return parentDefinition + (kind == Repetition.OPTIONAL ? 1 : 0);
        }

        Place field(RecordField field) {
            return new Place(
                    field.getFieldName(),
                    field.isNullable() ? Repetition.OPTIONAL : Repetition.REQUIRED,
                    definition(),
                    repetition,
                    depth + 1);
        }

        Place entry(String part, Repetition partKind) {
            return new Place(part, partKind, definition() + 1, repetition + 1, depth + 1);
        }
    }

    StructWriter root(RecordSchema schema) {
        Map<Integer, Encoding> chosen = new HashMap<>();
        settings.columnTypes()
                .forEach(
                        (name, type) -> chosen.put(Names.require(schema.getFieldNames(), name), encodings.named(type)));
        return struct(new Place("record", Repetition.REQUIRED, 0, 0, 0), schema, chosen);
    }

    private StructWriter struct(Place place, RecordSchema schema, Map<Integer, Encoding> chosen) {
        if (schema.getFieldCount() == 0) {
            throw new IllegalArgumentException("Parquet cannot hold a record with no fields: set Schema Text");
        }
        List<FieldWriter> writers = new ArrayList<>();
        for (RecordField field : schema.getFields()) {
            Encoding encoding = chosen.get(writers.size());
            try {
                writers.add(
                        encoding == null
                                ? writer(place.field(field), field.getDataType())
                                : leaf(place.field(field), encoding));
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException("field [" + field.getFieldName() + "]: " + e.getMessage());
            }
        }
        GroupType type = new GroupType(
                place.kind(),
                place.name(),
                writers.stream().map(FieldWriter::type).toList());
        return new StructWriter(type, place.definition(), schema.getFields(), writers, settings);
    }

    private FieldWriter writer(Place place, @Nullable DataType declared) {
        if (place.depth() > MAX_DEPTH) {
            throw new IllegalArgumentException("is nested in itself, or more than " + MAX_DEPTH + " levels deep");
        }
        DataType type = Choices.widen(declared);
        return switch (type) {
            case RecordDataType record
            when record.getChildSchema() != null -> struct(place, record.getChildSchema(), Map.of());
            case ArrayDataType array ->
                Choices.widen(array.getElementType()).getFieldType() == RecordFieldType.BYTE
                        ? leaf(place, Encodings.BINARY)
                        : list(place, array);
            case MapDataType map -> map(place, map);
            default -> leaf(place, encodings.of(type, settings));
        };
    }

    private FieldWriter list(Place place, ArrayDataType array) {
        FieldWriter element = writer(place.entry("element", Repetition.OPTIONAL), array.getElementType());
        Type type = Types.list(place.kind()).element(element.type()).named(place.name());
        return new RepeatedWriter(type, place.definition(), place.repetition() + 1, null, element);
    }

    private FieldWriter map(Place place, MapDataType map) {
        FieldWriter key = leaf(place.entry("key", Repetition.REQUIRED), Encodings.STRING);
        FieldWriter value = writer(place.entry("value", Repetition.OPTIONAL), map.getValueType());
        Type type = Types.buildGroup(place.kind())
                .as(LogicalTypeAnnotation.mapType())
                .addField(new GroupType(Repetition.REPEATED, "key_value", key.type(), value.type()))
                .named(place.name());
        return new RepeatedWriter(type, place.definition(), place.repetition() + 1, key, value);
    }

    private FieldWriter leaf(Place place, Encoding encoding) {
        return new LeafWriter(
                encoding.type(place.name(), place.kind()), place.definition(), encoding.encoder(), rowGroups);
    }
}
