package org.nifitpcdi.sample.tpcdi;

import java.util.EnumMap;
import java.util.Map;

/** What an action supplied for a customer or an account, and all of its fields afterwards. */
record Change(int id, Map<Field, Object> supplied, Map<Field, Object> image) {
    /** The state before the first action. */
    static Change blank(int id) {
        return new Change(id, Map.of(), Map.of());
    }

    Change then(Map<Field, ?> values) {
        Map<Field, Object> next = new EnumMap<>(Field.class);
        next.putAll(image);
        next.putAll(values);
        return new Change(id, Map.copyOf(values), next);
    }

    Object value(Field field) {
        return image.getOrDefault(field, "");
    }
}
