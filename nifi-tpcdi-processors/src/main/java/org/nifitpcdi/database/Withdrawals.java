package org.nifitpcdi.database;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.Position;
import org.nifitpcdi.spill.Packer;
import org.nifitpcdi.spill.Sorter;
import org.nifitpcdi.spill.Unpacker;

/** Records that proved bad after some of their rows had been written. The next pass of their load leaves them out. */
final class Withdrawals implements AutoCloseable {
    private static final long MEMORY_BYTES = 4L << 20;

    private final Packer packer = new Packer();
    private Sorter found = new Sorter(MEMORY_BYTES);
    private Sorter earlier = new Sorter(MEMORY_BYTES);
    private Sorter.Cursor rest = () -> null;
    private long nextNumber = Long.MAX_VALUE;
    private String nextReason = "";
    private boolean grown;

    void add(Position position, String reason) {
        keep(position.number(), reason);
        grown = true;
    }

    /** Whether this pass has withdrawn a record. If so, the next one starts. */
    boolean startAgain() throws IOException {
        if (!grown) {
            return false;
        }
        reason(Long.MAX_VALUE - 1);
        earlier.close();
        earlier = found;
        found = new Sorter(MEMORY_BYTES);
        rest = earlier.sorted();
        grown = false;
        advance();
        return true;
    }

    /** Why an earlier pass withdrew the record; null if none did. Records must be asked for in order. */
    @Nullable
    String reason(long number) throws IOException {
        String reason = null;
        for (; nextNumber <= number; advance()) {
            if (reason == null || nextNumber < number) {
                keep(nextNumber, nextReason);
                reason = nextNumber == number ? nextReason : null;
            }
        }
        return reason;
    }

    @Override
    public void close() throws IOException {
        try {
            found.close();
        } finally {
            earlier.close();
        }
    }

    private void keep(long number, String reason) {
        packer.orderBy(number);
        packer.number(number);
        packer.value(reason);
        found.add(packer.finish());
    }

    private void advance() throws IOException {
        byte[] packed = rest.next();
        nextNumber = Long.MAX_VALUE;
        if (packed != null) {
            Unpacker in = new Unpacker(packed);
            nextNumber = in.number();
            nextReason = String.valueOf(in.value());
        }
    }
}
