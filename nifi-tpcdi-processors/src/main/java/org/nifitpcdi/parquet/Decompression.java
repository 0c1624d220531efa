package org.nifitpcdi.parquet;

import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.EnumSet;
import java.util.Set;
import java.util.zip.GZIPInputStream;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.io.ParquetDecodingException;

/** Expands the pages of one file. */
final class Decompression {
    private static final Set<CompressionCodec> UNSUPPORTED = EnumSet.of(CompressionCodec.BROTLI, CompressionCodec.LZO);

    private static final int NO_WINDOW = 0x20;
    private static final int WINDOW_8_MB = 13 << 3;

    private final Decompressor zstd = new ZstdDecompressor();

    static void requireSupported(CompressionCodec codec) throws MalformedRecordException {
        if (UNSUPPORTED.contains(codec)) {
            throw new MalformedRecordException("The Parquet file is compressed with " + codec
                    + ", which this reader does not support: use Zstandard, Snappy, gzip or LZ4");
        }
    }

    /** Expands {@code body} from {@code start} on, to exactly {@code size} bytes. */
    BytesInput expand(CompressionCodec codec, byte[] body, int start, int size) throws IOException {
        int length = body.length - start;
        if (codec == CompressionCodec.UNCOMPRESSED || size == 0) {
            return BytesInput.from(body, start, size);
        }
        byte[] page = new byte[size];
        int expanded =
                switch (codec) {
                    case ZSTD -> zstd.decompress(withSmallWindow(body, start), start, length, page, 0, size);
                    case SNAPPY -> new SnappyDecompressor().decompress(body, start, length, page, 0, size);
                    case LZ4_RAW -> new Lz4Decompressor().decompress(body, start, length, page, 0, size);
                    case LZ4 ->
                        fill(
                                page,
                                new Lz4HadoopStreams()
                                        .createInputStream(new ByteArrayInputStream(body, start, length)));
                    case GZIP -> fill(page, new GZIPInputStream(new ByteArrayInputStream(body, start, length)));
                    default -> throw new IllegalArgumentException("No decompressor for " + codec);
                };
        if (expanded != size) {
            throw new ParquetDecodingException("a page has " + expanded + " bytes, and its header says " + size);
        }
        return BytesInput.from(page);
    }

    /**
     * The library refuses a frame that declares a window of over 8 MB, as the highest levels do however small the page.
     * It needs none, since it expands a whole page at once.
     */
    private static byte[] withSmallWindow(byte[] frame, int start) {
        int descriptor = start + Integer.BYTES;
        if ((frame[descriptor] & NO_WINDOW) == 0) {
            frame[descriptor + 1] = (byte) Math.min(Byte.toUnsignedInt(frame[descriptor + 1]), WINDOW_8_MB);
        }
        return frame;
    }

    private static int fill(byte[] page, InputStream in) throws IOException {
        try (in) {
            return in.readNBytes(page, 0, page.length);
        }
    }
}
