package org.nifitpcdi.history;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Column;
import org.nifitpcdi.database.Kind;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.Times;

/** A date or timestamp column whose values are wall clocks: in UTC if it has a zone, and otherwise as it holds them. */
public final class TimeColumn {
    /** Later than any value but PostgreSQL's infinity. */
    public static final LocalDateTime BEYOND = LocalDateTime.of(10_000, 1, 1, 0, 0);

    private static final Set<Kind> KINDS = Set.of(Kind.DATE, Kind.TIMESTAMP, Kind.INSTANT);

    private final Column column;
    private final Kind kind;
    private final int tickNanos;

    /** Takes a column that {@link #fits}. */
    public TimeColumn(Column column) {
        this.column = column;
        kind = column.type().kind();
        tickNanos = column.type().tickNanos();
    }

    public static boolean fits(Column column) {
        return KINDS.contains(column.type().kind());
    }

    public Column column() {
        return column;
    }

    /** The start of the smallest step that the column can tell apart, such as the day, in which a time falls. */
    public LocalDateTime unit(LocalDateTime time) {
        return kind == Kind.DATE
                ? time.truncatedTo(ChronoUnit.DAYS)
                : time.minusNanos(time.toLocalTime().toNanoOfDay() % tickNanos);
    }

    /** The start of the next unit. */
    public LocalDateTime next(LocalDateTime unit) {
        return kind == Kind.DATE ? unit.plusDays(1) : unit.plusNanos(tickNanos);
    }

    /** The column's value for the start of a unit. */
    public Object stored(LocalDateTime unit) {
        return switch (kind) {
            case DATE -> unit.toLocalDate();
            case INSTANT -> unit.toInstant(ZoneOffset.UTC);
            default -> unit;
        };
    }

    /** The change of clocks after which an instant shows this wall clock for the second time; null for any other. */
    public static @Nullable ZoneOffsetTransition repeatAt(Object value, LocalDateTime time, ZoneId zone)
            throws InvalidValueException {
        ZoneOffsetTransition transition = zone.getRules().getTransition(time);
        return transition != null
                        && transition.isOverlap()
                        && Times.temporal(value) instanceof Instant instant
                        && !instant.isBefore(transition.getInstant())
                ? transition
                : null;
    }

    /** The wall clock that a value of such a column stands for. */
    public static LocalDateTime read(Object stored) {
        return switch (stored) {
            case LocalDate date -> date.atStartOfDay();
            // PostgreSQL's infinities are read as instants that no wall clock can show.
            case Instant instant when instant.isAfter(BEYOND.toInstant(ZoneOffset.UTC)) -> BEYOND;
            case Instant instant
            when instant.isBefore(LocalDateTime.MIN.toInstant(ZoneOffset.UTC)) -> LocalDateTime.MIN;
            case Instant instant -> LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
            default -> (LocalDateTime) stored;
        };
    }
}
