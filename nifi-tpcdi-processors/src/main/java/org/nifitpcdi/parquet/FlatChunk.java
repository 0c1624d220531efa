package org.nifitpcdi.parquet;

import java.io.IOException;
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
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;

/**
 * One row group of a top-level column. It gathers a page and encodes it in a few short loops, where parquet-java's
 * column writer makes a dozen calls per value.
 */
abstract class FlatChunk {
    @SuppressWarnings("deprecation") // Its successor belongs to version 2 of the format, which old readers lack.
    private static final Encoding DICTIONARY = Encoding.PLAIN_DICTIONARY;

    /** Ids are packed in groups of this many. */
    private static final int GROUP = 8;

    /** The most that a header of one byte can count. */
    private static final int GROUPS_PER_RUN = 63;

    final PrimitiveType type;
    final ParquetProperties properties;

    /** The values of the open page. */
    int count;

    private final boolean optional;
    private final PageWriter pages;
    private final ValuesWriter repetitions;
    private final ValuesWriter definitions;

    /** How many entries of the dictionary the pages so far refer to. */
    private int entries;

    private boolean plain;
    private int marked;
    private int nulls;

    FlatChunk(ColumnDescriptor column, ParquetProperties properties, PageWriter pages) {
        type = column.getPrimitiveType();
        optional = column.getMaxDefinitionLevel() > 0;
        this.properties = properties;
        this.pages = pages;
        plain = !properties.isDictionaryEnabled(column);
        repetitions = properties.newRepetitionLevelWriter(column);
        definitions = properties.newDefinitionLevelWriter(column);
    }

    /** The size of {@link #plainValues}. */
    abstract int plainBytes();

    abstract BytesInput plainValues();

    /** Puts the page's values in the dictionary, gives their ids, and returns the number of its entries. */
    abstract int lookUp(int[] ids);

    /** The dictionary's first entries in plain encoding. */
    abstract BytesInput dictionary(int first);

    abstract int dictionaryBytes();

    /** Adds the least and the greatest of the page's values, of which there are some. */
    abstract void addBounds(Statistics<?> statistics);

    final void addNull() {
        markValues();
        nulls++;
        definitions.writeInteger(0);
    }

    final long bufferedBytes() {
        return plainBytes() + definitions.getBufferedSize() + pages.getMemSize();
    }

    /** Must be called at least once per {@link ParquetProperties#getPageRowCountLimit()} rows. */
    final void endPage() throws IOException {
        int rows = count + nulls;
        if (rows == 0) {
            return;
        }
        markValues();
        Statistics<?> statistics = Statistics.createStats(type);
        statistics.incrementNumNulls(nulls);
        if (count > 0) {
            addBounds(statistics);
        }
        BytesInput ids = plain || count == 0 ? null : dictionaryIds();
        pages.writePage(
                BytesInput.concat(definitions.getBytes(), ids == null ? plainValues() : ids),
                rows,
                rows,
                statistics,
                repetitions.getEncoding(),
                definitions.getEncoding(),
                ids == null ? Encoding.PLAIN : DICTIONARY);
        definitions.reset();
        count = 0;
        marked = 0;
        nulls = 0;
    }

    final void end() throws IOException {
        endPage();
        if (entries > 0) {
            pages.writeDictionaryPage(new DictionaryPage(dictionary(entries), entries, DICTIONARY));
        }
    }

    /** Catches up with the levels of the values since the last null. */
    private void markValues() {
        for (; optional && marked < count; marked++) {
            definitions.writeInteger(1);
        }
    }

    /** Gives null, now and for all later pages, if the dictionary saves nothing on its first page or is too large. */
    private @Nullable BytesInput dictionaryIds() throws IOException {
        int[] ids = new int[Math.ceilDiv(count, GROUP) * GROUP];
        int size = lookUp(ids);
        int bits = BytesUtils.getWidthFromMaxInt(size - 1);
        int bytes = dictionaryBytes();
        if (bytes > properties.getDictionaryPageSizeThreshold()
                || (entries == 0 && bytes + count * bits / Byte.SIZE >= plainBytes())) {
            plain = true;
            return null;
        }
        entries = size;
        int runs = 1;
        for (int i = 1; i < count; i++) {
            runs += ids[i] == ids[i - 1] ? 0 : 1;
        }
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
}
