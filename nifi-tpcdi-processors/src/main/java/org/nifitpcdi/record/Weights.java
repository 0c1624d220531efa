package org.nifitpcdi.record;

import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import org.apache.nifi.serialization.record.Record;
import org.jspecify.annotations.Nullable;

/** Rough heap sizes of record values, good enough to bound a batch of wide or long records. */
public final class Weights {
    private static final int OBJECT = 48;

    private Weights() {}

    /** The size of a value in bytes, with all that it holds. */
    public static long of(@Nullable Object value) {
        return switch (value) {
            case null -> Long.BYTES;
            case String text -> OBJECT + 2L * text.length();
            case byte[] bytes -> OBJECT + (long) bytes.length;
            case Byte ignored -> Long.BYTES;
            case Object[] items -> of(Arrays.asList(items));
            case Collection<?> items ->
                OBJECT + items.stream().mapToLong(Weights::of).sum();
            case Map<?, ?> map -> of(map.keySet()) + of(map.values());
            case Record record ->
                (long) OBJECT * record.toMap().size() + of(record.toMap().values());
            default -> OBJECT;
        };
    }
}
