package org.nifitpcdi.history;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.nifi.components.PropertyDescriptor;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Table;
import org.nifitpcdi.processor.LoadProcessor;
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

    private final Map<Long, Turn> turns = new ConcurrentHashMap<>();

    /** The load that prunes, as often as it is tried, and when the next one does. */
    private record Turn(String loadId, Instant next) {}

    /** Makes every log due. */
    public void restart() {
        turns.clear();
    }

    /** The age past which the table's log is to be pruned now; null if that is not due. */
    public @Nullable Duration due(Settings settings, Table table) {
        String loadId = settings.optional(LoadProcessor.LOAD_ID);
        if (settings.optional(RETENTION) == null || loadId == null) {
            return null;
        }
        Instant now = Instant.now();
        Duration retention = settings.duration(RETENTION);

        Turn turn = turns.merge(
                table.id(),
                new Turn(loadId, now.plus(retention.dividedBy(PRUNINGS_PER_RETENTION))),
                (last, fresh) -> now.isBefore(last.next) ? last : fresh);
        return turn.loadId.equals(loadId) ? retention : null;
    }
}
