package org.nifitpcdi.sandbox.tpcdi;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import org.nifitpcdi.sandbox.testing.Run;
import org.nifitpcdi.sandbox.testing.TestDatabase;

/** Loads a warehouse as a user does. */
final class TpcdiLoad {
    /** Its clocks used to skip midnight, so some dates in the data have no start there. */
    private static final String ZONE = "America/Sao_Paulo";

    private TpcdiLoad() {}

    /** Returns what the command printed. */
    static String run(Path data, TestDatabase database) throws IOException, InterruptedException {
        try (Run run = Run.startWith(Map.of("TZ", ZONE), "tpcdi", "--data", data, "--jdbc-url", database.jdbcUrl())) {
            Run.Result result = run.awaitEnd();
            assertThat(result.exitCode()).as(result.output()).isZero();
            return result.output();
        }
    }

    static void assertAuditPasses(TestDatabase database) throws SQLException {
        assertThat(database.query("SELECT result, count(*), count(DISTINCT test) FROM tpcdi_audit() GROUP BY result"))
                .containsExactly("OK|258|169");
    }
}
