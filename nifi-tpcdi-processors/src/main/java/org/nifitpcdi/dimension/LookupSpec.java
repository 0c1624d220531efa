package org.nifitpcdi.dimension;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.SetupException;
import org.nifitpcdi.record.Names;

/**
 * One lookup, as its dynamic properties give it.
 *
 * @param settings by the part of the property's name after the dot
 */
record LookupSpec(String name, Map<String, String> settings) {
    private static final List<String> REQUIRED = List.of("table", "keys", "outputs");
    private static final List<String> OPTIONAL =
            List.of("time", "validity", "miss", "unknown", "inferred", "surrogate", "current");

    /** What a key does that has no version at the wanted time. */
    enum Miss {
        BAD_RECORD,
        NULL,
        UNKNOWN,
        INFER
    }

    /** The lookups that properties named {@code <lookup>.<setting>} describe, in order of their names. */
    static List<LookupSpec> parse(Map<String, String> properties, Map<String, String> defaults) {
        Map<String, LookupSpec> specs = new TreeMap<>();
        properties.forEach((property, value) -> {
            int dot = property.lastIndexOf('.');
            String setting = property.substring(dot + 1);
            if (dot < 1 || !(REQUIRED.contains(setting) || OPTIONAL.contains(setting))) {
                throw new SetupException("Property [" + property + "] must be a lookup's name followed by ."
                        + String.join(", .", REQUIRED) + ", ." + String.join(", .", OPTIONAL));
            }
            specs.computeIfAbsent(property.substring(0, dot), name -> new LookupSpec(name, new HashMap<>(defaults)))
                    .settings
                    .put(setting, value);
        });
        if (specs.isEmpty()) {
            throw new SetupException("Add a lookup: the properties <name>.table, <name>.keys and <name>.outputs");
        }
        specs.values().forEach(spec -> REQUIRED.forEach(spec::required));
        return List.copyOf(specs.values());
    }

    String table() {
        return required("table");
    }

    /** Field on the left, column on the right. */
    List<Names.Pair> keys() {
        return Names.pairs(required("keys"));
    }

    /** Field on the left, column on the right. */
    List<Names.Pair> outputs() {
        return Names.pairs(required("outputs"));
    }

    /** Null for the current version. */
    @Nullable
    String timeField() {
        return settings.get("time");
    }

    /** The two validity columns; none for a table without versions. */
    List<String> validity() {
        return Names.split(unlessNone("validity"));
    }

    Miss miss() {
        return switch (Names.fold(required("miss"))) {
            case "bad-record" -> Miss.BAD_RECORD;
            case "null" -> Miss.NULL;
            case "unknown" -> Miss.UNKNOWN;
            case "infer" -> Miss.INFER;
            default ->
                throw new SetupException("Property [" + name + ".miss] must be bad-record, null, unknown or infer");
        };
    }

    String unknownKey() {
        return required("unknown");
    }

    /** Column on the left, value on the right. */
    List<Names.Pair> inferredValues() {
        return Names.pairs(settings.get("inferred"));
    }

    @Nullable
    String surrogate() {
        return settings.get("surrogate");
    }

    @Nullable
    String currentFlag() {
        return unlessNone("current");
    }

    private @Nullable String unlessNone(String setting) {
        String value = settings.get(setting);
        return value == null || Names.fold(value).equals("none") ? null : value;
    }

    private String required(String setting) {
        String value = settings.getOrDefault(setting, "");
        if (Names.split(value).isEmpty()) {
            throw new SetupException("Property [" + name + "." + setting + "] is missing or empty");
        }
        return value;
    }
}
