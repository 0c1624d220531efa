package org.nifitpcdi.record;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A record's values as the mutable map that {@code MapRecord} needs, without hashing them into a table per record.
 * Fields of the schema live in the row; keys that a processor adds later live in a map beside it.
 */
public final class RowMap extends AbstractMap<String, @Nullable Object> {
    private final Map<String, Integer> positions;
    private final @Nullable Object[] row;
    private @Nullable Map<String, @Nullable Object> added;

    /** {@code positions} must iterate in the order of the row. */
    public RowMap(Map<String, Integer> positions, @Nullable Object[] row) {
        this.positions = positions;
        this.row = row;
    }

    @Override
    public @Nullable Object get(Object key) {
        Integer position = positions.get(key);
        if (position != null) {
            return visible(row[position]);
        }
        return added == null ? null : added.get(key);
    }

    @Override
    public boolean containsKey(Object key) {
        Integer position = positions.get(key);
        if (position != null) {
            return row[position] != RowReader.ABSENT;
        }
        return added != null && added.containsKey(key);
    }

    @Override
    public @Nullable Object put(String key, @Nullable Object value) {
        Integer position = positions.get(key);
        if (position != null) {
            Object previous = row[position];
            row[position] = value;
            return visible(previous);
        }
        if (added == null) {
            added = new LinkedHashMap<>();
        }
        return added.put(key, value);
    }

    @Override
    public @Nullable Object remove(Object key) {
        if (positions.containsKey(key)) {
            return put((String) key, RowReader.ABSENT);
        }
        return added == null ? null : added.remove(key);
    }

    @Override
    public Set<Entry<String, @Nullable Object>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public Iterator<Entry<String, @Nullable Object>> iterator() {
                return new Entries(keys().iterator());
            }

            @Override
            public int size() {
                return keys().size();
            }
        };
    }

    private List<String> keys() {
        List<String> keys = new ArrayList<>(row.length);
        positions.forEach((name, position) -> {
            if (row[position] != RowReader.ABSENT) {
                keys.add(name);
            }
        });
        if (added != null) {
            keys.addAll(added.keySet());
        }
        return keys;
    }

    private static @Nullable Object visible(@Nullable Object value) {
        return value == RowReader.ABSENT ? null : value;
    }

    private final class Entries implements Iterator<Entry<String, @Nullable Object>> {
        private final Iterator<String> keys;
        private @Nullable String current;

        Entries(Iterator<String> keys) {
            this.keys = keys;
        }

        @Override
        public boolean hasNext() {
            return keys.hasNext();
        }

        @Override
        public Entry<String, @Nullable Object> next() {
            String key = keys.next();
            current = key;
            return new SimpleImmutableEntry<String, @Nullable Object>(key, get(key));
        }

        @Override
        public void remove() {
            if (current == null) {
                throw new IllegalStateException("No entry to remove");
            }
            RowMap.this.remove(current);
            current = null;
        }
    }
}
