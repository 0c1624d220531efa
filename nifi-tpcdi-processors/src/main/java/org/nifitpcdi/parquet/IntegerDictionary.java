package org.nifitpcdi.parquet;

import java.util.Arrays;

/** Numbers the distinct values of a column in the order in which they first occur. */
final class IntegerDictionary {
    private static final long GOLDEN_RATIO = 0x9E37_79B9_7F4A_7C15L;

    private long[] values = new long[16];
    private int size;

    /** An open hash table of ids plus one, never more than half full. */
    private int[] slots = new int[2 * values.length];

    /** The id of a value, which is added if it is new. */
    int id(long value) {
        int slot = slotOf(value);
        return slots[slot] != 0 ? slots[slot] - 1 : add(value);
    }

    int size() {
        return size;
    }

    /** The values by id, followed by unused room. */
    long[] values() {
        return values;
    }

    private int add(long value) {
        if (size == values.length) {
            values = Arrays.copyOf(values, 4 * size);
            slots = new int[2 * values.length];
            for (int id = 0; id < size; id++) {
                slots[slotOf(values[id])] = id + 1;
            }
        }
        slots[slotOf(value)] = size + 1;
        values[size] = value;
        return size++;
    }

    private int slotOf(long value) {
        int mask = slots.length - 1;
        int slot = (int) ((value * GOLDEN_RATIO) >>> Long.numberOfLeadingZeros(mask));
        while (slots[slot] != 0 && values[slots[slot] - 1] != value) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }
}
