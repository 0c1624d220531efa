package org.nifitpcdi.parquet;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.nifi.serialization.record.Record;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.Texts;

/** Writes a list, whose entries have one part, or a map, whose entries have two. */
final class RepeatedWriter extends FieldWriter {
    private final @Nullable FieldWriter key;
    private final FieldWriter element;
    private final int repeated;

    /** {@code repeated} is the repetition level of every entry but the first. A list has no {@code key}. */
    RepeatedWriter(Type type, int definition, int repeated, @Nullable FieldWriter key, FieldWriter element) {
        super(type, definition, key == null ? List.of(element) : List.of(key, element));
        this.key = key;
        this.element = element;
        this.repeated = repeated;
    }

    @Override
    void writePresent(Object value, int repetition) throws InvalidValueException {
        int level = repetition;
        Collection<?> elements;
        if (key == null) {
            elements = elements(value);
        } else {
            // Sorted, so that equal maps give equal bytes.
            SortedMap<String, @Nullable Object> entries = entries(value);
            for (String name : entries.keySet()) {
                key.write(name, level);
                level = repeated;
            }
            elements = entries.values();
            level = repetition;
        }
        if (elements.isEmpty()) {
            writeNothing(repetition, definition());
        }
        for (Object item : elements) {
            element.write(item, level);
            level = repeated;
        }
    }

    private static Collection<?> elements(Object value) throws InvalidValueException {
        if (value instanceof Object[] items) {
            return Arrays.asList(items);
        }
        if (value instanceof Collection<?> items) {
            return items;
        }
        if (!value.getClass().isArray()) {
            throw new InvalidValueException(value, "is not an array");
        }
        return IntStream.range(0, Array.getLength(value))
                .mapToObj(i -> Array.get(value, i))
                .toList();
    }

    /** The entries of a map or the fields of a record, by their names as text. */
    static SortedMap<String, @Nullable Object> entries(Object value) throws InvalidValueException {
        if (!((value instanceof Record record ? record.toMap() : value) instanceof Map<?, ?> map)) {
            throw new InvalidValueException(value, "is not a map or a record");
        }
        SortedMap<String, @Nullable Object> entries = new TreeMap<>();
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            if (entry.getKey() != null) {
                entries.put(Texts.toText(entry.getKey()), entry.getValue());
            }
        }
        if (entries.size() != map.size()) {
            throw new InvalidValueException(value, "has a null key, or two keys with the same text");
        }
        return entries;
    }
}
