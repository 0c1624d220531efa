package org.nifitpcdi.dimension;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Column;
import org.nifitpcdi.database.FieldMatching;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.Names;
import org.nifitpcdi.record.RecordCursor;
import org.nifitpcdi.record.Texts;

/** Reads the field that lists the columns which a change sets to null. */
final class ClearedColumns {
    private final RecordCursor records;
    private final DimensionLayout layout;
    private final FieldMatching matching;
    private final int field;
    private final Map<String, Integer> known = new HashMap<>();

    ClearedColumns(RecordCursor records, DimensionLayout layout, FieldMatching matching, @Nullable String name) {
        this.records = records;
        this.layout = layout;
        this.matching = matching;
        // A schema that is inferred from the content lacks this field whenever nothing is cleared.
        field = name == null ? -1 : Names.indexOf(records.fieldNames(), name);
    }

    /** Marks the columns that the current record clears as supplied, beside the values that it gives. */
    void addTo(BitSet supplied, @Nullable Object[] values) throws InvalidValueException {
        for (String name : names()) {
            int column = column(name);
            if (column >= 0) {
                if (values[column] != null) {
                    throw new InvalidValueException(values[column], "is given, but is also listed as cleared")
                            .inField(name);
                }
                supplied.set(column);
            }
        }
    }

    private List<String> names() throws InvalidValueException {
        Object list = field < 0 ? null : records.get(field);
        return switch (list) {
            case null -> List.of();
            case Object[] items -> Arrays.stream(items).map(String::valueOf).toList();
            case Collection<?> items -> items.stream().map(String::valueOf).toList();
            default -> Names.split(Texts.toText(list));
        };
    }

    /** The payload column that a cleared name stands for, matched as a field would be; -1 if it is not stored. */
    private int column(String name) throws InvalidValueException {
        Integer found = known.get(name);
        if (found != null) {
            return found;
        }
        Optional<Column> column = matching.columnFor(layout.table(), name);
        if (column.isEmpty() && matching.mayBeDropped(name)) {
            return -1;
        }
        int index = column.map(layout.payload()::indexOf).orElse(-1);
        if (index < 0) {
            throw new InvalidValueException(name, "is not a column that can be cleared")
                    .inField(records.fieldNames().get(field));
        }
        known.put(name, index);
        return index;
    }
}
