package org.nifitpcdi.sample.tpcdi;

import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;

/**
 * Writes WatchHistory.txt. Of every five rows, four place a watch and one cancels an earlier one. The ordinary watches
 * walk through the pairs of those customers and securities that exist when trading starts, and take no pair twice.
 */
final class WatchFile {
    /** A prime that is larger than either population, and so shares no factor with the number of pairs. */
    private static final long STRIDE = 1_000_000_007;

    private final Sample sample;
    private final Customers customers;
    private final int earlyCustomers;
    private final long pairs;
    private final int firstPair;
    private final Series rows;

    WatchFile(Sample sample, Customers customers, Companies companies) {
        this.sample = sample;
        this.customers = customers;
        earlyCustomers = customers.countBefore(Trades.START);
        pairs = (long) earlyCustomers * companies.securitiesBefore(Trades.START);
        firstPair = sample.dice("first watch", 0).below(Integer.MAX_VALUE);
        int daily = sample.count(700, 10);
        rows = new Series(Trades.START, (int) Math.min(sample.count(300_000, 1), pairs - 2L * daily), daily);
    }

    void write(Batch batch) throws IOException {
        try (SourceFile file = new SourceFile(sample, batch, "WatchHistory.txt")) {
            AuditFile.Counter placed = file.counter("FactWatches", "WH_ACTIVE");
            AuditFile.Counter records = file.counter("FactWatches", "WH_RECORDS");
            Deque<Watch> rare = rareWatches(batch);
            int row = rows.first(batch);
            int end = rows.end(batch);
            while (row < end || !rare.isEmpty()) {
                boolean rareIsNext = row == end || (!rare.isEmpty() && rare.getFirst().moment < rows.moment(row));
                Watch watch = rareIsNext ? rare.removeFirst() : ordinaryWatch(row++);
                file.insert(
                        watch.customer,
                        Companies.symbol(watch.security),
                        Moments.timestamp(watch.moment),
                        watch.action);
                placed.incrementIf(watch.action == Status.ACTV);
                records.increment();
            }
        }
    }

    private Watch ordinaryWatch(int row) {
        int group = row / 5;
        boolean cancels = row % 5 == 4;
        // Cancellations move through the placed watches more slowly than placements do, so they never overtake them.
        long number = cancels ? 3L * group + sample.dice("watch", row).below(3) : 4L * group + row % 5;
        long pair = (firstPair + number * STRIDE) % pairs;
        return new Watch(
                (int) (pair % earlyCustomers),
                (int) (pair / earlyCustomers),
                rows.moment(row),
                cancels ? Status.CNCL : Status.ACTV);
    }

    /** These belong to customers who have no ordinary watches. */
    private Deque<Watch> rareWatches(Batch batch) {
        long past = Moments.startOf(LocalDate.of(2015, 3, 8)) + 2 * Moments.HOUR;
        long second = Batch.SECOND.start() + Moments.HOUR;
        long third = Batch.THIRD.start() + Moments.HOUR;
        List<Watch> watches = new ArrayList<>();
        toggle(
                watches,
                earlyCustomers,
                0,
                past,
                past + 90L * Moments.DAY,
                past + 500L * Moments.DAY,
                second,
                second + 1,
                third);
        toggle(watches, earlyCustomers, 1, past, past + 1, past + 2);
        toggle(watches, earlyCustomers, 2, second, second + 1, third, third, third + 1);
        toggle(watches, customers.ids().first(Batch.SECOND), 0, second, third);
        return new ArrayDeque<>(watches.stream()
                .filter(watch -> batch.contains(watch.moment))
                .sorted(Comparator.comparingLong(Watch::moment))
                .toList());
    }

    /** Places and cancels one watch in turn. */
    private static void toggle(List<Watch> watches, int customer, int security, long... moments) {
        for (int turn = 0; turn < moments.length; turn++) {
            watches.add(new Watch(customer, security, moments[turn], turn % 2 == 0 ? Status.ACTV : Status.CNCL));
        }
    }

    private record Watch(int customer, int security, long moment, Status action) {}
}
