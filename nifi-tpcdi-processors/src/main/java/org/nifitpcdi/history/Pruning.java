package org.nifitpcdi.history;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.nifi.components.PropertyDescriptor;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Table;
import org.nifitpcdi.processor.Properties;
import org.nifitpcdi.processor.Settings;

/** When a processor prunes the change logs of its tables. */
public final class Pruning {
    public static final PropertyDescriptor RETENTION = Properties.period(
                    "Change Log Retention",
                    "How long after its load a change is remembered. A late change that precedes a forgotten one of its key is a bad "
                            + "record. Unset: for ever.",
                    Duration.ofDays(36_500))
            .build();

    /** Pruning scans the whole log, so it waits this share of the retention between two runs. */
    private static final int PRUNINGS_PER_RETENTION = 10;

    private final Map<Long, Instant> nextPruning = new ConcurrentHashMap<>();

    /** Makes every log due. */
    public void restart() {
        nextPruning.clear();
    }

    /** The age past which the table's log is to be pruned now; null if that is not due. */
    public @Nullable Duration due(Settings settings, Table table) {
        Instant now = Instant.now();
        if (settings.optional(RETENTION) == null || now.isBefore(nextPruning.getOrDefault(table.id(), now))) {
            return null;
        }
        Duration retention = settings.duration(RETENTION);
        nextPruning.put(table.id(), now.plus(retention.dividedBy(PRUNINGS_PER_RETENTION)));
        return retention;
    }
}
