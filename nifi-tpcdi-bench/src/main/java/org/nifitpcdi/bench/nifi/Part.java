package org.nifitpcdi.bench.nifi;

import java.util.HashMap;
import java.util.Map;

/**
 * A processor or a controller service, before it is on the canvas.
 *
 * @param type the simple name of its class
 * @param services by the property that names them; they last for one run
 */
public record Part(String type, Map<String, String> properties, Map<String, Part> services) {
    public static Part of(String type) {
        return new Part(type, Map.of(), Map.of());
    }

    public Part with(String property, String value) {
        return new Part(type, plus(properties, property, value), services);
    }

    public Part with(String property, Part service) {
        return new Part(type, properties, plus(services, property, service));
    }

    /** Leaves out the properties, since one may be a password. */
    @Override
    public String toString() {
        return type;
    }

    private static <V> Map<String, V> plus(Map<String, V> map, String key, V value) {
        Map<String, V> longer = new HashMap<>(map);
        longer.put(key, value);
        return Map.copyOf(longer);
    }
}
