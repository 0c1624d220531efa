package org.nifitpcdi.parquet;

import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collections;
import java.util.Map;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;

/** A FlowFile's stream as the file that parquet-java writes to. */
final class StreamFile extends PositionOutputStream implements OutputFile {
    /** The footer's length and the magic bytes. */
    static final int TRAILER = 8;

    private final OutputStream content;
    private OutputStream target;
    private long position;

    StreamFile(OutputStream out) {
        content = new BufferedOutputStream(out);
        target = content;
    }

    /**
     * Ends the file. parquet-java lists a column's encodings in the order of their identity hashes, which differs from
     * one JVM to the next, so the footer is held back and written with them sorted.
     */
    void end(ParquetFileWriter writer) throws IOException {
        ByteArrayOutputStream held = new ByteArrayOutputStream();
        target = held;
        writer.end(Map.of());
        byte[] tail = held.toByteArray();
        int length = BytesUtils.readIntLittleEndian(tail, tail.length - TRAILER);
        int start = tail.length - TRAILER - length;
        FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(tail, start, length));
        for (RowGroup group : requireNonNull(footer.getRow_groups())) {
            for (ColumnChunk column : requireNonNull(group.getColumns())) {
                Collections.sort(
                        requireNonNull(requireNonNull(column.getMeta_data()).getEncodings()));
            }
        }
        held.reset();
        Util.writeFileMetaData(footer, held);
        content.write(tail, 0, start);
        held.writeTo(content);
        BytesUtils.writeIntLittleEndian(content, held.size());
        content.write(ParquetFileWriter.MAGIC);
        content.flush();
    }

    @Override
    public void write(int value) throws IOException {
        target.write(value);
        position++;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        target.write(bytes, offset, length);
        position += length;
    }

    @Override
    public void flush() throws IOException {
        content.flush();
    }

    @Override
    public long getPos() {
        return position;
    }

    @Override
    public PositionOutputStream create(long blockSizeHint) {
        return this;
    }

    @Override
    public PositionOutputStream createOrOverwrite(long blockSizeHint) {
        return this;
    }

    @Override
    public boolean supportsBlockSize() {
        return false;
    }

    @Override
    public long defaultBlockSize() {
        return 0;
    }
}
