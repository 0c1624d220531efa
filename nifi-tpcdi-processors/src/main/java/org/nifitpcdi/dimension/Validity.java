package org.nifitpcdi.dimension;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.util.function.Supplier;
import org.apache.nifi.components.PropertyDescriptor;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Column;
import org.nifitpcdi.database.Kind;
import org.nifitpcdi.database.SetupException;
import org.nifitpcdi.history.TimeColumn;
import org.nifitpcdi.history.Trace;
import org.nifitpcdi.processor.Properties;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.Times;

/** A dimension's pair of validity columns. Its times are those of a {@link TimeColumn}. */
final class Validity {
    static final PropertyDescriptor FROM = Properties.text("Valid From Column", "When a version starts, inclusive.")
            .required(true)
            .defaultValue("valid_from")
            .build();

    static final PropertyDescriptor TO = Properties.text("Valid To Column", "When a version ends, exclusive.")
            .required(true)
            .defaultValue("valid_to")
            .build();

    static final PropertyDescriptor OPEN_END = Properties.text(
                    "Open End",
                    "What stands in the valid-to column of a current version, such as 9999-12-31. Unset: NULL.")
            .build();

    /** An end in this year or later can only be some tool's open end. */
    static final int FAR_FUTURE_YEAR = 2099;

    private static final int SEQUENCE_DIGITS = 40;

    private final Column from;
    private final Column to;
    private final Kind kind;
    private final TimeColumn scale;
    private final ZoneId zone;
    private final @Nullable Object openValue;
    private final LocalDateTime openEnd;

    Validity(Column from, Column to, @Nullable String openEnd, ZoneId zone) {
        this.from = from;
        this.to = to;
        this.zone = zone;
        kind = from.type().kind();
        if (!TimeColumn.fits(from) || !from.type().equals(to.type()) || from.equals(to)) {
            throw new SetupException("Validity columns [" + from.name() + "] and [" + to.name()
                    + "] must be two columns of one date or timestamp type");
        }
        scale = new TimeColumn(from);
        try {
            openValue = openEnd == null ? null : to.type().converter(zone).convert(openEnd);
        } catch (InvalidValueException e) {
            throw new SetupException("Open End: " + e.reason());
        }
        this.openEnd = openValue == null ? TimeColumn.BEYOND : TimeColumn.read(openValue);
    }

    /** Refuses the end of a key's last version if it looks like an open end that the processor was not told of. */
    static void refuseOpenEnd(@Nullable LocalDateTime end, Supplier<String> version) {
        if (end != null && end.getYear() >= FAR_FUTURE_YEAR) {
            throw new SetupException(version.get() + " ends on " + end.toLocalDate()
                    + ". If that marks a current version, set Open End to it");
        }
    }

    Column from() {
        return from;
    }

    Column to() {
        return to;
    }

    /**
     * Places a record's value on the timeline, to the microsecond. Time never runs backwards there: in columns without a
     * zone, all of an hour that the clocks repeat stands at the end of its first passing.
     */
    LocalDateTime time(Object value) throws InvalidValueException {
        LocalDateTime time =
                kind == Kind.INSTANT ? TimeColumn.read(Times.toInstant(value, zone)) : Times.toDateTime(value, zone);
        ZoneOffsetTransition repeat = repeatAt(value, time);
        time = repeat == null ? time : repeat.getDateTimeBefore().minusNanos(1);
        if (time.isBefore(Trace.EARLIEST) || !time.isBefore(openEnd)) {
            throw new InvalidValueException(value, "is not between the year 1 and the open end");
        }
        return time.truncatedTo(ChronoUnit.MICROS);
    }

    /** A sequence that also keeps apart the values which {@link #time} has placed at the end of a repeated hour. */
    BigDecimal sequence(Object value, LocalDateTime time, BigDecimal sequence) throws InvalidValueException {
        ZoneOffsetTransition repeat = repeatAt(value, time);
        return repeat == null
                ? sequence
                : BigDecimal.valueOf(
                                1 + ChronoUnit.MICROS.between(repeat.getInstant(), Times.toInstant(value, zone)),
                                -SEQUENCE_DIGITS)
                        .add(sequence);
    }

    private @Nullable ZoneOffsetTransition repeatAt(Object value, LocalDateTime time) throws InvalidValueException {
        return kind == Kind.INSTANT ? null : TimeColumn.repeatAt(value, time, zone);
    }

    /** The start of the smallest step that the columns can tell apart, such as the day, in which a time falls. */
    LocalDateTime unit(LocalDateTime time) {
        return scale.unit(time);
    }

    /** Reads the valid-from column, in which null means since always. */
    LocalDateTime start(@Nullable Object stored) {
        return stored == null ? LocalDateTime.MIN : TimeColumn.read(stored);
    }

    /** Reads the valid-to column; null if the version is open. */
    @Nullable
    LocalDateTime end(@Nullable Object stored) {
        LocalDateTime end = stored == null ? TimeColumn.BEYOND : TimeColumn.read(stored);
        return end.isBefore(openEnd) ? end : null;
    }

    /** The column value for a start or an end, where null is the open end. */
    @Nullable
    Object stored(@Nullable LocalDateTime time) {
        return time == null ? openValue : scale.stored(time);
    }
}
