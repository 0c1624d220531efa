package org.nifitpcdi.parquet;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.parquet.VersionParser.ParsedVersion;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.io.ParquetDecodingException;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.LentNumber;

/** Walks one column's places, each with its two levels and perhaps a value. */
final class ColumnCursor {
    private static final int BATCH = 256;

    private final ColumnDescriptor descriptor;
    private final Decoding.Decoder decoder;
    private final int defined;
    private final int[] repetitions = new int[BATCH];
    private final int[] definitions = new int[BATCH];
    private final @Nullable Object[] values = new Object[BATCH];
    private long[] numbers = {};
    private @Nullable LentNumber lent;
    private @Nullable PageDecoder pages;
    private long undecoded;
    private boolean refusals;
    private int place;
    private int end;

    ColumnCursor(ColumnDescriptor descriptor, Decoding.Decoder decoder) {
        this.descriptor = descriptor;
        this.decoder = decoder;
        defined = descriptor.getMaxDefinitionLevel();
    }

    /** From now on gives a column whose stored integers need no check as a {@link LentNumber}. */
    void lend() {
        PrimitiveType type = descriptor.getPrimitiveType();
        LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
        if (IntegerChunk.holds(type) && (logical == null || logical instanceof DecimalLogicalTypeAnnotation)) {
            lent = new LentNumber(logical instanceof DecimalLogicalTypeAnnotation decimal ? decimal.getScale() : 0);
            numbers = new long[BATCH];
        }
    }

    void bind(PageReader chunk, @Nullable ParsedVersion writer) {
        undecoded = chunk.getTotalValueCount();
        pages = new PageDecoder(descriptor, decoder, chunk, writer);
        refill();
    }

    int definition() {
        return definitions[place];
    }

    /** After the last place it is 0, as if a record began there. */
    int repetition() {
        return repetitions[place];
    }

    boolean isExhausted() {
        return place == end;
    }

    /** Moves on from a place that has no value. */
    void advance() {
        if (++place >= end) {
            if (place > end) {
                throw new ParquetDecodingException("a column has fewer values than its row group has rows");
            }
            refill();
        }
    }

    /** Gives the value, or null if the place has none, and moves on. */
    @Nullable
    Object take() throws InvalidValueException {
        Object value = lent == null ? values[place] : definitions[place] == defined ? lent.set(numbers[place]) : null;
        // Asking each value for its class would fetch it from memory.
        if (refusals && value instanceof InvalidValueException refusal) {
            throw refusal;
        }
        advance();
        return value;
    }

    private void refill() {
        place = 0;
        end = 0;
        repetitions[0] = 0;
        if (undecoded > 0) {
            try {
                end = requireNonNull(pages).readLevels(repetitions, definitions);
                if (lent == null) {
                    refusals = pages.readValues(definitions, end, values);
                } else {
                    pages.readNumbers(definitions, end, numbers);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e.getMessage(), e);
            }
            undecoded -= end;
            if (undecoded < 0) {
                throw new ParquetDecodingException("a column's pages have more values than the footer says");
            }
        }
    }
}
