package org.nifitpcdi.history;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.ColumnType;
import org.nifitpcdi.database.FieldMatching;
import org.nifitpcdi.database.Kind;
import org.nifitpcdi.database.Values;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.Names;
import org.nifitpcdi.record.Numbers;
import org.nifitpcdi.record.RecordCursor;

/** Reads the {@link ControlFields} of a cursor's current record. */
public final class ControlReader {
    /** What Debezium sends in place of a large value that an update left as it was. */
    private static final String UNAVAILABLE = "__debezium_unavailable_value";

    private static final byte[] UNAVAILABLE_BYTES = UNAVAILABLE.getBytes(StandardCharsets.UTF_8);
    private static final long LAST_SECOND = Trace.NEVER.toEpochSecond(ZoneOffset.UTC);

    private final RecordCursor records;
    private final @Nullable ChronoUnit epochUnit;
    private final int timeField;
    private final int sequenceField;
    private final int operationField;

    public ControlReader(RecordCursor records, ControlFields fields) {
        this.records = records;
        epochUnit = fields.epochUnit();
        timeField = indexOf(fields.time());
        sequenceField = indexOf(fields.sequence());
        operationField = indexOf(fields.operation());
    }

    /** The index of the time field, or -1. */
    public int timeField() {
        return timeField;
    }

    public boolean isDelete() throws InvalidValueException {
        return operationField >= 0 && (Boolean) read(operationField, Operations::isDelete);
    }

    /** The sequence as the converter gives it, or zero if no field gives one. */
    public Object sequence(ColumnType.Converter converter) throws InvalidValueException {
        return sequenceField < 0 ? BigDecimal.ZERO : read(sequenceField, converter);
    }

    /** What the converter makes of the date or time that the time field stands for. There must be such a field. */
    public Object time(ColumnType.Converter converter) throws InvalidValueException {
        return read(timeField, value -> converter.convert(moment(value)));
    }

    /** Whether a change feed has put a placeholder in the field, since it does not know the value. */
    public boolean isUnavailable(FieldMatching.Binding binding) throws InvalidValueException {
        Object value = operationField < 0 ? null : records.get(binding.field());
        if (value == null || value instanceof String) {
            return UNAVAILABLE.equals(value);
        }
        return binding.column().type().kind() == Kind.BINARY && Values.same(binding.read(records), UNAVAILABLE_BYTES);
    }

    private Object moment(Object value) throws InvalidValueException {
        if (epochUnit != null) {
            long limit = LAST_SECOND * TimeUnit.of(epochUnit).convert(1, TimeUnit.SECONDS);
            return Instant.EPOCH.plus(Numbers.toLong(value, -limit, limit), epochUnit);
        }
        if (value instanceof Number) {
            throw new InvalidValueException(value, "is a number: set Effective Time Unit to what it counts since 1970");
        }
        return value;
    }

    private int indexOf(@Nullable String field) {
        return field == null ? -1 : Names.require(records.fieldNames(), field);
    }

    private Object read(int field, ColumnType.Converter converter) throws InvalidValueException {
        Object value = records.get(field);
        try {
            if (value == null) {
                throw new InvalidValueException(
                        (field == operationField ? "names the operation" : "orders the changes") + ", and is null");
            }
            return converter.convert(value);
        } catch (InvalidValueException e) {
            throw e.inField(records.fieldNames().get(field));
        }
    }
}
