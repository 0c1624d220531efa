package org.nifitpcdi.format;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** A cache for keys that come from FlowFiles. They are few in practice, so it simply starts again when it is full. */
public final class BoundedCache<K, V> {
    private static final int CAPACITY = 100;

    private final Map<K, V> entries = new ConcurrentHashMap<>();

    public V get(K key, Function<K, V> loader) {
        V value = entries.get(key);
        if (value == null) {
            value = loader.apply(key);
            if (entries.size() >= CAPACITY) {
                entries.clear();
            }
            entries.put(key, value);
        }
        return value;
    }
}
