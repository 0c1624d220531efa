package org.nifitpcdi.parquet;

import io.airlift.compress.Compressor;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.zstd.ZstdCompressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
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
            @Override
            public BytesInput compress(BytesInput page) throws IOException {
                return codec == null ? page : compressed(page, codec);
            }

            @Override
            public CompressionCodecName getCodecName() {
                return CompressionCodecName.valueOf(name());
            }

            @Override
            public void release() {}
        };
    }

    private static BytesInput compressed(BytesInput page, Compressor codec) throws IOException {
        ByteArrayOutputStream joined = new ByteArrayOutputStream(Math.toIntExact(page.size()));
        page.writeAllTo(joined);
        byte[] input = joined.toByteArray();
        byte[] output = new byte[codec.maxCompressedLength(input.length)];
        return BytesInput.from(output, 0, codec.compress(input, 0, input.length, output, 0, output.length));
    }
}
