package org.nifitpcdi.history;

import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.nifi.components.PropertyDescriptor;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.processor.Properties;
import org.nifitpcdi.processor.Settings;

/**
 * The fields that say when a record's change took effect and whether it is a delete, each of them optional.
 *
 * @param epochUnit what the time counts since 1970; null if it is a date, a timestamp or text
 */
public record ControlFields(
        @Nullable String time,
        @Nullable ChronoUnit epochUnit,
        @Nullable String sequence,
        @Nullable String operation) {
    public static final PropertyDescriptor TIME_FIELD = Properties.text(
                    "Effective Time Field",
                    "The field that says when a change took effect. Unset: the time of the load.")
            .build();

    public static final PropertyDescriptor TIME_UNIT = new PropertyDescriptor.Builder()
            .name("Effective Time Unit")
            .description(
                    "What the Effective Time Field counts since 1970-01-01 UTC, if it is a number, such as Debezium's ts_ms.")
            .allowableValues("seconds", "millis", "micros")
            .dependsOn(TIME_FIELD)
            .build();

    public static final PropertyDescriptor SEQUENCE_FIELD = Properties.text(
                    "Sequence Field",
                    "A numeric field that orders the changes of one key at one time. Unset: their order of arrival.")
            .build();

    public static final PropertyDescriptor OPERATION_FIELD = Properties.text(
                    "Operation Field",
                    "The field that marks deletes: D, DELETE or true, against I, U, c, r, INSERT, UPDATE or false, in any case.")
            .build();

    public static final List<PropertyDescriptor> PROPERTIES =
            List.of(TIME_FIELD, TIME_UNIT, SEQUENCE_FIELD, OPERATION_FIELD);

    public static ControlFields of(Settings settings) {
        String unit = settings.optional(TIME_UNIT);
        return new ControlFields(
                settings.optional(TIME_FIELD),
                unit == null ? null : ChronoUnit.valueOf(unit.toUpperCase(Locale.ROOT)),
                settings.optional(SEQUENCE_FIELD),
                settings.optional(OPERATION_FIELD));
    }

    public List<String> names() {
        return Stream.of(time, sequence, operation).filter(Objects::nonNull).toList();
    }
}
