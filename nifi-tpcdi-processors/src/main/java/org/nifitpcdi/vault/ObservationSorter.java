package org.nifitpcdi.vault;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Values;
import org.nifitpcdi.history.Trace;
import org.nifitpcdi.record.Position;
import org.nifitpcdi.spill.KeyBatches;
import org.nifitpcdi.spill.Packer;
import org.nifitpcdi.spill.Unpacker;

/** Takes any number of observations for one table, and gives them back in batches, by key and moment. */
final class ObservationSorter implements AutoCloseable {
    /** Each part of a key that is parted has to read its history again. */
    private static final int KEY_ALLOWANCE = 8;

    private final VaultTable table;
    private final Packer packer = new Packer();
    private final KeyBatches<Observation> batches;
    private long count;

    ObservationSorter(VaultTable table, long memoryBytes) {
        this.table = table;
        batches = new KeyBatches<>(
                memoryBytes,
                table.values.size(),
                this::unpack,
                seen -> Values.keyText(seen.key, seen.key.length),
                this::allowance);
    }

    void add(Observation seen) {
        for (Object part : seen.key) {
            packer.orderByKey(part);
        }
        boolean satellite = table.kind().isSatellite();
        long micros = satellite ? Trace.microsOf(seen.moment.time()) : 0;
        if (satellite) {
            packer.orderBy(micros);
            packer.orderBy(seen.moment.sequence().doubleValue());
        }
        packer.orderBy(seen.position.number());
        packer.number(seen.position.number());
        packer.number(seen.position.line());
        packer.number(micros);
        packer.value(seen.moment.sequence());
        for (Object part : seen.key) {
            packer.value(part);
        }
        packer.value(seen.values != null);
        for (Object value : Objects.requireNonNullElseGet(seen.values, () -> new Object[0])) {
            packer.value(value);
        }
        batches.add(packer.finish());
        count++;
    }

    long count() {
        return count;
    }

    /** The next batch; empty after the last. */
    List<KeyBatches.Group<Observation>> nextBatch() throws IOException {
        List<KeyBatches.Group<Observation>> batch = batches.next();
        // Settles the order of sequences that are too close for a double.
        batch.forEach(group -> group.items().sort(Comparator.comparing(seen -> seen.moment)));
        return batch;
    }

    @Override
    public void close() throws IOException {
        batches.close();
    }

    private int allowance(Observation one, Observation other) {
        if (table.areOneSet(one, other)) {
            return Integer.MAX_VALUE;
        }
        return table.kind().isSatellite() ? KEY_ALLOWANCE : 1;
    }

    private Observation unpack(Unpacker in) {
        Position position = new Position(in.number(), in.number());
        Moment moment = new Moment(Trace.timeOf(in.number()), (BigDecimal) Objects.requireNonNull(in.value()));
        @Nullable Object[] key = in.values(table.key.size());
        return new Observation(
                position, key, moment, Boolean.TRUE.equals(in.value()) ? in.values(table.values.size()) : null);
    }
}
