package org.nifitpcdi.vault;

import java.io.IOException;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.nifi.serialization.MalformedRecordException;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.FieldMatching;
import org.nifitpcdi.database.LoadAttempt;
import org.nifitpcdi.history.ControlFields;
import org.nifitpcdi.history.ControlReader;
import org.nifitpcdi.record.BadRecordException;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.RecordCursor;

/** What the records of one FlowFile say about each table. A bad record says nothing about any. */
final class Observations implements AutoCloseable {
    private final List<VaultTable> tables;
    private final List<ObservationSorter> sorters;
    private final int[] hashDigits;

    /** Each table may hold so many bytes before it spills. */
    Observations(List<VaultTable> tables, long memoryBytes) {
        this.tables = tables;
        sorters = tables.stream()
                .map(table -> new ObservationSorter(table, memoryBytes))
                .toList();
        hashDigits = new int[tables.size()];
    }

    /** Reads the cursor's current record and all after it, rejects the bad ones, and counts the others. */
    long read(RecordCursor records, ControlFields fields, FieldMatching matching, LoadAttempt attempt)
            throws SQLException, IOException, MalformedRecordException, BadRecordException {
        ControlReader control = new ControlReader(records, fields);
        List<TableReader> readers = tables.stream()
                .map(table -> new TableReader(table, records, control, matching.zone()))
                .toList();
        @Nullable Observation[] seen = new Observation[tables.size()];
        Set<String> keyless = new HashSet<>();
        long accepted = 0;
        do {
            try {
                String withdrawn = attempt.withdrawn(records.position());
                if (withdrawn != null) {
                    throw new InvalidValueException(withdrawn);
                }
                matching.checkStrayFields(records);
                boolean delete = control.isDelete();
                keyless.clear();
                for (int i = 0; i < seen.length; i++) {
                    seen[i] = readers.get(i).read(delete, keyless);
                }
                keep(seen);
                accepted++;
            } catch (InvalidValueException e) {
                attempt.reject(records.position(), e.reason());
            }
        } while (records.next());
        return accepted;
    }

    ObservationSorter of(VaultTable table) {
        return sorters.get(tables.indexOf(table));
    }

    /** The length in hex of the table's hash keys or, if it got none, of another table's; 0 if no table got any. */
    int hashDigits(VaultTable table) {
        int own = hashDigits[tables.indexOf(table)];
        return own > 0 ? own : IntStream.of(hashDigits).max().orElse(0);
    }

    @Override
    public void close() throws IOException {
        for (ObservationSorter sorter : sorters) {
            sorter.close();
        }
    }

    private void keep(@Nullable Observation[] seen) {
        for (int i = 0; i < seen.length; i++) {
            Observation one = seen[i];
            if (one != null) {
                if (sorters.get(i).count() == 0) {
                    hashDigits[i] = Hashes.hex(one.key[0]).length();
                }
                sorters.get(i).add(one);
            }
        }
    }
}
