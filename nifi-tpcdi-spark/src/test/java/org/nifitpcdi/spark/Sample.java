package org.nifitpcdi.spark;

import java.sql.Timestamp;
import java.util.Arrays;
import java.util.List;
import org.apache.nifi.serialization.record.DataType;
import org.apache.nifi.serialization.record.Record;

/**
 * A column: its type on either side, and its values.
 *
 * @param expected what a reader must give for the values, in the form of {@link Values#plain}
 */
record Sample(String name, DataType type, String sparkType, List<Object> values, List<Object> expected) {
    static Sample of(String name, DataType type, String sparkType, Object... values) {
        return new Sample(name, type, sparkType, Arrays.asList(values), List.of()).readAs(values);
    }

    Sample readAs(Object... others) {
        return new Sample(
                name,
                type,
                sparkType,
                values,
                Arrays.stream(others).map(Values::plain).toList());
    }

    Sample withoutValues() {
        return of(name, type, sparkType);
    }

    /** A record's timestamp does not say whether it is an instant or a wall clock. */
    Object inRecord(Record record) {
        Object value = record.getValue(name);
        return value instanceof Timestamp timestamp
                ? sparkType.equals("timestamp") ? timestamp.toInstant() : timestamp.toLocalDateTime()
                : value;
    }
}
