package org.nifitpcdi.dimension;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.history.ControlFields;

/**
 * The fields that steer a change, each of them optional.
 *
 * @param nullOverwrites whether null is a value, rather than a way of not mentioning a column
 */
record ChangeFields(ControlFields control, @Nullable String cleared, boolean nullOverwrites) {
    List<String> names() {
        return Stream.concat(control.names().stream(), Stream.ofNullable(cleared))
                .toList();
    }
}
