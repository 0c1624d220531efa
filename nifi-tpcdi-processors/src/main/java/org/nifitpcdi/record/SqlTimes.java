package org.nifitpcdi.record;

import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import org.jspecify.annotations.Nullable;

/** Dates and times in the {@code java.sql} classes that stock components expect. */
public final class SqlTimes {
    private SqlTimes() {}

    /** A {@code java.time} value as NiFi's records hold it; any other value as it is. */
    public static @Nullable Object toSql(@Nullable Object value) {
        return switch (value) {
            case LocalDate date -> java.sql.Date.valueOf(date);
            // Time.valueOf would drop the milliseconds.
            case LocalTime time ->
                new Time(Timestamp.valueOf(time.atDate(LocalDate.EPOCH))
                        .toInstant()
                        .toEpochMilli());
            case LocalDateTime dateTime -> Timestamp.valueOf(dateTime);
            case Instant instant -> Timestamp.from(instant);
            case null, default -> value;
        };
    }

    /**
     * A date or time as the {@code java.sql} value that NiFi expects, unless that would change it: a Time has only
     * milliseconds, and a Timestamp has no wall clock that the JVM's zone skips. NiFi's converters take both kinds.
     */
    public static @Nullable Object toSqlIfExact(@Nullable Object value) {
        Object sql = toSql(value);
        boolean exact =
                switch (sql) {
                    case Timestamp timestamp
                    when value instanceof LocalDateTime ->
                        timestamp.toLocalDateTime().equals(value);
                    case java.sql.Date date
                    when value instanceof LocalDate -> date.toLocalDate().equals(value);
                    case null, default -> !(value instanceof LocalTime time) || time.toNanoOfDay() % 1_000_000 == 0;
                };
        return exact ? sql : value;
    }
}
