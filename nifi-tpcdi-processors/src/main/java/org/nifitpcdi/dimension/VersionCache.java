package org.nifitpcdi.dimension;

import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Dialect;
import org.nifitpcdi.record.Weights;

/** The versions of the keys that one transaction has asked a dimension for, as far as memory allows. */
final class VersionCache {
    private static final long MEMORY_BYTES = Math.min(Runtime.getRuntime().maxMemory() / 16, 256L << 20);

    private final VersionReader reader;
    private final Map<String, List<Version>> versions = new HashMap<>();
    private final Set<String> overlapping = new HashSet<>();
    private final Map<String, LocalDateTime> emptyStarts = new HashMap<>();
    private long bytes;

    VersionCache(VersionReader reader) {
        this.reader = reader;
    }

    /** In order, and none of them empty; null for a key that is not held. */
    @Nullable
    List<Version> get(String key) {
        return versions.get(key);
    }

    /** When the first version of a key that is held starts, be it empty; null if it has none. */
    @Nullable
    LocalDateTime firstStart(String key) {
        List<Version> list = Objects.requireNonNull(versions.get(key));
        return emptyStarts.getOrDefault(key, list.isEmpty() ? null : list.getFirst().from);
    }

    boolean overlaps(String key) {
        return !overlapping.isEmpty() && overlapping.contains(key);
    }

    /** Forgets all, if it holds too much. */
    void trim() {
        if (bytes > MEMORY_BYTES) {
            clear();
        }
    }

    void clear() {
        versions.clear();
        overlapping.clear();
        emptyStarts.clear();
        bytes = 0;
    }

    /**
     * Reads keys afresh, given by their text.
     *
     * @param bounded whether to give up on keys whose versions take too much memory together
     * @return false if it gave up
     */
    boolean read(Dialect database, Map<String, @Nullable Object[]> keys, boolean bounded) throws SQLException {
        Map<String, List<Version>> found = new HashMap<>();
        keys.keySet().forEach(key -> found.put(key, new ArrayList<>(1)));
        long[] weight = {0};
        boolean whole = reader.read(database, new ArrayList<>(keys.values()), (key, version) -> {
            Objects.requireNonNull(found.get(key)).add(version);
            weight[0] += version.weight();
            return !bounded || keys.size() == 1 || weight[0] < MEMORY_BYTES;
        });
        if (whole) {
            found.forEach(this::put);
            bytes += weight[0];
        }
        return whole;
    }

    private void put(String key, List<Version> list) {
        list.sort(Version.ORDER);
        versions.put(key, Version.nonEmpty(list));
        if (!list.isEmpty() && list.getFirst().isEmpty()) {
            emptyStarts.put(key, list.getFirst().from);
        } else {
            emptyStarts.remove(key);
        }
        bytes += Weights.of(key);
        if (Version.overlap(list)) {
            overlapping.add(key);
        }
    }
}
