package org.nifitpcdi.record;

import java.math.BigDecimal;

/**
 * An integer or decimal that a {@link RowReader} overwrites for each record, in place of making an object. It serves a
 * caller that only passes the value on to a {@link RowWriter}, before the next record is read.
 */
public final class LentNumber {
    private final int scale;
    private long unscaled;

    public LentNumber(int scale) {
        this.scale = scale;
    }

    public LentNumber set(long value) {
        unscaled = value;
        return this;
    }

    public long unscaled() {
        return unscaled;
    }

    public int scale() {
        return scale;
    }

    /** The value as an object that lasts. */
    public Number keep() {
        return scale == 0 ? (Number) unscaled : BigDecimal.valueOf(unscaled, scale);
    }
}
