package org.nifitpcdi.dimension;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordField;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Dialect;
import org.nifitpcdi.database.Table;
import org.nifitpcdi.record.BadRecord;
import org.nifitpcdi.record.BadRecordException;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.Position;
import org.nifitpcdi.record.RecordCursor;

/** Takes records through any number of lookups in one pass, a batch at a time, and keeps their order. */
final class Enricher {
    private static final int BATCH_RECORDS = 10_000;
    private static final long BATCH_BYTES = 16L << 20;

    private final Dialect database;
    private final List<Lookup> lookups;

    private final List<InferredMembers> inferring;
    private long inferredCount;

    /** Where the records go. */
    interface Sink {
        void accept(@Nullable Object[] row) throws IOException;

        void reject(Record record, BadRecord why) throws IOException, BadRecordException;
    }

    /** A record that waits for its batch's queries, or that is already known to be bad for the given reason. */
    private static final class Pending {
        private final Supplier<Record> record;
        private final Position position;
        private final @Nullable Object[] row;
        private final List<Lookup.Request> requests = new ArrayList<>(1);
        private @Nullable String fault;

        Pending(RecordCursor records, int width) {
            record = records.record();
            position = records.position();
            row = records.row(width);
        }
    }

    /** Commits what inferring members needs, and begins a new transaction. */
    Enricher(Dialect database, List<Lookup> lookups) throws SQLException {
        this.database = database;
        this.lookups = lookups;

        inferring = lookups.stream()
                .flatMap(lookup -> lookup.inferred().stream())
                .sorted(Comparator.comparing(InferredMembers::table, Table.LOCK_ORDER))
                .toList();
        for (InferredMembers members : inferring) {
            members.prepare();
            database.commit();
            database.begin();
        }
    }

    /** The fields that the lookups add. */
    List<RecordField> outputFields() {
        return lookups.stream()
                .flatMap(lookup -> lookup.outputFields().stream())
                .toList();
    }

    void forget() {
        lookups.forEach(Lookup::forget);
    }

    /** The number of members that have been inferred. */
    long inferredCount() {
        return inferredCount;
    }

    /** Gives the sink rows with the named fields, which start with those of the reader, and counts the records read. */
    long run(RecordReader reader, List<String> outputFields, Sink sink)
            throws SQLException, IOException, MalformedRecordException, BadRecordException {
        RecordCursor records = new RecordCursor(reader);
        List<Pending> batch = new ArrayList<>();
        long bytes = 0;
        while (records.next()) {
            if (records.count() == 1) {
                lookups.forEach(lookup -> lookup.bind(records.fieldNames(), outputFields));
            }
            batch.add(request(records, outputFields.size()));
            bytes += records.weight();
            if (batch.size() >= BATCH_RECORDS || bytes >= BATCH_BYTES) {
                flush(batch, sink);
                batch.clear();
                bytes = 0;
            }
        }
        flush(batch, sink);
        return records.count();
    }

    private Pending request(RecordCursor records, int width) {
        Pending pending = new Pending(records, width);
        try {
            for (Lookup lookup : lookups) {
                pending.requests.add(lookup.request(records));
            }
        } catch (InvalidValueException e) {
            pending.fault = e.reason();
        }
        return pending;
    }

    private void flush(List<Pending> batch, Sink sink) throws SQLException, IOException, BadRecordException {
        for (int i = 0; i < lookups.size(); i++) {
            if (!fetch(i, batch)) {
                flush(batch.subList(0, batch.size() / 2), sink);
                flush(batch.subList(batch.size() / 2, batch.size()), sink);
                return;
            }
        }
        for (Pending pending : batch) {
            String fault = pending.fault == null ? resolve(pending, sink) : pending.fault;
            if (fault != null) {
                sink.reject(pending.record.get(), new BadRecord(pending.position, fault));
            }
        }
    }

    /** Whether the lookup can hold all that the batch needs. */
    private boolean fetch(int index, List<Pending> batch) throws SQLException {
        Lookup lookup = lookups.get(index);
        List<Lookup.Request> requests = batch.stream()
                .filter(pending -> pending.fault == null)
                .map(pending -> pending.requests.get(index))
                .toList();
        if (!lookup.fetch(requests)) {
            return false;
        }
        if (lookup.needsMembers(requests)) {
            // All of them, and in one order, so that two tasks cannot each wait for the other.
            for (InferredMembers members : inferring) {
                database.lockForLoad(members.table());
            }
            inferredCount += lookup.infer(requests);
        }
        return true;
    }

    /** Passes the record on with its outputs, or gives the reason why not. */
    private @Nullable String resolve(Pending pending, Sink sink) throws IOException {
        try {
            for (int i = 0; i < lookups.size(); i++) {
                lookups.get(i).resolve(pending.requests.get(i), pending.row);
            }
        } catch (InvalidValueException e) {
            return e.reason();
        }
        sink.accept(pending.row);
        return null;
    }
}
