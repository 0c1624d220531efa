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
        int branches = Math.ceilDiv(count, CUSTOMERS_PER_BRANCH);
        InputFile all = InputFile.write(
                bench.folder("customers"),
                HEADER,
                customers
                        .shuffled(count)
                        .mapToObj(customer -> fields(customers.whole(customer, 0), customer % branches)));
        Trial empty = new Trial("empty vault", count, CustomerVault.PROCESSOR, SQL);
        Trial full = new Trial("small changes", bench.scaled(CHANGES), CustomerVault.PROCESSOR, SQL);
        for (Round round : bench.rounds()) {
            try (CustomerVault ours = new CustomerVault(bench, "bench_processor");
                    CustomerVault theirs = new CustomerVault(bench, "bench_sql")) {
                empty.compare(round, () -> ours.loadWithProcessor(all), () -> theirs.loadWithSql(all));
                InputFile changes = InputFile.write(
                        bench.folder("changes"),
                        HEADER,
                        IntStream.of(customers.draw(bench.scaled(CHANGES), count + count / 4, round.number()))
                                .mapToObj(customer -> fields(
                                        change(customers, customer),
                                        (customer + (customer % 3 == 0 ? 1 : 0)) % branches)));
                full.compare(round, () -> ours.loadWithProcessor(changes), () -> theirs.loadWithSql(changes));
            }
        }
        return List.of(empty, full);
    }

    /** One customer in four comes with the details that it had. */
    private static Change change(Customers customers, int customer) {
        Change later = customers.whole(customer, 1);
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
