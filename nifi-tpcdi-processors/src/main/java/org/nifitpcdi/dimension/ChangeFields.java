package org.nifitpcdi.dimension;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.Numbers;

/**
 * The fields that steer a change, each of them optional.
 *
 * @param epochUnit what the time counts since 1970; null if it is a date, a timestamp or text
 * @param nullOverwrites whether null is a value, rather than a way of not mentioning a column
 */
record ChangeFields(
        @Nullable String time,
        @Nullable ChronoUnit epochUnit,
        @Nullable String sequence,
        @Nullable String cleared,
        @Nullable String operation,
        boolean nullOverwrites) {
    private static final long LAST_SECOND = Trace.NEVER.toEpochSecond(ZoneOffset.UTC);

    /** The date or time that a value of the time field stands for. */
    Object moment(Object value) throws InvalidValueException {
        if (epochUnit != null) {
            long limit = LAST_SECOND * TimeUnit.of(epochUnit).convert(1, TimeUnit.SECONDS);
            return Instant.EPOCH.plus(Numbers.toLong(value, -limit, limit), epochUnit);
        }
        if (value instanceof Number) {
            throw new InvalidValueException(value, "is a number: set Effective Time Unit to what it counts since 1970");
        }
        return value;
    }

    List<String> names() {
        return Stream.of(time, sequence, cleared, operation)
                .filter(Objects::nonNull)
                .toList();
    }
}
