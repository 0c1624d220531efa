package org.nifitpcdi.spill;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A list of byte strings that can be read many times. Past its memory limit it moves to a temporary file. */
public final class Spool implements AutoCloseable {
    private final long memoryBytes;
    private final List<byte[]> held = new ArrayList<>();
    private SpillFile file = new SpillFile();
    private long heldBytes;

    public Spool(long memoryBytes) {
        this.memoryBytes = memoryBytes;
    }

    public void add(byte[] bytes) throws IOException {
        held.add(bytes);
        heldBytes += bytes.length + Sorter.ENTRY_OVERHEAD;
        if (heldBytes >= memoryBytes) {
            file.addRun(heldCursor());
            held.clear();
            heldBytes = 0;
        }
    }

    /** All that was added, in that order. The cursor lasts until the next change. */
    public Sorter.Cursor read() {
        Sorter.Cursor recent = heldCursor();
        if (file.isEmpty()) {
            return recent;
        }
        Sorter.Cursor spilled = file.all(memoryBytes);
        return () -> {
            byte @Nullable [] bytes = spilled.next();
            return bytes == null ? recent.next() : bytes;
        };
    }

    public void clear() throws IOException {
        held.clear();
        heldBytes = 0;
        if (!file.isEmpty()) {
            file.close();
            file = new SpillFile();
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private Sorter.Cursor heldCursor() {
        Iterator<byte[]> rest = held.iterator();
        return () -> rest.hasNext() ? rest.next() : null;
    }
}
