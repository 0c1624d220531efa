package org.nifitpcdi.vault;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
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
     * @param keyless the hash fields that stand for no key in this record, to which this adds the table's own
     */
    @Nullable
    Observation read(boolean delete, BitSet keyless) throws InvalidValueException {
        TableKind kind = table.kind();
        if (delete && !kind.takesDeletes()) {
            markKeyless(kind == TableKind.LINK, keyless);
            return null;
        }
        @Nullable Object[] keyValues = isKeyless(key, keyless) || usesKeylessHub(keyless) ? null : readKey();
        if (keyValues == null) {
            markKeyless(!kind.isSatellite(), keyless);
            return null;
        }
        return new Observation(
                records.position(),
                keyValues,
                moment(),
                switch (kind) {
                    case STATUS -> new Object[] {statuses.get(delete ? 1 : 0)};
                    case EFFECTIVITY -> delete || isKeyless(values, keyless) ? null : link();
                    default -> readValues();
                });
    }

    private void markKeyless(boolean ownsKey, BitSet keyless) {
        if (ownsKey && key[0].field() >= 0) {
            keyless.set(key[0].field());
        }
    }

    private boolean usesKeylessHub(BitSet keyless) {
        return table.kind() == TableKind.LINK && isKeyless(values, keyless);
    }

    /** Null if the table is optional and the record lacks its key. */
    private @Nullable Object @Nullable [] readKey() throws InvalidValueException {
        if (table.kind() == TableKind.HUB && Stream.of(values).allMatch(this::isBlank)) {
            return lacking(values[0], "business key");
        }
        @Nullable Object[] parts = new Object[key.length];
        for (int i = 0; i < parts.length; i++) {
            parts[i] = hashKey(key[i]);
            if (parts[i] == null) {
                return lacking(key[i], "hash key");
            }
        }
        return parts;
    }

    /** Some recipes spell a null key as zeros. */
    private @Nullable Object hashKey(FieldMatching.Binding binding) throws InvalidValueException {
        Object hash = isBlank(binding) ? null : binding.read(records);
        return Hashes.isGhost(hash, '0') ? null : hash;
    }

    private @Nullable Object @Nullable [] lacking(FieldMatching.Binding binding, String role)
            throws InvalidValueException {
        if (table.spec.optional()) {
            return null;
        }
        requireField(binding);
        throw new InvalidValueException("is the " + role + " of [" + table.spec.name() + "], and is empty")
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
                    && (!binding.column().nullable() || table.values.get(i).clause() == Clause.HUBS)) {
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

    private static boolean isKeyless(FieldMatching.Binding[] bindings, BitSet keyless) {
        for (FieldMatching.Binding binding : bindings) {
            if (binding.field() >= 0 && keyless.get(binding.field())) {
                return true;
            }
        }
        return false;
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
