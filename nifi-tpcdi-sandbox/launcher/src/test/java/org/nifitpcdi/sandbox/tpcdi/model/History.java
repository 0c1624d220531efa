package org.nifitpcdi.sandbox.tpcdi.model;

import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** A dimension with at most one version of a key in a day. A surrogate key is the text {@code key@EffectiveDate}. */
final class History {
    private final String surrogateKey;
    private final String naturalKey;
    private final Map<String, TreeMap<LocalDate, Row>> versions = new LinkedHashMap<>();

    History(String surrogateKey, String naturalKey) {
        this.surrogateKey = surrogateKey;
        this.naturalKey = naturalKey;
    }

    /** The version to write a change into: the day's own, or else a new one that starts as a copy of the last. */
    Row change(String key, LocalDate day, Batch batch) {
        TreeMap<LocalDate, Row> history = versions.computeIfAbsent(key, unused -> new TreeMap<>());
        if (history.higherKey(day) != null) {
            throw new IllegalStateException("A change of [" + key + "] on " + day + " is out of order");
        }
        if (!history.containsKey(day)) {
            Row version = new Row();
            if (!history.isEmpty()) {
                version.setAll(current(key));
                current(key).set("IsCurrent", false).set("EndDate", day);
            }
            version.set(surrogateKey, key + "@" + day)
                    .set(naturalKey, key)
                    .set("IsCurrent", true)
                    .set("BatchID", batch.id())
                    .set("EffectiveDate", day)
                    .set("EndDate", "9999-12-31");
            history.put(day, version);
        }
        return history.get(day);
    }

    Set<String> keys() {
        return versions.keySet();
    }

    Row current(String key) {
        return asOf(key, LocalDate.MAX);
    }

    Row asOf(String key, LocalDate day) {
        if (!versions.containsKey(key) || versions.get(key).floorKey(day) == null) {
            throw new IllegalStateException("No version of " + naturalKey + " [" + key + "] on " + day);
        }
        return versions.get(key).floorEntry(day).getValue();
    }

    /** The keys whose current version points to any version of a parent. */
    List<String> childrenOf(String parentKey, String column) {
        return keys().stream()
                .filter(key -> current(key).get(column).startsWith(parentKey + "@"))
                .toList();
    }

    List<Row> rows() {
        return versions.values().stream().flatMap(h -> h.values().stream()).toList();
    }

    static String naturalKeyOf(String surrogateKey) {
        return surrogateKey.substring(0, surrogateKey.lastIndexOf('@'));
    }
}
