package org.nifitpcdi.dimension;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The fields that steer a change, each of them optional.
 *
 * @param nullOverwrites whether null is a value, rather than a way of not mentioning a column
 */
record ChangeFields(
        @Nullable String time,
        @Nullable String sequence,
        @Nullable String cleared,
        @Nullable String operation,
        boolean nullOverwrites) {

    List<String> names() {
        return Stream.of(time, sequence, cleared, operation)
                .filter(Objects::nonNull)
                .toList();
    }
}
