package org.nifitpcdi.parquet;

import java.time.Instant;
import java.time.LocalTime;
import java.util.Arrays;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.nifitpcdi.record.InvalidValueException;

/** Counts time in one of Parquet's units. */
enum TimeScale {
    MILLISECONDS(TimeUnit.MILLIS, 3, 1_000_000),
    MICROSECONDS(TimeUnit.MICROS, 6, 1_000),
    NANOSECONDS(TimeUnit.NANOS, 9, 1);

    private final TimeUnit unit;
    private final int digits;
    private final long tickNanos;
    private final long ticksPerSecond;

    TimeScale(TimeUnit unit, int digits, long tickNanos) {
        this.unit = unit;
        this.digits = digits;
        this.tickNanos = tickNanos;
        ticksPerSecond = 1_000_000_000 / tickNanos;
    }

    static TimeScale of(TimeUnit unit) {
        return Arrays.stream(values())
                .filter(scale -> scale.unit == unit)
                .findFirst()
                .orElseThrow();
    }

    TimeUnit unit() {
        return unit;
    }

    /** The digits after the second. */
    int digits() {
        return digits;
    }

    long ticks(LocalTime time) {
        return time.toNanoOfDay() / tickNanos;
    }

    long ticks(Instant instant) throws InvalidValueException {
        try {
            return Math.addExact(
                    Math.multiplyExact(instant.getEpochSecond(), ticksPerSecond), instant.getNano() / tickNanos);
        } catch (ArithmeticException e) {
            throw new InvalidValueException(instant, "is outside the years 1678 to 2261, which nanoseconds can count");
        }
    }

    LocalTime time(long ticks) throws InvalidValueException {
        if (ticks < 0 || ticks / ticksPerSecond >= 86_400) {
            throw new InvalidValueException(ticks + " " + unit, "is not a time from 00:00 to before 24:00");
        }
        return LocalTime.ofNanoOfDay(ticks * tickNanos);
    }

    Instant instant(long ticks) {
        return Instant.ofEpochSecond(
                Math.floorDiv(ticks, ticksPerSecond), Math.floorMod(ticks, ticksPerSecond) * tickNanos);
    }
}
