package org.nifitpcdi.bench.dimension;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.bench.measure.Rows;

/** The versions that changes should give, worked out without a database or any of the processor's code. */
final class History {
    private final Rows.Builder rows = new Rows.Builder();

    /** Takes all changes of one customer, in any order and at different times. */
    void add(List<Change> changes) {
        List<Change> versions = new ArrayList<>();
        for (Change change :
                changes.stream().sorted(Comparator.comparing(Change::time)).toList()) {
            List<@Nullable Object> values = new ArrayList<>(change.values());
            for (int column = 0; column < values.size(); column++) {
                if (values.get(column) == null && !versions.isEmpty()) {
                    values.set(column, versions.getLast().values().get(column));
                }
            }
            if (versions.isEmpty() || !values.equals(versions.getLast().values())) {
                versions.add(new Change(change.key(), change.time(), values));
            }
        }
        for (int i = 0; i < versions.size(); i++) {
            Change version = versions.get(i);
            boolean current = i == versions.size() - 1;
            List<@Nullable Object> row = CustomerTable.fields(version);
            row.add(current ? null : versions.get(i + 1).time());
            row.add(current);
            rows.add(row);
        }
    }

    /** In the form of {@link CustomerTable#rows()}. */
    Rows rows() {
        return rows.build();
    }
}
