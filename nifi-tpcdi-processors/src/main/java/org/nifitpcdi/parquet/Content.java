package org.nifitpcdi.parquet;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import org.apache.commons.io.IOUtils;
import org.apache.parquet.io.ParquetDecodingException;
import org.jspecify.annotations.Nullable;

/** A copy of a FlowFile's stream that can be read at many places at once: on the heap if small, else on disk. */
final class Content implements Closeable {
    private static final int HEAP_LIMIT = 8 << 20;

    private final InputStream in;
    private byte[] bytes = new byte[0];
    private @Nullable FileChannel file;
    private long size;

    Content(InputStream in) {
        this.in = in;
    }

    /** Takes the content's length, or a negative number if that is not known. */
    void load(long length) throws IOException {
        byte[] head;
        if (length < 0) {
            head = in.readNBytes(HEAP_LIMIT);
            size = head.length;
        } else {
            head = new byte[(int) Math.min(length + 1, HEAP_LIMIT)];
            size = in.readNBytes(head, 0, head.length);
        }
        if (size < (length < 0 ? HEAP_LIMIT : head.length)) {
            bytes = head;
            return;
        }
        file = FileChannel.open(
                Files.createTempFile("nifi-tpcdi-", ".parquet"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
        OutputStream copy = Channels.newOutputStream(file);
        copy.write(head);
        size += in.transferTo(copy);
    }

    long size() {
        return size;
    }

    /** The bytes from {@code start} to the end. */
    InputStream from(long start) {
        if (start < 0 || start > size) {
            throw new ParquetDecodingException("offset " + start + " is outside the file");
        }
        return file == null
                ? new ByteArrayInputStream(bytes, (int) start, (int) (size - start))
                : new BufferedInputStream(new Slice(file, start));
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(file, in);
    }

    private static final class Slice extends InputStream {
        private final FileChannel file;
        private long position;

        Slice(FileChannel file, long position) {
            this.file = file;
            this.position = position;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            // The channel goes through a native buffer of the requested size, which the thread then keeps.
            int count = file.read(ByteBuffer.wrap(target, offset, Math.min(length, 1 << 18)), position);
            position += Math.max(0, count);
            return count;
        }
    }
}
