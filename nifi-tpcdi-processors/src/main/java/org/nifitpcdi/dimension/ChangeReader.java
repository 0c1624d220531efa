package org.nifitpcdi.dimension;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Column;
import org.nifitpcdi.database.ColumnType;
import org.nifitpcdi.database.FieldMatching;
import org.nifitpcdi.database.Kind;
import org.nifitpcdi.database.SetupException;
import org.nifitpcdi.database.Values;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.Names;
import org.nifitpcdi.record.Numbers;
import org.nifitpcdi.record.RecordCursor;

/** Turns records into changes: decides which columns each one supplies, and when. */
final class ChangeReader {
    /** What Debezium sends in place of a large value that an update left as it was. */
    private static final String UNAVAILABLE = "__debezium_unavailable_value";

    private static final byte[] UNAVAILABLE_BYTES = UNAVAILABLE.getBytes(StandardCharsets.UTF_8);

    private final RecordCursor records;
    private final DimensionLayout layout;
    private final FieldMatching matching;
    private final ChangeFields fields;
    private final Stamp stamp;
    private final List<FieldMatching.Binding> key = new ArrayList<>();
    private final List<FieldMatching.Binding> payload = new ArrayList<>();
    private final int[] payloadIndexes;
    private final int timeField;
    private final int sequenceField;
    private final int operationField;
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
        timeField = indexOf(fields.time());
        sequenceField = indexOf(fields.sequence());
        operationField = indexOf(fields.operation());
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
            boolean startsVersion = binding.field() == timeField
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
        boolean delete = operationField >= 0 && (Boolean) control(operationField, Operations::isDelete);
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
        BigDecimal sequence =
                sequenceField < 0 ? BigDecimal.ZERO : (BigDecimal) control(sequenceField, Numbers::toDecimal);
        if (timeField < 0) {
            return stamp.of(null, sequence, type);
        }
        Object moment = control(timeField, fields::moment);
        LocalDateTime time =
                (LocalDateTime) control(timeField, ignored -> layout.validity().time(moment));
        if (type == Trace.Type.DELETE && time.getYear() >= Validity.FAR_FUTURE_YEAR) {
            throw new InvalidValueException(moment, "is so late that a delete then would pass for an open end")
                    .inField(records.fieldNames().get(timeField));
        }
        return stamp.of(time, layout.validity().sequence(moment, time, sequence), type);
    }

    private boolean supplies(FieldMatching.Binding binding) throws InvalidValueException {
        Object value = records.get(binding.field());
        if (value == null) {
            return fields.nullOverwrites() && records.has(binding.field());
        }
        if (operationField >= 0
                && !(value instanceof String)
                && binding.column().type().kind() == Kind.BINARY) {
            return !Values.same(binding.read(records), UNAVAILABLE_BYTES);
        }
        return operationField < 0 || !UNAVAILABLE.equals(value);
    }

    private int indexOf(@Nullable String field) {
        return field == null ? -1 : Names.require(records.fieldNames(), field);
    }

    private Object control(int field, ColumnType.Converter converter) throws InvalidValueException {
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
