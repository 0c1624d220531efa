package org.nifitpcdi.sandbox.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.nifitpcdi.sandbox.Checkout;
import org.nifitpcdi.sandbox.Poll;
import org.nifitpcdi.sandbox.flow.Canvas;
import org.nifitpcdi.sandbox.flow.FlowDefinition;
import org.nifitpcdi.sandbox.nifi.NifiClient;
import org.nifitpcdi.sandbox.testing.Run;
import org.nifitpcdi.sandbox.testing.TestDatabase;
import org.nifitpcdi.sandbox.watch.FlowStarter;
import org.nifitpcdi.sandbox.workdir.WorkDir;

/** Follows the steps of docs/dimension.md. */
class DimensionFlowIT {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    @Test
    void changesBecomeVersionsAndFactsGetTheirKeys(@TempDir Path workDir) throws Exception {
        try (Run up = Run.start("up", "--work-dir", workDir)) {
            up.awaitOutput("Ctrl-C");
            Path data = workDir.resolve("sample-data/dimension");
            TestDatabase database = Servers.embeddedDatabase(workDir);
            Canvas canvas = new Canvas(new NifiClient(new WorkDir(workDir), Servers.access(workDir)));

            new FlowStarter(canvas.find(FlowDefinition.read(Checkout.flows().resolve("dimension.json")))
                            .orElseThrow())
                    .start();

            awaitHistory(
                    database,
                    "C1|Rome|silver|03-01|03-03",
                    "C1|Pisa|silver|03-03|03-05",
                    "C1|Pisa|gold|03-05|null",
                    "C2|Oslo|gold|03-01|03-04",
                    "C2|Oslo|null|03-04|null");

            Files.move(data.resolve("orders.csv"), data.resolve("inbox/facts/orders.csv"));

            Path keyed = data.resolve("keyed/orders.csv.json");
            assertThat(Poll.until(PATIENCE, () -> Files.exists(keyed))).isTrue();
            String keys = Files.readAllLines(keyed).stream()
                    .map(line -> line.replaceAll(".*\"customer_sk\":|}", ""))
                    .collect(Collectors.joining(","));
            String cities = "SELECT city FROM unnest(ARRAY[" + keys
                    + "]) WITH ORDINALITY f (customer_sk, n) JOIN dim_customer USING (customer_sk) ORDER BY n";
            assertThat(database.query(cities)).containsExactly("Rome", "Pisa", "null");

            Files.writeString(
                    data.resolve("inbox/changes/late.csv"), "customer_id,changed_at,city,fax\nC3,2025-03-06,Bodø,12\n");

            assertThat(Poll.until(PATIENCE, () -> rows(database, cities).contains("Bodø")))
                    .isTrue();
            assertThat(database.query("SELECT fax FROM dim_customer WHERE customer_id = 'C3'"))
                    .containsExactly("12");
        }
    }

    private static void awaitHistory(TestDatabase database, String... expected) throws Exception {
        String sql =
                "SELECT customer_id, city, tier, to_char(valid_from AT TIME ZONE 'UTC', 'MM-DD'), to_char(valid_to AT TIME ZONE 'UTC', 'MM-DD') FROM dim_customer ORDER BY 1, 4";
        Poll.until(PATIENCE, () -> rows(database, sql).equals(List.of(expected)));
        assertThat(database.query(sql)).containsExactly(expected);
    }

    /** None while the table is yet to be created. */
    private static List<String> rows(TestDatabase database, String sql) {
        try {
            return database.query(sql);
        } catch (SQLException e) {
            return List.of();
        }
    }
}
