package org.nifitpcdi.join;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.nifi.serialization.record.MapRecord;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordSchema;
import org.apache.nifi.serialization.record.SerializedForm;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.RowReader;
import org.nifitpcdi.spill.Packer;
import org.nifitpcdi.spill.Unpacker;

/** Packs any record value, nested ones too, so that a writer cannot tell the copy from the value. */
final class ValueCodec {
    private static final Shape[] SHAPES = Shape.values();

    private final Packer packer = new Packer();
    /** Schemas and array classes are few, so they stay on the heap and are packed as an index. */
    private final List<Object> shared = new ArrayList<>();

    private final Map<Object, Integer> sharedIndex = new HashMap<>();

    private enum Shape {
        SINGLE,
        ABSENT,
        /** Text that UTF-8 cannot hold, since it has half of a surrogate pair. */
        CHARS,
        ARRAY,
        LIST,
        MAP,
        RECORD
    }

    /** Equal keys give equal bytes. */
    byte[] pack(@Nullable Object value) {
        write(value);
        return packer.finish();
    }

    @Nullable
    Object unpack(byte[] packed) {
        return read(new Unpacker(packed));
    }

    private void write(@Nullable Object value) {
        if (value == RowReader.ABSENT) {
            shape(Shape.ABSENT);
        } else if (value instanceof String text && hasLoneSurrogate(text)) {
            shape(Shape.CHARS);
            packer.number(text.length());
            text.chars().forEach(packer::number);
        } else if (value instanceof Object[] items) {
            shape(Shape.ARRAY);
            share(items.getClass().getComponentType());
            writeItems(Arrays.asList(items));
        } else if (value instanceof Collection<?> items) {
            shape(Shape.LIST);
            writeItems(items);
        } else if (value instanceof Map<?, ?> map) {
            shape(Shape.MAP);
            writeItems(map.keySet());
            map.values().forEach(this::write);
        } else if (value instanceof Record record) {
            writeRecord(record);
        } else {
            shape(Shape.SINGLE);
            packer.value(value);
        }
    }

    /** A writer of the reader's format copies a nested record's source text, so that goes along. */
    private void writeRecord(Record record) {
        shape(Shape.RECORD);
        share(record.getSchema());
        write(record.toMap());
        packer.value(record.isDropUnknownFields());
        SerializedForm form = record.getSerializedForm().orElse(null);
        packer.value(form == null ? null : form.getMimeType());
        if (form != null) {
            write(form.getSerialized());
        }
    }

    private void writeItems(Collection<?> items) {
        packer.number(items.size());
        items.forEach(this::write);
    }

    private @Nullable Object read(Unpacker in) {
        return switch (SHAPES[(int) in.number()]) {
            case SINGLE -> in.value();
            case ABSENT -> RowReader.ABSENT;
            case CHARS -> readChars(in);
            case ARRAY -> readItems(in, (Class<?>) shared.get((int) in.number()));
            case LIST -> Arrays.asList(readItems(in, Object.class));
            case MAP -> readMap(in);
            case RECORD -> readRecord(in);
        };
    }

    private @Nullable Object[] readItems(Unpacker in, Class<?> type) {
        @Nullable Object[] items = (Object[]) Array.newInstance(type, (int) in.number());
        for (int i = 0; i < items.length; i++) {
            items[i] = read(in);
        }
        return items;
    }

    private Map<@Nullable Object, @Nullable Object> readMap(Unpacker in) {
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        for (Object key : readItems(in, Object.class)) {
            map.put(key, read(in));
        }
        return map;
    }

    @SuppressWarnings("unchecked")
    private Record readRecord(Unpacker in) {
        RecordSchema schema = (RecordSchema) shared.get((int) in.number());
        Map<String, Object> values = (Map<String, Object>) requireNonNull(read(in));
        boolean dropUnknown = Boolean.TRUE.equals(in.value());
        SerializedForm form =
                in.value() instanceof String type ? SerializedForm.of(requireNonNull(read(in)), type) : null;
        return new MapRecord(schema, values, form, false, dropUnknown);
    }

    private static String readChars(Unpacker in) {
        char[] chars = new char[(int) in.number()];
        for (int i = 0; i < chars.length; i++) {
            chars[i] = (char) in.number();
        }
        return new String(chars);
    }

    private static boolean hasLoneSurrogate(String text) {
        int i = 0;
        while (i < text.length()) {
            int point = text.codePointAt(i);
            if (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE) {
                return true;
            }
            i += Character.charCount(point);
        }
        return false;
    }

    private void share(Object value) {
        packer.number(sharedIndex.computeIfAbsent(value, added -> {
            shared.add(added);
            return shared.size() - 1;
        }));
    }

    @SuppressWarnings("EnumOrdinal")
    private void shape(Shape shape) {
        packer.number(shape.ordinal());
    }
}
