package org.nifitpcdi.parquet;

import java.util.ArrayList;
import java.util.List;
import org.apache.nifi.serialization.record.DataType;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.InvalidValueException;

/** Gathers one field's values from the columns beneath it, by Parquet's repetition and definition levels. */
final class FieldReader {
    private final DataType type;
    private final int definition;
    private final List<ColumnCursor> columns;
    private final ColumnCursor first;
    private final @Nullable Assembler assembler;

    /** Reads a value that is known not to be null. */
    @FunctionalInterface
    interface Assembler {
        @Nullable
        Object read() throws InvalidValueException;
    }

    /** {@code definition} is the level at which the field has a value. Without an assembler it is its column's value. */
    FieldReader(DataType type, int definition, List<ColumnCursor> columns, @Nullable Assembler assembler) {
        this.type = type;
        this.definition = definition;
        this.columns = columns;
        this.assembler = assembler;
        first = columns.getFirst();
    }

    DataType type() {
        return type;
    }

    List<ColumnCursor> columns() {
        return columns;
    }

    void lend() {
        if (assembler == null) {
            first.lend();
        }
    }

    @Nullable
    Object read() throws InvalidValueException {
        if (assembler == null) {
            return first.take();
        }
        return skipIfUndefined() ? null : assembler.read();
    }

    /** Reads this field as the entries of a list or map, which repeat at the given level. */
    List<@Nullable Object> readRepeated(int repetition, int entryDefinition) throws InvalidValueException {
        List<@Nullable Object> entries = new ArrayList<>();
        if (first.definition() < entryDefinition) {
            columns.forEach(ColumnCursor::advance);
            return entries;
        }
        do {
            entries.add(read());
        } while (first.repetition() == repetition);
        return entries;
    }

    private boolean skipIfUndefined() {
        if (first.definition() >= definition) {
            return false;
        }
        columns.forEach(ColumnCursor::advance);
        return true;
    }
}
