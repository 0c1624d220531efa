package org.nifitpcdi.spill;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A temporary file of runs of byte strings, all of which can be read at once. It is created when first written. */
final class SpillFile implements AutoCloseable {
    private static final int LARGE_BUFFER = 1 << 18;
    private static final int SMALL_BUFFER = 1 << 12;

    private final List<Long> runEnds = new ArrayList<>();
    private @Nullable FileChannel channel;

    boolean isEmpty() {
        return runEnds.isEmpty();
    }

    void addRun(Sorter.Cursor entries) throws IOException {
        try {
            if (channel == null) {
                channel = FileChannel.open(
                        Files.createTempFile("nifi-tpcdi-", ".spill"),
                        StandardOpenOption.READ,
                        StandardOpenOption.WRITE,
                        StandardOpenOption.DELETE_ON_CLOSE);
            }
            OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel), LARGE_BUFFER);
            ByteBuffer length = ByteBuffer.allocate(Integer.BYTES);
            for (byte[] entry = entries.next(); entry != null; entry = entries.next()) {
                out.write(length.putInt(0, entry.length).array());
                out.write(entry);
            }
            out.flush();
            runEnds.add(channel.position());
        } catch (IOException e) {
            throw new IOException(
                    "Cannot write a temporary file in [" + System.getProperty("java.io.tmpdir")
                            + "]: make room there, or point NiFi's java.io.tmpdir elsewhere",
                    e);
        }
    }

    /** A cursor for each run. Together they buffer about {@code memoryBytes} at most. */
    List<Sorter.Cursor> runs(long memoryBytes) {
        int bufferBytes = Math.clamp(memoryBytes / runEnds.size(), SMALL_BUFFER, LARGE_BUFFER);
        List<Sorter.Cursor> runs = new ArrayList<>();
        long start = 0;
        for (long end : runEnds) {
            runs.add(new Run(Objects.requireNonNull(channel), start, end, bufferBytes));
            start = end;
        }
        return runs;
    }

    /** One cursor over all runs, in the order of their writing. */
    Sorter.Cursor all(long memoryBytes) {
        int bufferBytes = Math.clamp(memoryBytes, SMALL_BUFFER, LARGE_BUFFER);
        return new Run(Objects.requireNonNull(channel), 0, runEnds.getLast(), bufferBytes);
    }

    @Override
    public void close() throws IOException {
        if (channel != null) {
            channel.close();
        }
    }

    private static final class Run implements Sorter.Cursor {
        private final FileChannel channel;
        private final ByteBuffer buffer;
        private final ByteBuffer length = ByteBuffer.allocate(Integer.BYTES);
        private final long end;
        private long position;

        Run(FileChannel channel, long start, long end, int bufferBytes) {
            this.channel = channel;
            this.end = end;
            position = start;
            buffer = ByteBuffer.allocate(bufferBytes).flip();
        }

        @Override
        public byte @Nullable [] next() throws IOException {
            if (position - buffer.remaining() >= end) {
                return null;
            }
            fill(length.array());
            byte[] entry = new byte[length.getInt(0)];
            fill(entry);
            return entry;
        }

        private void fill(byte[] target) throws IOException {
            int done = 0;
            while (done < target.length) {
                if (!buffer.hasRemaining()) {
                    if (channel.read(buffer.clear(), position) < 0) {
                        throw new IOException("A temporary file has been cut short");
                    }
                    position += buffer.flip().remaining();
                }
                int count = Math.min(buffer.remaining(), target.length - done);
                buffer.get(target, done, count);
                done += count;
            }
        }
    }
}
