package org.nifitpcdi.parquet;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.bitpacking.BytePacker;
import org.apache.parquet.column.values.bitpacking.Packer;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * One row group of a top-level column that is stored as integers, as keys, dates and most decimals are. It gathers a
 * page and encodes it in a few short loops, where parquet-java's column writer makes a dozen calls per value.
 */
final class IntegerChunk {
    @SuppressWarnings("deprecation") // Its successor belongs to version 2 of the format, which old readers lack.
    private static final Encoding DICTIONARY = Encoding.PLAIN_DICTIONARY;

    /** Ids are packed in groups of this many. */
    private static final int GROUP = 8;

    /** The most that a header of one byte can count. */
    private static final int GROUPS_PER_RUN = 63;

    private final PrimitiveType type;
    private final int width;
    private final boolean optional;
    private final ParquetProperties properties;
    private final PageWriter pages;
    private final ValuesWriter repetitions;
    private final ValuesWriter definitions;
    private final IntegerDictionary dictionary = new IntegerDictionary();

    /** How many entries the pages so far refer to. */
    private int entries;

    private boolean plain;
    private long[] values = new long[16];
    private int count;
    private int marked;
    private int nulls;

    IntegerChunk(ColumnDescriptor column, ParquetProperties properties, PageWriter pages) {
        type = column.getPrimitiveType();
        width = type.getPrimitiveTypeName() == PrimitiveTypeName.INT32 ? Integer.BYTES : Long.BYTES;
        optional = column.getMaxDefinitionLevel() > 0;
        this.properties = properties;
        this.pages = pages;
        plain = !properties.isDictionaryEnabled(column);
        repetitions = properties.newRepetitionLevelWriter(column);
        definitions = properties.newDefinitionLevelWriter(column);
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

    void addNull() {
        markValues();
        nulls++;
        definitions.writeInteger(0);
    }

    /** Catches up with the levels of the values since the last null. */
    private void markValues() {
        for (; optional && marked < count; marked++) {
            definitions.writeInteger(1);
        }
    }

    long bufferedBytes() {
        return (long) count * width + definitions.getBufferedSize() + pages.getMemSize();
    }

    /** Must be called at least once per {@link ParquetProperties#getPageRowCountLimit()} rows. */
    void endPage() throws IOException {
        int rows = count + nulls;
        if (rows == 0) {
            return;
        }
        markValues();
        BytesInput ids = plain || count == 0 ? null : dictionaryIds();
        pages.writePage(
                BytesInput.concat(definitions.getBytes(), ids == null ? packed(values, count) : ids),
                rows,
                rows,
                statistics(),
                repetitions.getEncoding(),
                definitions.getEncoding(),
                ids == null ? Encoding.PLAIN : DICTIONARY);
        definitions.reset();
        count = 0;
        marked = 0;
        nulls = 0;
    }

    void end() throws IOException {
        endPage();
        if (entries > 0) {
            pages.writeDictionaryPage(new DictionaryPage(packed(dictionary.values(), entries), entries, DICTIONARY));
        }
    }

    /** Gives null, now and for all later pages, if the dictionary saves nothing on its first page or is too large. */
    private @Nullable BytesInput dictionaryIds() throws IOException {
        int[] ids = new int[Math.ceilDiv(count, GROUP) * GROUP];
        int runs = 0;
        for (int i = 0; i < count; i++) {
            ids[i] = dictionary.id(values[i]);
            runs += i > 0 && ids[i] == ids[i - 1] ? 0 : 1;
        }
        int bits = BytesUtils.getWidthFromMaxInt(dictionary.size() - 1);
        int bytes = dictionary.size() * width;
        int idBytes = count * bits / Byte.SIZE;
        if (bytes > properties.getDictionaryPageSizeThreshold() || (entries == 0 && bytes + idBytes >= count * width)) {
            plain = true;
            return null;
        }
        entries = dictionary.size();
        return BytesInput.concat(
                BytesInput.from(new byte[] {(byte) bits}),
                runs < count / GROUP || bits == 0 ? runLengths(ids, bits) : bitPacked(ids, bits));
    }

    private BytesInput runLengths(int[] ids, int bits) throws IOException {
        // It holds only heap, and closing it would take its bytes away.
        RunLengthBitPackingHybridEncoder encoder = new RunLengthBitPackingHybridEncoder(
                bits, properties.getInitialSlabSize(), properties.getPageSizeThreshold(), properties.getAllocator());
        for (int i = 0; i < count; i++) {
            encoder.writeInt(ids[i]);
        }
        return encoder.toBytes();
    }

    /** The same encoding, without the search for repeats. */
    private static BytesInput bitPacked(int[] ids, int bits) {
        BytePacker packer = Packer.LITTLE_ENDIAN.newBytePacker(bits);
        int groups = ids.length / GROUP;
        byte[] bytes = new byte[groups * bits + Math.ceilDiv(groups, GROUPS_PER_RUN)];
        int end = 0;
        for (int group = 0; group < groups; group++) {
            if (group % GROUPS_PER_RUN == 0) {
                bytes[end++] = (byte) (Math.min(GROUPS_PER_RUN, groups - group) << 1 | 1);
            }
            packer.pack8Values(ids, group * GROUP, bytes, end);
            end += bits;
        }
        return BytesInput.from(bytes);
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

    private Statistics<?> statistics() {
        Statistics<?> statistics = Statistics.createStats(type);
        statistics.incrementNumNulls(nulls);
        if (count == 0) {
            return statistics;
        }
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
        return statistics;
    }
}
