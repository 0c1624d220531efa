package org.nifitpcdi.parquet;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.record.DataType;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation.ListLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapKeyValueTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapLogicalTypeAnnotation;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.SqlTimes;
import org.nifitpcdi.record.Texts;

/** Turns a file's schema into a record schema and its readers, with the layouts of lists and maps that old writers use. */
final class FieldReaders {
    private final Iterator<ColumnDescriptor> descriptors;
    private final boolean oldCalendar;

    private FieldReaders(Footer footer) {
        descriptors = footer.schema().getColumns().iterator();
        oldCalendar = footer.oldCalendar();
    }

    static StructReader root(Footer footer) throws MalformedRecordException {
        try {
            return new FieldReaders(footer).struct(footer.schema(), 0, 0);
        } catch (IllegalArgumentException e) {
            throw new MalformedRecordException("Cannot read the Parquet file: " + e.getMessage(), e);
        }
    }

    private StructReader struct(GroupType group, int definition, int repetition) {
        if (group.getFieldCount() == 0) {
            throw new IllegalArgumentException("a group has no fields");
        }
        List<RecordField> fields = new ArrayList<>();
        List<FieldReader> readers = new ArrayList<>();
        for (Type type : group.getFields()) {
            try {
                readers.add(field(type, definition, repetition));
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException("field [" + type.getName() + "]: " + e.getMessage(), e);
            }
            fields.add(
                    new RecordField(type.getName(), readers.getLast().type(), type.isRepetition(Repetition.OPTIONAL)));
        }
        return new StructReader(fields, readers);
    }

    /** Takes the levels of the group that holds the field. */
    private FieldReader field(Type type, int definition, int repetition) {
        return switch (type.getRepetition()) {
            case REQUIRED -> value(type, definition, repetition);
            case OPTIONAL -> value(type, definition + 1, repetition);
            case REPEATED -> list(value(type, definition + 1, repetition + 1), definition, repetition + 1);
        };
    }

    /** Takes the levels of the field itself. */
    private FieldReader value(Type type, int definition, int repetition) {
        if (type.isPrimitive()) {
            Decoding decoding = Decoding.of(type.asPrimitiveType());
            return leaf(oldCalendar ? decoding.modernOnly() : decoding, definition);
        }
        GroupType group = type.asGroupType();
        return switch (group.getLogicalTypeAnnotation()) {
            case null -> record(struct(group, definition, repetition), definition);
            case ListLogicalTypeAnnotation ignored ->
                list(element(group, definition + 1, repetition + 1), definition, repetition + 1);
            case MapLogicalTypeAnnotation ignored -> map(entry(group), definition, repetition + 1);
            case MapKeyValueTypeAnnotation ignored -> map(entry(group), definition, repetition + 1);
            default ->
                throw new IllegalArgumentException("type " + group.getLogicalTypeAnnotation() + " is not supported");
        };
    }

    private FieldReader leaf(Decoding decoding, int definition) {
        ColumnCursor column = new ColumnCursor(descriptors.next(), decoding.decoder());
        DataType type = decoding.type();
        return type.getFieldType() == RecordFieldType.ARRAY
                ? new FieldReader(
                        type, definition, List.of(column), () -> boxed((byte[]) requireNonNull(column.take())))
                : new FieldReader(type, definition, List.of(column), null);
    }

    /** NiFi's writers expect binary data in this form. */
    private static Byte[] boxed(byte[] bytes) {
        Byte[] boxed = new Byte[bytes.length];
        Arrays.setAll(boxed, i -> bytes[i]);
        return boxed;
    }

    private static FieldReader record(StructReader struct, int definition) {
        DataType type = RecordFieldType.RECORD.getRecordDataType(struct.schema().schema());
        return new FieldReader(type, definition, struct.columns(), struct::readRecord);
    }

    private static Type entry(GroupType group) {
        if (group.getFieldCount() != 1 || !group.getType(0).isRepetition(Repetition.REPEATED)) {
            throw new IllegalArgumentException("a list or map must hold one repeated field");
        }
        return group.getType(0);
    }

    /** In the two-level layouts the repeated field is the element; in the standard one it wraps the element. */
    private FieldReader element(GroupType list, int definition, int repetition) {
        Type entry = entry(list);
        boolean twoLevels = entry.isPrimitive()
                || entry.asGroupType().getFieldCount() != 1
                || entry.asGroupType().getType(0).isRepetition(Repetition.REPEATED)
                || entry.getName().equals("array")
                || entry.getName().equals(list.getName() + "_tuple");
        return twoLevels
                ? value(entry, definition, repetition)
                : field(entry.asGroupType().getType(0), definition, repetition);
    }

    private static FieldReader list(FieldReader element, int definition, int repetition) {
        // NiFi takes an array of BYTE for binary data.
        boolean bytes = element.type().getFieldType() == RecordFieldType.BYTE;
        DataType type = RecordFieldType.ARRAY.getArrayDataType(
                bytes ? RecordFieldType.SHORT.getDataType() : element.type(), true);
        return new FieldReader(type, definition, element.columns(), () -> {
            List<@Nullable Object> items = element.readRepeated(repetition, definition + 1);
            items.replaceAll(
                    item -> item instanceof Byte number ? (Object) number.shortValue() : SqlTimes.toSqlIfExact(item));
            return items.toArray();
        });
    }

    private FieldReader map(Type entry, int definition, int repetition) {
        if (entry.isPrimitive() || entry.asGroupType().getFieldCount() != 2) {
            throw new IllegalArgumentException("a map's entry must have a key and a value");
        }
        FieldReader key = field(entry.asGroupType().getType(0), definition + 1, repetition);
        FieldReader value = field(entry.asGroupType().getType(1), definition + 1, repetition);
        List<ColumnCursor> columns =
                Stream.concat(key.columns().stream(), value.columns().stream()).toList();
        return new FieldReader(
                RecordFieldType.MAP.getMapDataType(value.type(), true),
                definition,
                columns,
                () -> zip(
                        key.readRepeated(repetition, definition + 1), value.readRepeated(repetition, definition + 1)));
    }

    private static Map<String, @Nullable Object> zip(List<@Nullable Object> keys, List<@Nullable Object> values)
            throws InvalidValueException {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            Object key = keys.get(i);
            if (key != null) {
                map.put(Texts.toText(key), SqlTimes.toSqlIfExact(values.get(i)));
            }
        }
        if (map.size() != values.size()) {
            throw new InvalidValueException(keys, "as a map's keys has a null, or one key twice");
        }
        return map;
    }
}
