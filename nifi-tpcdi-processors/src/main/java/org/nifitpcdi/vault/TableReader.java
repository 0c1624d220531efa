package org.nifitpcdi.vault;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Column;
import org.nifitpcdi.database.ColumnType;
import org.nifitpcdi.database.FieldMatching;
import org.nifitpcdi.database.Values;
import org.nifitpcdi.history.ControlReader;
import org.nifitpcdi.history.TimeColumn;
import org.nifitpcdi.history.Trace;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.Names;
import org.nifitpcdi.record.Numbers;
import org.nifitpcdi.record.RecordCursor;

/** Reads what the current record says about one table. */
final class TableReader {
    private static final Moment NOW = new Moment(Trace.NEVER, BigDecimal.ZERO);

    private final VaultTable table;
    private final RecordCursor records;
    private final ControlReader control;
    private final ZoneId zone;
    private final FieldMatching.Binding[] key;
    private final FieldMatching.Binding[] values;
    private final ColumnType.@Nullable Converter time;
    private final ColumnType.@Nullable Converter sequence;
    private final List<Object> statuses = new ArrayList<>();

    /** A field that the records lack is bound to index -1. Deletes may do without it. */
    TableReader(VaultTable table, RecordCursor records, ControlReader control, ZoneId zone) {
        this.table = table;
        this.records = records;
        this.control = control;
        this.zone = zone;
        key = bind(table.key);
        values = bind(table.kind() == TableKind.STATUS ? List.of() : table.values);
        time = table.effectiveTime == null
                ? null
                : table.effectiveTime.column().type().converter(zone);
        sequence = table.sequence == null ? null : table.sequence.type().converter(zone);
        if (table.kind() == TableKind.STATUS) {
            Column flag = table.values.getFirst().column();
            statuses.addAll(List.of(Values.flag(flag, false), Values.flag(flag, true)));
        }
    }

    /**
     * The record's observation; null if it has none for this table.
     *
     * @param keyless the folded names of the hash fields that stand for no key in this record, to which a hub or a
     *     link adds its own
     */
    @Nullable
    Observation read(boolean delete, Set<String> keyless) throws InvalidValueException {
        TableKind kind = table.kind();
        boolean passes = delete && !kind.takesDeletes();
        if (isKeyless(table.key, keyless) || lacksKey(keyless, passes)) {
            if (!kind.isSatellite()) {
                keyless.add(Names.fold(key[0].fieldName()));
            }
            return null;
        }
        return passes
                ? null
                : new Observation(
                        records.position(),
                        readKey(),
                        moment(),
                        switch (kind) {
                            case STATUS -> new Object[] {statuses.get(delete ? 1 : 0)};
                            case EFFECTIVITY -> delete || isKeyless(table.values, keyless) ? null : link();
                            default -> readValues();
                        });
    }

    /** Whether the record lacks a key, and the table can do without it. Any recipe may have hashed a missing one. */
    private boolean lacksKey(Set<String> keyless, boolean passes) throws InvalidValueException {
        boolean excused = passes || table.spec.optional();
        if (table.kind() == TableKind.HUB) {
            boolean blank = Stream.of(values).allMatch(this::isBlank);
            if (blank && !excused) {
                throw empty(values[0], "business key");
            }
            return blank;
        }
        if (table.kind() == TableKind.LINK && (isKeyless(table.values, keyless) || (excused && lacksHub()))) {
            return true;
        }
        return excused && lacksHash();
    }

    private boolean lacksHub() {
        return IntStream.range(0, values.length)
                .anyMatch(i -> table.values.get(i).clause() == Clause.HUBS && isBlank(values[i]));
    }

    private boolean lacksHash() throws InvalidValueException {
        for (FieldMatching.Binding binding : key) {
            if (hashKey(binding) == null) {
                return true;
            }
        }
        return false;
    }

    private @Nullable Object[] readKey() throws InvalidValueException {
        @Nullable Object[] parts = new Object[key.length];
        for (int i = 0; i < parts.length; i++) {
            parts[i] = hashKey(key[i]);
            if (parts[i] == null) {
                throw empty(key[i], "hash key");
            }
        }
        return parts;
    }

    /** Some recipes spell a null key as zeros. */
    private @Nullable Object hashKey(FieldMatching.Binding binding) throws InvalidValueException {
        Object hash = isBlank(binding) ? null : binding.read(records);
        return Hashes.isGhost(hash, '0') ? null : hash;
    }

    private InvalidValueException empty(FieldMatching.Binding binding, String role) throws InvalidValueException {
        requireField(binding);
        return new InvalidValueException("is the " + role + " of [" + table.spec.name() + "], and is empty")
                .inField(binding.fieldName());
    }

    private @Nullable Object @Nullable [] link() throws InvalidValueException {
        requireField(values[0]);
        Object hash = hashKey(values[0]);
        return hash == null ? null : new Object[] {hash};
    }

    private @Nullable Object[] readValues() throws InvalidValueException {
        @Nullable Object[] read = new Object[values.length];
        for (int i = 0; i < read.length; i++) {
            FieldMatching.Binding binding = values[i];
            requireField(binding);
            if (control.isUnavailable(binding)) {
                throw new InvalidValueException("holds the change feed's placeholder, and a satellite needs whole rows")
                        .inField(binding.fieldName());
            }
            read[i] = binding.read(records);
            if (read[i] == null
                    && (!binding.column().nullable()
                            || table.values.get(i).clause().holdsHashes())) {
                throw new InvalidValueException("is null, and [" + table.spec.name() + "] needs a value")
                        .inField(binding.fieldName());
            }
        }
        return read;
    }

    private Moment moment() throws InvalidValueException {
        if (time == null && sequence == null) {
            return NOW;
        }
        return new Moment(
                time == null ? NOW.time() : TimeColumn.read(control.time(this::inOrder)),
                sequence == null ? BigDecimal.ZERO : Numbers.toDecimal(control.sequence(sequence)));
    }

    /** In a column without a zone, the hour that the clocks repeat would mix its two passings. */
    private Object inOrder(Object value) throws InvalidValueException {
        Object stored = Objects.requireNonNull(time).convert(value);
        if (stored instanceof LocalDateTime clock && TimeColumn.repeatAt(value, clock, zone) != null) {
            throw new InvalidValueException(
                    value,
                    "is the second " + clock + " in " + zone
                            + ", which the column cannot put in order: set Time Zone to UTC");
        }
        return stored;
    }

    private void requireField(FieldMatching.Binding binding) throws InvalidValueException {
        if (binding.field() < 0) {
            throw new InvalidValueException("field [" + binding.fieldName() + "] of [" + table.spec.name()
                    + "] is not among the fields " + records.fieldNames());
        }
    }

    private boolean isBlank(FieldMatching.Binding binding) {
        Object value = binding.field() < 0 ? null : records.get(binding.field());
        return value == null || (value instanceof String text && text.isBlank());
    }

    private static boolean isKeyless(List<VaultTable.Slot> slots, Set<String> keyless) {
        return !keyless.isEmpty()
                && slots.stream()
                        .anyMatch(slot -> slot.clause().holdsHashes() && keyless.contains(Names.fold(slot.field())));
    }

    private FieldMatching.Binding[] bind(List<VaultTable.Slot> slots) {
        return slots.stream()
                .map(slot -> new FieldMatching.Binding(
                        Names.indexOf(records.fieldNames(), slot.field()),
                        slot.field(),
                        slot.column(),
                        slot.converter(zone)))
                .toArray(FieldMatching.Binding[]::new);
    }
}
