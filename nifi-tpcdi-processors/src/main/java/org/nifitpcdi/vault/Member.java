package org.nifitpcdi.vault;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.Position;

/**
 * A row's worth of a satellite's state. A state is a set of members by their ids: at most one, except in a multi-active
 * satellite.
 */
final class Member {
    /** Equal for the same hashdiff and child key, link or status. */
    final Object id;

    final @Nullable Object[] values;

    /** The record that has brought it; null for a stored one. */
    final @Nullable Position position;

    Member(@Nullable Object[] values, int identity, @Nullable Position position) {
        this.values = values;
        this.position = position;
        List<@Nullable Object> parts = new ArrayList<>(identity);
        for (int i = 0; i < identity; i++) {
            parts.add(
                    switch (values[i]) {
                        case null -> null;
                        case byte[] bytes -> ByteBuffer.wrap(bytes);
                        case BigDecimal decimal -> decimal.stripTrailingZeros();
                        case Object other -> other;
                    });
        }
        id = parts;
    }
}
