package org.nifitpcdi.sandbox.tpcdi.model;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** Named text values, with null for NULL. As in SQL, the case of a name does not matter. */
public final class Row {
    private final Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    static Row of(List<String> names, List<String> fields) {
        if (names.size() != fields.size()) {
            throw new IllegalArgumentException("Expected the fields " + names + " but found " + fields);
        }
        Row row = new Row();
        for (int i = 0; i < names.size(); i++) {
            row.set(names.get(i), fields.get(i).isEmpty() ? null : fields.get(i));
        }
        return row;
    }

    public Set<String> names() {
        return values.keySet();
    }

    public String get(String name) {
        if (!values.containsKey(name)) {
            throw new IllegalArgumentException("No [" + name + "] in " + values);
        }
        return values.get(name);
    }

    boolean is(String name, String value) {
        return Objects.equals(get(name), value);
    }

    BigDecimal number(String name) {
        return get(name) == null ? null : new BigDecimal(get(name));
    }

    /** The date of a date or a timestamp. */
    LocalDate date(String name) {
        return LocalDate.parse(get(name).substring(0, 10));
    }

    Row set(String name, Object value) {
        values.put(name, Objects.toString(value, null));
        return this;
    }

    Row setAll(Row source) {
        values.putAll(source.values);
        return this;
    }

    Row copy(Row source, String... names) {
        for (String name : names) {
            set(name, source.get(name));
        }
        return this;
    }

    boolean includes(Row other) {
        return values.entrySet().containsAll(other.values.entrySet());
    }
}
