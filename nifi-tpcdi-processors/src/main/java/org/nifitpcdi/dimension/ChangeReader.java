package org.nifitpcdi.dimension;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Column;
import org.nifitpcdi.database.ColumnType;
import org.nifitpcdi.database.FieldMatching;
import org.nifitpcdi.database.SetupException;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.Names;
import org.nifitpcdi.record.Numbers;
import org.nifitpcdi.record.RecordCursor;
import org.nifitpcdi.record.Texts;

/** Turns records into changes: decides which columns each one supplies, and when. */
final class ChangeReader {
    private final RecordCursor records;
    private final DimensionLayout layout;
    private final FieldMatching matching;
    private final Fields fields;
    private final LocalDateTime loadTime;
    private final List<FieldMatching.Binding> key = new ArrayList<>();
    private final List<FieldMatching.Binding> payload = new ArrayList<>();
    private final int[] payloadIndexes;
    private final int timeField;
    private final int sequenceField;
    private final int clearedField;
    private final Map<String, Integer> clearable = new HashMap<>();

    /**
     * The fields that steer a change, each of them optional.
     *
     * @param nullOverwrites whether null is a value, rather than a way of not mentioning a column
     */
    record Fields(
            @Nullable String time,
            @Nullable String sequence,
            @Nullable String cleared,
            boolean nullOverwrites) {}

    ChangeReader(
            RecordCursor records,
            DimensionLayout layout,
            FieldMatching matching,
            Fields fields,
            LocalDateTime loadTime) {
        this.records = records;
        this.layout = layout;
        this.matching = matching;
        this.fields = fields;
        this.loadTime = loadTime;
        List<String> names = records.fieldNames();
        timeField = fields.time == null ? -1 : Names.require(names, fields.time);
        sequenceField = fields.sequence == null ? -1 : Names.require(names, fields.sequence);
        // A schema that is inferred from the content lacks this field whenever nothing is cleared.
        clearedField = fields.cleared == null ? -1 : Names.indexOf(names, fields.cleared);
        List<String> control = Stream.of(fields.time, fields.sequence, fields.cleared)
                .filter(Objects::nonNull)
                .toList();
        List<FieldMatching.Binding> bindings = matching.bind(layout.table(), names, control);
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

    /** The change that the cursor's current record stands for. */
    Change read() throws InvalidValueException {
        matching.checkStrayFields(records);
        @Nullable Object[] keyValues = new Object[key.size()];
        for (int i = 0; i < keyValues.length; i++) {
            keyValues[i] = key.get(i).read(records);
            if (keyValues[i] == null) {
                throw new InvalidValueException("is part of the key, and is null")
                        .inField(key.get(i).fieldName());
            }
        }
        @Nullable Object[] values = new Object[layout.payload().size()];
        BitSet supplied = new BitSet();
        for (int i = 0; i < payloadIndexes.length; i++) {
            Object value = payload.get(i).read(records);
            values[payloadIndexes[i]] = value;
            supplied.set(
                    payloadIndexes[i],
                    value != null
                            || (fields.nullOverwrites
                                    && records.has(payload.get(i).field())));
        }
        for (String name : clearedNames()) {
            int column = clearedColumn(name);
            if (column >= 0) {
                if (values[column] != null) {
                    throw new InvalidValueException(values[column], "is given, but is also listed as cleared")
                            .inField(name);
                }
                supplied.set(column);
            }
        }
        LocalDateTime time = timeField < 0 ? loadTime : (LocalDateTime) control(timeField, layout.validity()::time);
        BigDecimal sequence =
                sequenceField < 0 ? BigDecimal.ZERO : (BigDecimal) control(sequenceField, Numbers::toDecimal);
        return new Change(records.position(), keyValues, new Trace(time, sequence, supplied), values);
    }

    private Object control(int field, ColumnType.Converter converter) throws InvalidValueException {
        Object value = records.get(field);
        try {
            if (value == null) {
                throw new InvalidValueException("orders the changes, and is null");
            }
            return converter.convert(value);
        } catch (InvalidValueException e) {
            throw e.inField(records.fieldNames().get(field));
        }
    }

    private List<String> clearedNames() throws InvalidValueException {
        Object list = clearedField < 0 ? null : records.get(clearedField);
        return switch (list) {
            case null -> List.of();
            case Object[] items -> Arrays.stream(items).map(String::valueOf).toList();
            case Collection<?> items -> items.stream().map(String::valueOf).toList();
            default -> Names.split(Texts.toText(list));
        };
    }

    /** The payload column that a cleared name stands for, matched as a field would be; -1 if it is not stored. */
    private int clearedColumn(String name) throws InvalidValueException {
        Integer known = clearable.get(name);
        if (known != null) {
            return known;
        }
        Optional<Column> column = matching.columnFor(layout.table(), name);
        if (column.isEmpty() && matching.mayBeDropped(name)) {
            return -1;
        }
        int index = column.map(layout.payload()::indexOf).orElse(-1);
        if (index < 0) {
            throw new InvalidValueException(name, "is not a column that can be cleared")
                    .inField(records.fieldNames().get(clearedField));
        }
        clearable.put(name, index);
        return index;
    }
}
