package org.nifitpcdi.parquet;

import java.util.List;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.InvalidValueException;

/** Writes one column. */
final class LeafWriter extends FieldWriter {
    private final Encoding.Encoder encoder;
    private final RowGroups rowGroups;
    private int repetition;

    private @Nullable IntegerChunk integers;

    @SuppressWarnings("NullAway.Init") // Each row group binds this or the other before its first value.
    private ColumnWriter column;

    LeafWriter(Type type, int definition, Encoding.Encoder encoder, RowGroups rowGroups) {
        super(type, definition, List.of());
        this.encoder = encoder;
        this.rowGroups = rowGroups;
    }

    void bind(ColumnWriter next) {
        column = next;
    }

    void bind(IntegerChunk next) {
        integers = next;
    }

    @Override
    List<LeafWriter> leaves() {
        return List.of(this);
    }

    @Override
    void writePresent(Object value, int level) throws InvalidValueException {
        repetition = level;
        rowGroups.grow(Long.BYTES);
        encoder.write(value, this);
    }

    @Override
    void writeNothing(int repeated, int defined) {
        rowGroups.grow(1);
        if (integers != null) {
            integers.addNull();
        } else {
            column.writeNull(repeated, defined);
        }
    }

    void add(boolean value) {
        column.write(value, repetition, definition());
    }

    void add(int value) {
        if (integers != null) {
            integers.add(value);
        } else {
            column.write(value, repetition, definition());
        }
    }

    void add(long value) {
        if (integers != null) {
            integers.add(value);
        } else {
            column.write(value, repetition, definition());
        }
    }

    void add(float value) {
        column.write(value, repetition, definition());
    }

    void add(double value) {
        column.write(value, repetition, definition());
    }

    /** The column keeps the array, in its dictionary and statistics. */
    void add(byte[] value) {
        rowGroups.grow(value.length);
        column.write(Binary.fromConstantByteArray(value), repetition, definition());
    }
}
