package org.nifitpcdi.parquet;

import com.fasterxml.jackson.databind.util.ByteBufferBackedOutputStream;
import io.airlift.compress.Compressor;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.zstd.ZstdCompressor;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** The codecs that files are written with. */
enum Compression {
    ZSTD,
    SNAPPY,
    UNCOMPRESSED;

    /** A compressor for one file; it is not safe for two threads. */
    BytesInputCompressor compressor() {
        Compressor codec =
                switch (this) {
                    case ZSTD -> new ZstdCompressor();
                    case SNAPPY -> new SnappyCompressor();
                    case UNCOMPRESSED -> null;
                };
        return new BytesInputCompressor() {
            private ByteBuffer input = ByteBuffer.allocate(0);
            private byte[] output = {};

            /** The result lasts until the next call, as that of parquet-java's own compressors does. */
            @Override
            public BytesInput compress(BytesInput page) throws IOException {
                if (codec == null) {
                    return page;
                }
                int size = Math.toIntExact(page.size());
                if (size > input.capacity() || output.length == 0) {
                    input = ByteBuffer.allocate(size);
                    output = new byte[codec.maxCompressedLength(size)];
                }
                page.writeAllTo(new ByteBufferBackedOutputStream(input.clear()));
                return BytesInput.from(
                        output, 0, codec.compress(input.array(), input.arrayOffset(), size, output, 0, output.length));
            }

            @Override
            public CompressionCodecName getCodecName() {
                return CompressionCodecName.valueOf(name());
            }

            @Override
            public void release() {}
        };
    }
}
