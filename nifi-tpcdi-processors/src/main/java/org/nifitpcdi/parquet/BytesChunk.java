package org.nifitpcdi.parquet;

import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;

/** A top-level column of text or binary data. */
final class BytesChunk extends FlatChunk {
    private final ByteStrings values = new ByteStrings();
    private final ByteStrings dictionary = new ByteStrings();
    private int entries;

    /** An open hash table of ids plus one, never more than half full. */
    private int[] slots = new int[16];

    BytesChunk(ColumnDescriptor column, ParquetProperties properties, PageWriter pages) {
        super(column, properties, pages);
    }

    static boolean holds(Type field) {
        return field.isPrimitive() && field.asPrimitiveType().getPrimitiveTypeName() == PrimitiveTypeName.BINARY;
    }

    void add(byte[] value) {
        values.set(count++, value, 0, value.length);
    }

    boolean isPageFull() {
        return plainBytes() >= properties.getPageSizeThreshold();
    }

    @Override
    int plainBytes() {
        return values.size(count);
    }

    @Override
    BytesInput plainValues() {
        return values.first(count);
    }

    @Override
    int lookUp(int[] ids) {
        for (int i = 0; i < count; i++) {
            if (2 * entries == slots.length) {
                slots = new int[4 * slots.length];
                for (int id = 0; id < entries; id++) {
                    slots[slotOf(dictionary, id)] = id + 1;
                }
            }
            int slot = slotOf(values, i);
            if (slots[slot] == 0) {
                dictionary.set(entries, values, i);
                slots[slot] = ++entries;
            }
            ids[i] = slots[slot] - 1;
        }
        return entries;
    }

    @Override
    BytesInput dictionary(int first) {
        return dictionary.first(first);
    }

    @Override
    int dictionaryBytes() {
        return dictionary.size(entries);
    }

    @Override
    void addBounds(Statistics<?> statistics) {
        int least = 0;
        int greatest = 0;
        for (int i = 1; i < count; i++) {
            if (values.compare(i, values, least) < 0) {
                least = i;
            } else if (values.compare(i, values, greatest) > 0) {
                greatest = i;
            }
        }
        statistics.updateStats(values.copy(least));
        statistics.updateStats(values.copy(greatest));
    }

    private int slotOf(ByteStrings strings, int index) {
        int mask = slots.length - 1;
        int slot = strings.hash(index) & mask;
        while (slots[slot] != 0 && strings.compare(index, dictionary, slots[slot] - 1) != 0) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }
}
