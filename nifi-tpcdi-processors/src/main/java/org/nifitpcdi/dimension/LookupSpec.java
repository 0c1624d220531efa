package org.nifitpcdi.dimension;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.SetupException;
import org.nifitpcdi.record.Names;

/**
 * One lookup, as its dynamic properties give it.
 *
 * @param keys field on the left, column on the right
 * @param outputs field on the left, column on the right
 * @param timeField null for the current version
 * @param validity the two validity columns; empty for a table without versions
 */
record LookupSpec(
        String table,
        List<Names.Pair> keys,
        List<Names.Pair> outputs,
        @Nullable String timeField,
        List<String> validity) {
    private static final Set<String> SETTINGS = Set.of("table", "keys", "outputs", "time", "validity");

    /** The lookups that properties named {@code <lookup>.<setting>} describe, in order of their names. */
    static List<LookupSpec> parse(Map<String, String> properties, List<String> defaultValidity) {
        Set<String> names = new TreeSet<>();
        for (String property : properties.keySet()) {
            int dot = property.lastIndexOf('.');
            if (dot < 1 || !SETTINGS.contains(property.substring(dot + 1))) {
                throw new SetupException("Property [" + property
                        + "] must be a lookup's name followed by .table, .keys, .outputs, .time or .validity");
            }
            names.add(property.substring(0, dot));
        }
        if (names.isEmpty()) {
            throw new SetupException("Add a lookup: the properties <name>.table, <name>.keys and <name>.outputs");
        }
        return names.stream()
                .map(name -> new LookupSpec(
                        required(properties, name + ".table"),
                        Names.pairs(required(properties, name + ".keys")),
                        Names.pairs(required(properties, name + ".outputs")),
                        properties.get(name + ".time"),
                        validity(properties.get(name + ".validity"), defaultValidity)))
                .toList();
    }

    private static List<String> validity(@Nullable String setting, List<String> otherwise) {
        if (setting == null) {
            return otherwise;
        }
        return Names.fold(setting).equals("none") ? List.of() : Names.split(setting);
    }

    private static String required(Map<String, String> properties, String name) {
        String value = properties.getOrDefault(name, "");
        if (Names.split(value).isEmpty()) {
            throw new SetupException("Property [" + name + "] is missing or empty");
        }
        return value;
    }
}
