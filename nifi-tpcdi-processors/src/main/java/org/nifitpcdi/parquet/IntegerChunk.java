package org.nifitpcdi.parquet;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;

/** A top-level column that is stored as integers, as keys, dates and most decimals are. */
final class IntegerChunk extends FlatChunk {
    private final int width;
    private final IntegerDictionary dictionary = new IntegerDictionary();
    private long[] values = new long[16];

    IntegerChunk(ColumnDescriptor column, ParquetProperties properties, PageWriter pages) {
        super(column, properties, pages);
        width = type.getPrimitiveTypeName() == PrimitiveTypeName.INT32 ? Integer.BYTES : Long.BYTES;
    }

    static boolean holds(Type field) {
        PrimitiveTypeName stored = field.isPrimitive() ? field.asPrimitiveType().getPrimitiveTypeName() : null;
        return stored == PrimitiveTypeName.INT32 || stored == PrimitiveTypeName.INT64;
    }

    void add(long value) {
        if (count == values.length) {
            values = Arrays.copyOf(values, Math.min(4 * count, properties.getPageRowCountLimit()));
        }
        values[count++] = value;
    }

    @Override
    int plainBytes() {
        return count * width;
    }

    @Override
    BytesInput plainValues() {
        return packed(values, count);
    }

    @Override
    int lookUp(int[] ids) {
        for (int i = 0; i < count; i++) {
            ids[i] = dictionary.id(values[i]);
        }
        return dictionary.size();
    }

    @Override
    BytesInput dictionary(int first) {
        return packed(dictionary.values(), first);
    }

    @Override
    int dictionaryBytes() {
        return dictionary.size() * width;
    }

    @Override
    void addBounds(Statistics<?> statistics) {
        // With the sign bit flipped, unsigned numbers compare as signed ones.
        long flip = type.getLogicalTypeAnnotation() instanceof IntLogicalTypeAnnotation integer && !integer.isSigned()
                ? Long.MIN_VALUE
                : 0;
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int i = 0; i < count; i++) {
            min = Math.min(min, values[i] ^ flip);
            max = Math.max(max, values[i] ^ flip);
        }
        for (long bound : new long[] {min ^ flip, max ^ flip}) {
            if (width == Long.BYTES) {
                statistics.updateStats(bound);
            } else {
                statistics.updateStats((int) bound);
            }
        }
    }

    private BytesInput packed(long[] numbers, int length) {
        ByteBuffer bytes = ByteBuffer.allocate(length * width).order(ByteOrder.LITTLE_ENDIAN);
        if (width == Long.BYTES) {
            bytes.asLongBuffer().put(numbers, 0, length);
        } else {
            for (int i = 0; i < length; i++) {
                bytes.putInt((int) numbers[i]);
            }
        }
        return BytesInput.from(bytes.array());
    }
}
