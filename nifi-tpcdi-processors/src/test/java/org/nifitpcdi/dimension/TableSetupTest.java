package org.nifitpcdi.dimension;

import static org.assertj.core.api.Assertions.assertThat;
import static org.nifitpcdi.testing.ProcessorFixture.json;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.nifitpcdi.format.DelimitedReader;

class TableSetupTest extends DimensionContract {
    private static String sqlIn(String message) {
        return message.replaceFirst("(?is).*run: ", "");
    }

    /** Runs suggested SQL as a user would, in a session with the server's own settings. */
    private void mend(String message) throws SQLException {
        try (Connection connection = schema.connect()) {
            for (String sql : sqlIn(message).split("; ", -1)) {
                connection.createStatement().execute(sql);
            }
        }
    }

    @Test
    void createsTheTableAndItsIndexesFromTheRecords() {
        loader.readingJson()
                .with("Table Name", "made")
                .with("Create Table", "true")
                .with("Current Flag Column", "is_current");
        assertThat(loader.verify().getLast()).contains("SUCCESSFUL", "will be created");

        loader.succeed(json(
                "{'ID':'a','at':'2025-03-01T10:00:00.000001','Visits':3,'score':0.1,'vip':true,'tags':['x']}",
                "{'ID':'A','at':'2025-03-01T10:00:00','Visits':4}"));
        loader.succeed(json("{'ID':'a','at':'2040-03-02T00:00:00','Visits':5000000000}"));

        assertThat(schema.rows("SELECT * FROM made ORDER BY sk"))
                .containsExactly(
                        "1|A|4|null|null|null|2025-03-01 10:00:00|null|true",
                        "2|a|3|0.1|true|[\"x\"]|2025-03-01 10:00:00.000001|2040-03-02 00:00:00|false",
                        "3|a|5000000000|0.1|true|[\"x\"]|2040-03-02 00:00:00|null|true");
        assertThat(schema.rows("SELECT max(Visits) FROM made")).containsExactly("5000000000");
        assertThat(loader.verify().getLast()).contains("SUCCESSFUL").doesNotContain("no index");
    }

    @Test
    void concurrentFirstLoadsCreateAndExtendOneTableAndLoseNothing() {
        loader.with("Table Name", "made").with("Create Table", "true").with("Add Columns", "true");

        loader.atOnce(
                "id,at,a\nk,2025-03-01,1",
                "id,at,b\nk,2025-03-02,2",
                "id,at,c\nk,2025-03-03,3",
                "id,at,b\nk,2025-03-04,4");

        assertThat(schema.rows("SELECT a, b, c FROM made ORDER BY valid_from"))
                .containsExactly("1|null|null", "1|2|null", "1|2|3", "1|4|3");
    }

    @Test
    void newFieldGetsAColumnThatEarlierVersionsLeaveNull() {
        load("k,1,Oslo,", "k,5,Bodo,");
        loader.with("Add Columns", "true");

        loader.succeed("id,at,\"fax\"\"; DROP TABLE dim\"", "k,2025-03-02,12");

        assertThat(history("city, \"fax\"\"; drop table dim\""))
                .containsExactly("k 1-2|Oslo|null", "k 2-5|Oslo|12", "k 5-|Bodo|12");
    }

    @Test
    void missingTableIsNotCreatedUnaskedOrWithoutItsKey() throws SQLException {
        loader.with("Table Name", "made").with("Create Table", "true");
        assertThat(loader.failure("other,at", "k,2025-03-01")).contains("its key [id] is not among the fields");

        mend(loader.with("Create Table", "false").failure(csv("k,1,Oslo,A")));
        load("k,1,Oslo,A");

        assertThat(schema.rows("SELECT id, city FROM made")).containsExactly("k|Oslo");
    }

    @Test
    void verificationGivesTheSqlForMissingColumnsAndIndexes() throws SQLException {
        String fields = json(
                "{'type':'record','name':'r','fields':[{'name':'id','type':'string'},{'name':'at','type':'string'},"
                        + "{'name':'rate','type':{'type':'bytes','logicalType':'decimal','precision':6,'scale':2}}]}");
        loader.with("Current Flag Column", "is_current")
                .service(
                        "Record Reader",
                        new DelimitedReader(),
                        Map.of("Schema Access Strategy", "schema-text-property", "Schema Text", fields));

        for (String finding : List.of(
                "FAILED.*no column \\[is_current].*",
                "FAILED.*\\[rate] has no column.*",
                "SUCCESSFUL.*no index on its natural key.*")) {
            assertThat(loader.verify().getLast()).matches(finding);
            mend(loader.verify().getLast());
        }

        assertThat(loader.verify().getLast()).endsWith("has the columns that the properties name");
        loader.succeed("k,2025-03-01,1.5");
        assertThat(history("rate, is_current")).containsExactly("k 1-|1.50|true");
    }

    @Test
    void missingValidityColumnGetsTheTypeOfTheOther() throws SQLException {
        schema.execute("ALTER TABLE dim DROP valid_to");

        mend(loader.verify().getLast());
        load("k,1,a,", "k,2,b,");

        assertThat(history("city")).containsExactly("k 1-2|a", "k 2-|b");
    }

    @Test
    void verificationRefusesAnUnsupportedTypeByName() {
        schema.execute("ALTER TABLE dim ADD spot point");

        assertThat(loader.verify().getLast()).contains("FAILED", "[spot]", "[point]");
    }

    @Test
    void missingIndexIsAWarningGivenOnce() {
        load("k,1,a,");
        load("k,2,b,");

        assertThat(loader.runner.getLogger().getWarnMessages()).hasSize(1);
    }

    @Test
    void verificationChecksTheRolesAndLeavesNoTables() {
        assertThat(loader.verify()).hasSize(2).allMatch(step -> step.startsWith("SUCCESSFUL"));
        assertThat(schema.rows("SELECT table_name FROM information_schema.tables WHERE table_schema = '" + schema.name()
                        + "'"))
                .containsExactly("dim");
        assertThat(loader.with("Current Flag Column", "id").verify().getLast()).contains("FAILED", "two roles");
        assertThat(loader.with("Valid To Column", "city").verify().getLast()).contains("FAILED", "date or timestamp");
    }
}
