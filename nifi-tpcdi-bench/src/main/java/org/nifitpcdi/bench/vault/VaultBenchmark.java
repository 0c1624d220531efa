package org.nifitpcdi.bench.vault;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.bench.Bench;
import org.nifitpcdi.bench.Benchmark;
import org.nifitpcdi.bench.InputFile;
import org.nifitpcdi.bench.dimension.Change;
import org.nifitpcdi.bench.dimension.Customers;
import org.nifitpcdi.bench.dimension.KeyType;
import org.nifitpcdi.bench.measure.Baseline;
import org.nifitpcdi.bench.measure.Round;
import org.nifitpcdi.bench.measure.Trial;

/** Customers into an empty vault, then small sets of changes into the full one, beside set-based SQL. */
public final class VaultBenchmark implements Benchmark {
    private static final int CUSTOMERS = 500_000;
    private static final int CHANGES = 10_000;
    private static final int CUSTOMERS_PER_BRANCH = 10;
    private static final Baseline SQL = Baseline.atMostTimesAsLongAs(1.5, "SQL");
    private static final List<String> HEADER = Stream.concat(
                    Stream.of(
                            "customer_hk",
                            "customer_id",
                            "branch_hk",
                            "branch_id",
                            "link_hk",
                            "hashdiff",
                            "changed_at"),
                    Customers.COLUMNS.stream())
            .toList();

    @Override
    public String name() {
        return "vault";
    }

    @Override
    public List<Trial> run(Bench bench) throws IOException, InterruptedException {
        Customers customers = new Customers(bench.seed(), KeyType.TEXT);
        int count = bench.scaled(CUSTOMERS);
        InputFile all = InputFile.write(
                bench.folder("customers"),
                HEADER,
                customers
                        .shuffled(count)
                        .mapToObj(customer -> fields(customers.whole(customer, 0), branch(customer, count))));
        Trial empty = new Trial("empty vault", count, CustomerVault.PROCESSOR, SQL);
        List<Trial> trials = new ArrayList<>(List.of(empty));
        for (Round round : bench.rounds()) {
            try (CustomerVault ours = new CustomerVault(bench, "bench_processor");
                    CustomerVault theirs = new CustomerVault(bench, "bench_sql")) {
                empty.compare(round, () -> ours.loadWithProcessor(all), () -> theirs.loadWithSql(all));
                if (round.number() == bench.runs()) {
                    trials.add(smallChanges(bench, customers, ours, theirs));
                }
            }
        }
        return trials;
    }

    /** Each round is a day. Of its customers, a fifth are beyond those of the first load, and a third move. */
    private static Trial smallChanges(Bench bench, Customers customers, CustomerVault ours, CustomerVault theirs)
            throws IOException, InterruptedException {
        int count = bench.scaled(CUSTOMERS);
        Trial trial = new Trial("small changes", bench.scaled(CHANGES), CustomerVault.PROCESSOR, SQL);
        for (Round round : bench.rounds()) {
            int day = round.number() + 1;
            InputFile changes = InputFile.write(
                    bench.folder("changes"),
                    HEADER,
                    IntStream.of(customers.draw(bench.scaled(CHANGES), count + count / 4, day))
                            .mapToObj(customer -> fields(
                                    change(customers, customer, day),
                                    branch(customer % 3 == 0 ? customer + day : customer, count))));
            trial.compare(round, () -> ours.loadWithProcessor(changes), () -> theirs.loadWithSql(changes));
        }
        return trial;
    }

    private static int branch(int number, int customers) {
        return number % Math.ceilDiv(customers, CUSTOMERS_PER_BRANCH);
    }

    /** One customer in four comes with the details that it had. */
    private static Change change(Customers customers, int customer, int day) {
        Change later = customers.whole(customer, day);
        return customer % 4 == 0
                ? new Change(
                        later.key(), later.time(), customers.whole(customer, 0).values())
                : later;
    }

    private static List<@Nullable Object> fields(Change change, int branch) {
        List<@Nullable Object> fields = new ArrayList<>(List.of(
                hash(change.key()),
                change.key(),
                hash(branch),
                branch,
                hash(List.of(change.key(), branch)),
                hash(change.values()),
                change.time()));
        fields.addAll(change.values());
        return fields;
    }

    /** Any 128 bits in hex will do, and a name-based UUID is an MD5. */
    private static String hash(Object value) {
        return UUID.nameUUIDFromBytes(value.toString().getBytes(StandardCharsets.UTF_8))
                .toString()
                .replace("-", "");
    }
}
