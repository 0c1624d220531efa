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
import org.nifitpcdi.record.LentNumber;

/** Writes one column. */
final class LeafWriter extends FieldWriter {
    private final Encoding.Encoder encoder;
    private final RowGroups rowGroups;
    /** The largest stored integer that needs no check; negative if every value does. */
    private final long most;

    private final int scale;

    /** Of a decimal column; 0, which no number has, for any other. */
    private final int precision;

    private int repetition;

    private @Nullable FlatChunk flat;

    @SuppressWarnings("NullAway.Init") // Each row group binds this or the other before its first value.
    private ColumnWriter column;

    LeafWriter(Type type, int definition, Encoding.Encoder encoder, RowGroups rowGroups) {
        super(type, definition, List.of());
        this.encoder = encoder;
        this.rowGroups = rowGroups;
        LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
        if (logical instanceof DecimalLogicalTypeAnnotation decimal) {
            scale = decimal.getScale();
            precision = decimal.getPrecision();
            most = BigDecimal.TEN.pow(precision).longValue() - 1;
        } else {
            scale = 0;
            precision = 0;
            boolean wide = type.asPrimitiveType().getPrimitiveTypeName() == PrimitiveTypeName.INT64;
            most = logical != null ? -1 : wide ? Long.MAX_VALUE : Integer.MAX_VALUE;
        }
    }

    void bind(ColumnWriter next) {
        column = next;
    }

    void bind(FlatChunk next) {
        flat = next;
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

    /**
     * Takes a number that already has the type of its top-level column, which spares the commonest values all further
     * calls.
     */
    boolean addUnconverted(@Nullable Object value) {
        if (!(flat instanceof IntegerChunk chunk)) {
            return false;
        }
        if (value instanceof LentNumber number && number.scale() == scale && fits(number.unscaled())) {
            chunk.add(number.unscaled());
        } else if (value instanceof Long number && scale == 0 && fits(number)) {
            chunk.add(number);
        } else if (value instanceof Integer number && scale == 0 && fits(number)) {
            chunk.add(number);
        } else if (value instanceof BigDecimal number && number.scale() == scale && number.precision() <= precision) {
            chunk.add(Encodings.unscaled(number, scale));
        } else {
            return false;
        }
        return true;
    }

    private boolean fits(long unscaled) {
        return unscaled >= -most && unscaled <= most;
    }

    @Override
    void writeNothing(int repeated, int defined) {
        rowGroups.grow(1);
        if (flat != null) {
            flat.addNull();
        } else {
            column.writeNull(repeated, defined);
        }
    }

    void add(boolean value) {
        column.write(value, repetition, definition());
    }

    void add(int value) {
        if (flat instanceof IntegerChunk integers) {
            integers.add(value);
        } else {
            column.write(value, repetition, definition());
        }
    }

    void add(long value) {
        if (flat instanceof IntegerChunk integers) {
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

    /** The column may keep the array, in its dictionary and statistics. */
    void add(byte[] value) {
        rowGroups.grow(value.length);
        if (flat instanceof BytesChunk texts) {
            texts.add(value);
        } else {
            column.write(Binary.fromConstantByteArray(value), repetition, definition());
        }
    }
}
