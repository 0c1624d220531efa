package org.nifitpcdi.history;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.nifitpcdi.spill.Sorter;

/** Replaces the traces that were loaded long ago, and all before them in their key's time, with one mark per key. */
public final class LogPruner {
    private static final long SPILL_BYTES = 8L << 20;
    private static final int BATCH_KEYS = 2_000;
    private static final int BATCH_TRACES = 100_000;

    private final ChangeLog log;
    private final Instant cutoff;

    private LogPruner(ChangeLog log, Instant cutoff) {
        this.log = log;
        this.cutoff = cutoff;
    }

    public static void prune(ChangeLog log, Instant cutoff) throws SQLException, IOException {
        LogPruner pruner = new LogPruner(log, cutoff);
        try (Sorter keys = new Sorter(SPILL_BYTES)) {
            log.readLoadedBefore(cutoff, (key, trace) -> {
                if (trace.type() != Trace.Type.PRUNED && trace.type() != Trace.Type.INFERRED) {
                    keys.add(key.getBytes(StandardCharsets.UTF_8));
                }
            });
            Sorter.Cursor cursor = keys.sorted();
            Map<String, LocalDateTime> batch = new LinkedHashMap<>();
            for (byte[] key = cursor.next(); key != null; key = cursor.next()) {
                String text = new String(key, StandardCharsets.UTF_8);
                if (batch.size() == BATCH_KEYS && !batch.containsKey(text)) {
                    pruner.prune(batch);
                    batch.clear();
                }
                batch.put(text, Trace.EARLIEST);
            }
            pruner.prune(batch);
        }
    }

    private void prune(Map<String, LocalDateTime> keys) throws SQLException {
        Map<String, Trace> lastOld = new HashMap<>();
        log.read(keys, (key, trace, loadedAt) -> {
            if (trace.type() == Trace.Type.PRUNED
                    || (loadedAt.isBefore(cutoff) && trace.type() != Trace.Type.INFERRED)) {
                lastOld.merge(key, trace, BinaryOperator.maxBy(Trace.ORDER));
            }
            return true;
        });
        boolean done = false;
        while (!done) {
            List<ChangeLog.Edit> removals = new ArrayList<>();
            done = log.read(keys, (key, trace, loadedAt) -> {
                Trace last = lastOld.get(key);
                if (last != null && isCovered(trace, last)) {
                    removals.add(new ChangeLog.Edit(key, List.of(trace), List.of()));
                }
                return removals.size() < BATCH_TRACES;
            });
            log.write(removals);
        }
        List<ChangeLog.Edit> marks = new ArrayList<>();
        lastOld.forEach((key, last) -> marks.add(new ChangeLog.Edit(
                key, List.of(), List.of(Trace.of(last.time(), last.sequence(), Trace.Type.PRUNED)))));
        log.write(marks);
    }

    private static boolean isCovered(Trace trace, Trace last) {
        return trace.type() == Trace.Type.INFERRED
                ? !trace.time().isAfter(last.time())
                : Trace.ORDER.compare(trace, last) <= 0;
    }
}
