package org.nifitpcdi.parquet;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.zip.CRC32;
import org.apache.commons.io.IOUtils;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.io.ParquetDecodingException;
import org.jspecify.annotations.Nullable;

/**
 * The pages of one column in one row group, one at a time. ParquetFileReader would hold the whole row group, and needs
 * Hadoop.
 */
final class Pages implements PageReader {
    /** A damaged header must not exhaust the heap. DuckDB's largest pages have about 100 MB. */
    private static final int MAX_PAGE_BYTES = 256 << 20;

    private static final ParquetMetadataConverter FORMAT = new ParquetMetadataConverter();

    private final ColumnMetaData chunk;
    private final CompressionCodec codec;
    private final InputStream in;
    private final Decompression decompression;
    private final long fileSize;
    private @Nullable PageHeader pending;

    Pages(Content content, ColumnMetaData chunk, Decompression decompression) throws MalformedRecordException {
        this.chunk = chunk;
        codec = requireNonNull(chunk.getCodec());
        Decompression.requireSupported(codec);
        this.decompression = decompression;
        fileSize = content.size();
        long dictionary = chunk.getDictionary_page_offset();
        in = content.from(
                dictionary > 0 ? Math.min(dictionary, chunk.getData_page_offset()) : chunk.getData_page_offset());
    }

    @Override
    public long getTotalValueCount() {
        return chunk.getNum_values();
    }

    @Override
    public @Nullable DictionaryPage readDictionaryPage() {
        try {
            PageHeader header = Util.readPageHeader(in);
            if (header.getType() != PageType.DICTIONARY_PAGE) {
                pending = header;
                return null;
            }
            DictionaryPageHeader page = requireNonNull(header.getDictionary_page_header());
            if (page.getNum_values() > header.getUncompressed_page_size()) {
                throw new ParquetDecodingException("a dictionary claims more values than it has bytes");
            }
            return new DictionaryPage(
                    expand(header, body(header), 0), page.getNum_values(), FORMAT.getEncoding(page.getEncoding()));
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    @Override
    public DataPage readPage() {
        try {
            while (true) {
                PageHeader header = pending == null ? Util.readPageHeader(in) : pending;
                pending = null;
                byte[] body = body(header);
                DataPageHeader first = header.getData_page_header();
                if (first != null && first.getNum_values() > 0) {
                    return version1(header, first, body);
                }
                DataPageHeaderV2 second = header.getData_page_header_v2();
                if (second != null && second.getNum_values() > 0) {
                    return version2(header, second, body);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    private DataPage version1(PageHeader header, DataPageHeader page, byte[] body) throws IOException {
        return new DataPageV1(
                expand(header, body, 0),
                page.getNum_values(),
                header.getUncompressed_page_size(),
                null,
                FORMAT.getEncoding(page.getRepetition_level_encoding()),
                FORMAT.getEncoding(page.getDefinition_level_encoding()),
                FORMAT.getEncoding(page.getEncoding()));
    }

    private DataPage version2(PageHeader header, DataPageHeaderV2 page, byte[] body) throws IOException {
        int repetitions = page.getRepetition_levels_byte_length();
        int levels = repetitions + page.getDefinition_levels_byte_length();
        return DataPageV2.uncompressed(
                page.getNum_rows(),
                page.getNum_nulls(),
                page.getNum_values(),
                BytesInput.from(body, 0, repetitions),
                BytesInput.from(body, repetitions, levels - repetitions),
                FORMAT.getEncoding(page.getEncoding()),
                page.isIs_compressed()
                        ? expand(header, body, levels)
                        : BytesInput.from(body, levels, body.length - levels),
                null);
    }

    private byte[] body(PageHeader header) throws IOException {
        int size = header.getCompressed_page_size();
        if (size > fileSize || Math.max(size, header.getUncompressed_page_size()) > MAX_PAGE_BYTES) {
            throw new ParquetDecodingException("a page is larger than the file, or than " + MAX_PAGE_BYTES + " bytes");
        }
        byte[] body = IOUtils.toByteArray(in, size);
        if (header.isSetCrc()) {
            CRC32 checksum = new CRC32();
            checksum.update(body);
            if ((int) checksum.getValue() != header.getCrc()) {
                throw new ParquetDecodingException("a page does not match its checksum");
            }
        }
        return body;
    }

    private BytesInput expand(PageHeader header, byte[] body, int start) throws IOException {
        return decompression.expand(codec, body, start, header.getUncompressed_page_size() - start);
    }
}
