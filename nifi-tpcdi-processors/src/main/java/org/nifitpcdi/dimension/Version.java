package org.nifitpcdi.dimension;

import java.time.LocalDateTime;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One version of a key: as it is stored, or as it is to be. */
final class Version {
    static final Comparator<Version> ORDER = Comparator.comparing(version -> version.from);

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

    /** The version that covers a time, among versions that are in order and do not overlap. */
    static @Nullable Version at(List<Version> versions, LocalDateTime time) {
        Version probe = new Version(time, new Object[0], null);
        int found = Collections.binarySearch(versions, probe, ORDER);
        int index = found < 0 ? -found - 2 : found;
        Version version = index < 0 ? null : versions.get(index);
        return version != null && (version.to == null || time.isBefore(version.to)) ? version : null;
    }
}
