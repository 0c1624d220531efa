package org.nifitpcdi.processor;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.nifitpcdi.dimension.PutSlowlyChangingDimension;
import org.nifitpcdi.load.PutBulkDatabaseRecord;
import org.nifitpcdi.testing.ProcessorFixture;
import org.nifitpcdi.testing.TestSchema;
import org.nifitpcdi.testing.Vendor;

/** Settings and features of the servers and their drivers that could change a result unnoticed. */
class ServerRulesTest {
    private static ProcessorFixture bulk(TestSchema schema) {
        return new ProcessorFixture(new PutBulkDatabaseRecord(), schema).with("Table Name", "t");
    }

    private static ProcessorFixture dimension(TestSchema schema) {
        return new ProcessorFixture(new PutSlowlyChangingDimension(), schema)
                .with("Table Name", "t")
                .with("Natural Key Columns", "id")
                .with("Effective Time Field", "at");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:mysql://127.0.0.1:1/db?useSSL=false;user=u;password=s3cret",
                "jdbc:typo://u:s3cret@127.0.0.1:1/db",
                "jdbc:typo://127.0.0.1:1/db?password=s3cret"
            })
    void aMistypedUrlDoesNotShowItsPassword(String url) {
        ProcessorFixture loader = bulk(new TestSchema("SELECT 1")).connectedTo(url);

        String message =
                loader.run("id\n1", url.contains("typo") ? "retry" : "failure").getAttribute("error.message");

        assertThat(message).endsWith("...").doesNotContain("s3cret");
        assertThat(Stream.concat(
                        loader.runner.getLogger().getWarnMessages().stream(),
                        loader.runner.getLogger().getErrorMessages().stream()))
                .isNotEmpty()
                .allSatisfy(logged -> {
                    assertThat(logged.getMsg() + Arrays.toString(logged.getArgs()))
                            .doesNotContain("s3cret");
                    assertThat(Arrays.stream(logged.getArgs()).filter(Throwable.class::isInstance))
                            .allSatisfy(
                                    failure -> assertThat((Throwable) failure).hasNoCause());
                });
        assertThat(loader.verify().toString()).contains("FAILED").doesNotContain("s3cret");
    }

    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aTriggersNoticesDoNotBlockTheCopy() {
        TestSchema schema = new TestSchema(
                "CREATE TABLE t (v text)",
                "CREATE FUNCTION tell() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN RAISE NOTICE '%', NEW.v; RETURN NEW; END$$",
                "CREATE TRIGGER told BEFORE INSERT ON t FOR EACH ROW EXECUTE FUNCTION tell()");

        bulk(schema).succeed("v", ("x".repeat(1_500) + "\n").repeat(30_000));

        assertThat(schema.rows("SELECT count(*) FROM t")).containsExactly("30000");
    }

    @Test
    void aVersionInheritsWholeFloatsAndANewKeyTheDefaultOfADomain() {
        TestSchema schema = new TestSchema(
                "CREATE DOMAIN grade AS text DEFAULT 'A'",
                "CREATE TABLE t (id int, score real, city text, tier grade, valid_from date, valid_to date)");
        ProcessorFixture loader = dimension(schema).connectedTo(schema.url() + "&options=-c%20extra_float_digits=0");

        loader.succeed("id,at,score", "1,2025-01-01,1234567");
        loader.succeed("id,at,city", "1,2025-01-02,Oslo");

        assertThat(schema.rows("SELECT score::float8, tier FROM t")).containsExactly("1234567|A", "1234567|A");
    }

    @Test
    void aValidityColumnThatMySqlWouldRenewIsRefused() {
        TestSchema schema = new TestSchema(
                Vendor.MYSQL,
                "CREATE TABLE t (id int, valid_from datetime ON UPDATE CURRENT_TIMESTAMP, valid_to datetime)");

        assertThat(dimension(schema).failure("id,at", "1,2025-01-01")).contains("[valid_from]", "ON UPDATE");
    }

    @Test
    void namesThatTheServerOrItsDriverWouldChangeAreRefused() {
        TestSchema mysql = new TestSchema(Vendor.MYSQL, "SELECT 1");
        TestSchema postgresql = new TestSchema("SELECT 1");

        assertThat(dimension(mysql).with("Create Table", "true").failure("id,at,path\\", "1,2025-01-01,x"))
                .contains("[path\\]", "backslash");
        assertThat(dimension(postgresql)
                        .with("Create Table", "true")
                        .with("Unmatched Fields", "ignore")
                        .failure("id,at," + "я".repeat(32), "1,2025-01-01,x"))
                .contains("63 bytes");
    }

    @Test
    void aSchemaOfTheExactNameHidesOneThatDiffersInCase() {
        TestSchema schema = new TestSchema("CREATE TABLE t (id int)");
        String other = schema.name().toUpperCase(Locale.ROOT);
        schema.execute("CREATE SCHEMA \"" + other + "\"");

        assertThat(bulk(schema).with("Schema Name", other).failure("id", "1")).contains(other);
        assertThat(schema.rows("SELECT id FROM t")).isEmpty();
    }

    @Test
    void truncatingAPartitionedTableForgetsItsLoads() {
        TestSchema schema = new TestSchema(
                "CREATE TABLE t (id int) PARTITION BY RANGE (id)", "CREATE TABLE part PARTITION OF t DEFAULT");
        ProcessorFixture loader = bulk(schema).with("Load Id", "same");
        loader.succeed("id", "1", "2");
        schema.execute("TRUNCATE t; INSERT INTO t VALUES (0)");

        loader.succeed("id", "1", "2");

        assertThat(schema.rows("SELECT id FROM t ORDER BY id")).containsExactly("0", "1", "2");
    }
}
