package org.nifitpcdi.join;

import java.io.IOException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.nifi.serialization.MalformedRecordException;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.RecordCursor;

/** Walks one half of a batch, and gives of each record its key and the values that the output needs. */
final class Side {
    private final Input input;
    private final int[] keyFields;
    private final KeyType[] keyTypes;
    private final int[] kept;
    private final ZoneId zone;
    private @Nullable Object @Nullable [] reused;

    /**
     * A record, cut down for the join.
     *
     * @param number its ordinal, from 1
     * @param key equal to those of the records that it matches; null if it matches none
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Row(long number, @Nullable Object key, @Nullable Object[] values) {}

    Side(Input input, List<KeyField> keys, int[] kept, ZoneId zone) {
        this.input = input;
        this.kept = kept;
        this.zone = zone;
        keyFields = keys.stream().mapToInt(key -> key.index(input.role())).toArray();
        keyTypes = keys.stream().map(KeyField::type).toArray(KeyType[]::new);
    }

    /** For a caller that is done with each record before it asks for the next. */
    void lendValues(boolean numbersToo) {
        reused = new Object[kept.length];
        RecordCursor cursor = input.cursor();
        if (cursor != null && numbersToo) {
            IntStream.of(kept)
                    .filter(field -> IntStream.of(keyFields).noneMatch(key -> key == field))
                    .forEach(cursor::lend);
        }
    }

    /** The next record, or null after the last. */
    @Nullable
    Row next() throws JoinException {
        RecordCursor cursor = input.cursor();
        try {
            if (cursor == null || !cursor.next()) {
                return null;
            }
        } catch (IOException | MalformedRecordException | RuntimeException e) {
            throw JoinException.unreadable(input.role(), e);
        }
        @Nullable Object[] values = reused == null ? new Object[kept.length] : reused;
        for (int i = 0; i < kept.length; i++) {
            values[i] = cursor.raw(kept[i]);
        }
        return new Row(cursor.count(), keyFields.length == 1 ? keyPart(cursor, 0) : compoundKey(cursor), values);
    }

    /** The number of records read so far. */
    long count() {
        RecordCursor cursor = input.cursor();
        return cursor == null ? 0 : cursor.count();
    }

    private @Nullable Object compoundKey(RecordCursor cursor) throws JoinException {
        @Nullable Object[] parts = new Object[keyFields.length];
        for (int i = 0; i < parts.length; i++) {
            parts[i] = keyPart(cursor, i);
        }
        List<@Nullable Object> key = Arrays.asList(parts);
        return key.contains(null) ? null : key;
    }

    private @Nullable Object keyPart(RecordCursor cursor, int part) throws JoinException {
        int field = keyFields[part];
        Object value = field < 0 ? null : cursor.get(field);
        try {
            return value == null ? null : keyTypes[part].canonical(value, zone);
        } catch (InvalidValueException e) {
            throw new JoinException(
                    cursor.position() + " of the " + input.role().word() + ": "
                            + e.inField(cursor.fieldNames().get(field)).reason());
        }
    }
}
