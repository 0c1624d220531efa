package org.nifitpcdi.parquet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.schema.MessageType;

/** The columns of the row group that is being filled, on the heap. */
final class OpenRowGroup {
    private final ColumnChunkPageWriteStore pages;
    private final List<FlatChunk> flat = new ArrayList<>();
    private final List<BytesChunk> texts = new ArrayList<>();
    private final ColumnWriteStore others;
    private final int pageRows;
    private long rows;

    /** Binds each leaf to its column. */
    OpenRowGroup(
            MessageType schema,
            List<LeafWriter> leaves,
            ParquetProperties properties,
            BytesInputCompressor compressor) {
        pageRows = properties.getPageRowCountLimit();

        pages = new ColumnChunkPageWriteStore(
                compressor, schema, properties.getAllocator(), properties.getColumnIndexTruncateLength());
        MessageType rest = new MessageType(
                schema.getName(),
                schema.getFields().stream()
                        .filter(field -> !IntegerChunk.holds(field) && !BytesChunk.holds(field))
                        .toList());
        others = properties.newColumnWriteStore(rest, pages);
        Iterator<LeafWriter> leaf = leaves.iterator();
        for (ColumnDescriptor column : schema.getColumns()) {
            if (rest.containsField(column.getPath()[0])) {
                leaf.next().bind(others.getColumnWriter(column));
            } else if (BytesChunk.holds(column.getPrimitiveType())) {
                texts.add(new BytesChunk(column, properties, pages.getPageWriter(column)));
                flat.add(texts.getLast());
                leaf.next().bind(flat.getLast());
            } else {
                flat.add(new IntegerChunk(column, properties, pages.getPageWriter(column)));
                leaf.next().bind(flat.getLast());
            }
        }
    }

    void endRecord() throws IOException {
        others.endRecord();
        rows++;
        for (BytesChunk column : texts) {
            if (column.isPageFull()) {
                column.endPage();
            }
        }
        if (rows % pageRows == 0) {
            for (FlatChunk column : flat) {
                column.endPage();
            }
        }
    }

    /** At most what the integer columns grow by with each record. */
    int integerBytes() {
        return (flat.size() - texts.size()) * Long.BYTES;
    }

    long bufferedBytes() {
        return others.getBufferedSize()
                + flat.stream().mapToLong(FlatChunk::bufferedBytes).sum();
    }

    void writeTo(ParquetFileWriter file) throws IOException {
        file.startBlock(rows);
        others.flush();
        for (FlatChunk column : flat) {
            column.end();
        }
        pages.flushToFileWriter(file);
        file.endBlock();
        others.close();
        pages.close();
    }
}
