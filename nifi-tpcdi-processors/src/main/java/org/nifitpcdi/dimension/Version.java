package org.nifitpcdi.dimension;

import java.time.LocalDateTime;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Values;
import org.nifitpcdi.record.Weights;

/** One version of a key: as it is stored, or as it is to be. */
final class Version {
    /** By start, and an empty one before another that starts with it. */
    static final Comparator<Version> ORDER = Comparator.<Version, LocalDateTime>comparing(version -> version.from)
            .thenComparing(version -> !version.isEmpty());

    /** In a result, stands for the column's default. */
    static final Object DEFAULT = new Object();

    /** The rough size of a version on the heap, without its values. */
    static final int WEIGHT = 200;

    final LocalDateTime from;

    /** By payload column. */
    final @Nullable Object[] values;

    final @Nullable Object surrogate;

    /** In a result, the stored version that this one replaces; null for a new one. */
    final @Nullable Version stored;

    /** Null while the version is open. */
    @Nullable
    LocalDateTime to;

    /** A version read from the table. */
    Version(LocalDateTime from, @Nullable LocalDateTime to, @Nullable Object[] values, @Nullable Object surrogate) {
        this.from = from;
        this.to = to;
        this.values = values;
        this.surrogate = surrogate;
        stored = null;
    }

    /** A version of a result, open for now. */
    Version(LocalDateTime from, @Nullable Object[] values, @Nullable Version stored) {
        this.from = from;
        this.values = values;
        this.stored = stored;
        surrogate = stored == null ? null : stored.surrogate;
    }

    boolean isEmpty() {
        return to != null && !from.isBefore(to);
    }

    boolean differsFrom(Version other) {
        for (int i = 0; i < values.length; i++) {
            if (values[i] != other.values[i] && !Values.same(values[i], other.values[i])) {
                return true;
            }
        }
        return false;
    }

    /** Its rough size on the heap. */
    long weight() {
        long bytes = WEIGHT;
        for (Object value : values) {
            bytes += Weights.of(value);
        }
        return bytes;
    }

    static List<Version> nonEmpty(List<Version> versions) {
        for (Version version : versions) {
            if (version.isEmpty()) {
                return versions.stream().filter(other -> !other.isEmpty()).toList();
            }
        }
        return versions;
    }

    /** Whether two of the versions, which are in order, cover the same time. */
    static boolean overlap(List<Version> versions) {
        Version previous = null;
        for (Version version : nonEmpty(versions)) {
            if (previous != null && (previous.to == null || previous.to.isAfter(version.from))) {
                return true;
            }
            previous = version;
        }
        return false;
    }

    /** The version that covers a time, among versions that are in order, not empty, and do not overlap. */
    static @Nullable Version at(List<Version> versions, LocalDateTime time) {
        int found = Collections.binarySearch(versions, new Version(time, new Object[0], null), ORDER);
        int index = found < 0 ? -found - 2 : found;
        Version version = index < 0 ? null : versions.get(index);
        return version != null && (version.to == null || time.isBefore(version.to)) ? version : null;
    }
}
