package org.nifitpcdi.parquet;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.zip.CRC32C;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.io.api.Binary;

/** Byte strings one after the other in Parquet's plain encoding: each has its length in front. */
final class ByteStrings {
    private static final VarHandle LENGTH = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    private byte[] bytes = new byte[64];

    /** Where each string's length starts, and then where the last one ends. */
    private int[] starts = new int[16];

    /** Stores a string at an index, which is at most the number of strings, and drops any from there on. */
    void set(int index, byte[] source, int from, int length) {
        int start = starts[index];
        int end = Math.addExact(start + Integer.BYTES, length);
        if (end > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(end, 2 * bytes.length));
        }
        if (index + 1 == starts.length) {
            starts = Arrays.copyOf(starts, 2 * starts.length);
        }
        LENGTH.set(bytes, start, length);
        System.arraycopy(source, from, bytes, start + Integer.BYTES, length);
        starts[index + 1] = end;
    }

    void set(int index, ByteStrings source, int its) {
        set(index, source.bytes, source.from(its), source.starts[its + 1] - source.from(its));
    }

    /** The size of the first so many. */
    int size(int count) {
        return starts[count];
    }

    /** The first so many, until the next {@link #set}. */
    BytesInput first(int count) {
        return BytesInput.from(bytes, 0, size(count));
    }

    Binary copy(int index) {
        return Binary.fromConstantByteArray(Arrays.copyOfRange(bytes, from(index), starts[index + 1]));
    }

    int compare(int index, ByteStrings others, int theirs) {
        return Arrays.compareUnsigned(
                bytes, from(index), starts[index + 1], others.bytes, others.from(theirs), others.starts[theirs + 1]);
    }

    int hash(int index) {
        CRC32C hash = new CRC32C();
        hash.update(bytes, from(index), starts[index + 1] - from(index));
        return (int) hash.getValue();
    }

    private int from(int index) {
        return starts[index] + Integer.BYTES;
    }
}
