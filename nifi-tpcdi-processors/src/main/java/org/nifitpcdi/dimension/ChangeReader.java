package org.nifitpcdi.dimension;

import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Column;
import org.nifitpcdi.database.FieldMatching;
import org.nifitpcdi.database.SetupException;
import org.nifitpcdi.history.ControlReader;
import org.nifitpcdi.history.Trace;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.Numbers;
import org.nifitpcdi.record.RecordCursor;

/** Turns records into changes: decides which columns each one supplies, and when. */
final class ChangeReader {
    private final RecordCursor records;
    private final DimensionLayout layout;
    private final FieldMatching matching;
    private final ChangeFields fields;
    private final Stamp stamp;
    private final List<FieldMatching.Binding> key = new ArrayList<>();
    private final List<FieldMatching.Binding> payload = new ArrayList<>();
    private final int[] payloadIndexes;
    private final ControlReader control;
    private final ClearedColumns cleared;

    /** Makes the trace of a record. */
    @FunctionalInterface
    interface Stamp {
        /** The time is null if no field gives it. */
        Trace of(@Nullable LocalDateTime time, BigDecimal sequence, Trace.Type type) throws SQLException;
    }

    ChangeReader(
            RecordCursor records, DimensionLayout layout, FieldMatching matching, ChangeFields fields, Stamp stamp) {
        this.records = records;
        this.layout = layout;
        this.matching = matching;
        this.stamp = stamp;
        this.fields = fields;
        List<String> names = records.fieldNames();
        control = new ControlReader(records, fields.control());
        cleared = new ClearedColumns(records, layout, matching, fields.cleared());
        List<FieldMatching.Binding> bindings = matching.bind(layout.table(), names, fields.names());
        for (Column column : layout.key()) {
            key.add(bindings.stream()
                    .filter(binding -> binding.column().equals(column))
                    .findFirst()
                    .orElseThrow(() -> new SetupException(
                            "No field matches key column [" + column.name() + "]; the fields are " + names)));
        }
        for (FieldMatching.Binding binding : bindings) {
            boolean startsVersion = binding.field() == control.timeField()
                    && binding.column().equals(layout.validity().from());
            if (!key.contains(binding) && !startsVersion) {
                payload.add(binding);
            }
        }
        payloadIndexes = payload.stream()
                .mapToInt(binding -> layout.payloadIndex(binding.column()))
                .toArray();
    }

    /** The natural key of the cursor's current record. */
    @Nullable
    Object[] key() throws InvalidValueException {
        @Nullable Object[] values = new Object[key.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = key.get(i).read(records);
            if (values[i] == null) {
                throw new InvalidValueException("is part of the key, and is null")
                        .inField(key.get(i).fieldName());
            }
        }
        return values;
    }

    /** The change that the cursor's current record stands for. The other values of a delete are not looked at. */
    Change read(@Nullable Object[] keyValues) throws InvalidValueException, SQLException {
        boolean delete = control.isDelete();
        Trace trace = trace(delete ? Trace.Type.DELETE : Trace.Type.CHANGE);
        @Nullable Object[] values = new Object[layout.payload().size()];
        if (!delete) {
            matching.checkStrayFields(records);
            for (int i = 0; i < payloadIndexes.length; i++) {
                FieldMatching.Binding binding = payload.get(i);
                if (supplies(binding)) {
                    values[payloadIndexes[i]] = binding.read(records);
                    trace.supplied().set(payloadIndexes[i]);
                }
            }
            cleared.addTo(trace.supplied(), values);
        }
        return new Change(records.position(), keyValues, trace, values);
    }

    private Trace trace(Trace.Type type) throws InvalidValueException, SQLException {
        BigDecimal sequence = (BigDecimal) control.sequence(Numbers::toDecimal);
        if (control.timeField() < 0) {
            return stamp.of(null, sequence, type);
        }
        Object moment = control.time(value -> value);
        LocalDateTime time = (LocalDateTime) control.time(layout.validity()::time);
        if (type == Trace.Type.DELETE && time.getYear() >= Validity.FAR_FUTURE_YEAR) {
            throw new InvalidValueException(moment, "is so late that a delete then would pass for an open end")
                    .inField(records.fieldNames().get(control.timeField()));
        }
        return stamp.of(time, layout.validity().sequence(moment, time, sequence), type);
    }

    private boolean supplies(FieldMatching.Binding binding) throws InvalidValueException {
        return records.get(binding.field()) == null
                ? fields.nullOverwrites() && records.has(binding.field())
                : !control.isUnavailable(binding);
    }
}
