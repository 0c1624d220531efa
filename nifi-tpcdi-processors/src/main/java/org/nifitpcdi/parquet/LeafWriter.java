package org.nifitpcdi.parquet;

import java.math.BigDecimal;
import java.util.List;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.InvalidValueException;

/** Writes one column. */
final class LeafWriter extends FieldWriter {
    private final Encoding.Encoder encoder;
    private final RowGroups rowGroups;
    private final @Nullable PrimitiveTypeName plainType;
    private final @Nullable DecimalLogicalTypeAnnotation decimal;
    private int repetition;

    private @Nullable IntegerChunk integers;

    @SuppressWarnings("NullAway.Init") // Each row group binds this or the other before its first value.
    private ColumnWriter column;

    LeafWriter(Type type, int definition, Encoding.Encoder encoder, RowGroups rowGroups) {
        super(type, definition, List.of());
        this.encoder = encoder;
        this.rowGroups = rowGroups;
        LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
        plainType = logical == null ? type.asPrimitiveType().getPrimitiveTypeName() : null;
        decimal = logical instanceof DecimalLogicalTypeAnnotation digits ? digits : null;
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
        if (integers == null || !addUnconverted(value, integers)) {
            encoder.write(value, this);
        }
    }

    /** Takes a number that already has the column's type, which spares the commonest values a call to the encoder. */
    private boolean addUnconverted(Object value, IntegerChunk chunk) {
        if (value instanceof Long number && plainType == PrimitiveTypeName.INT64) {
            chunk.add(number);
        } else if (value instanceof Integer number && plainType != null) {
            chunk.add(number);
        } else if (value instanceof BigDecimal number
                && decimal != null
                && number.scale() == decimal.getScale()
                && number.precision() <= decimal.getPrecision()) {
            chunk.add(Encodings.unscaled(number, number.scale()));
        } else {
            return false;
        }
        return true;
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
