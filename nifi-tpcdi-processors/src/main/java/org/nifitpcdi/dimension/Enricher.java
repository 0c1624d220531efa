package org.nifitpcdi.dimension;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.record.Record;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Dialect;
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
    private final Sink sink;
    private final List<Pending> batch = new ArrayList<>();

    /** Where the records go. */
    interface Sink {
        void accept(Map<String, @Nullable Object> values) throws IOException;

        void reject(Record record, BadRecord why) throws IOException, BadRecordException;
    }

    /** A record that waits for its batch's queries, or that is already known to be bad for the given reason. */
    private record Pending(
            Record record,
            Position position,
            List<Lookup.Request> requests,
            @Nullable String fault) {}

    Enricher(Dialect database, List<Lookup> lookups, Sink sink) {
        this.database = database;
        this.lookups = lookups;
        this.sink = sink;
    }

    /** Gives the number of records read. */
    long run(RecordReader reader) throws SQLException, IOException, MalformedRecordException, BadRecordException {
        RecordCursor records = new RecordCursor(reader);
        long bytes = 0;
        while (records.next()) {
            if (records.count() == 1) {
                lookups.forEach(lookup -> lookup.bind(records.fieldNames()));
            }
            batch.add(request(records));
            bytes += records.weight();
            if (batch.size() >= BATCH_RECORDS || bytes >= BATCH_BYTES) {
                flush();
                bytes = 0;
            }
        }
        flush();
        return records.count();
    }

    private Pending request(RecordCursor records) {
        List<Lookup.Request> requests = new ArrayList<>();
        try {
            for (Lookup lookup : lookups) {
                requests.add(lookup.request(records));
            }
            return new Pending(records.record(), records.position(), requests, null);
        } catch (InvalidValueException e) {
            return new Pending(records.record(), records.position(), List.of(), e.reason());
        }
    }

    private void flush() throws SQLException, IOException, BadRecordException {
        for (Lookup lookup : lookups) {
            lookup.fetch(database);
        }
        for (Pending pending : batch) {
            String fault = pending.fault == null ? resolve(pending) : pending.fault;
            if (fault != null) {
                sink.reject(pending.record, new BadRecord(pending.position, fault));
            }
        }
        batch.clear();
    }

    /** Passes the record on with its outputs, or gives the reason why not. */
    private @Nullable String resolve(Pending pending) throws IOException {
        Map<String, @Nullable Object> values = new LinkedHashMap<>(pending.record.toMap());
        try {
            for (int i = 0; i < lookups.size(); i++) {
                lookups.get(i).resolve(pending.requests.get(i), values);
            }
        } catch (InvalidValueException e) {
            return e.reason();
        }
        sink.accept(values);
        return null;
    }
}
