package org.nifitpcdi.sandbox.tpcdi;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nifitpcdi.sandbox.testing.TestDatabase;

/** Loads the output of DIGen 1.1.0 at scale factor 3, which is the same on every run of that generator. */
@EnabledIfEnvironmentVariable(named = OfficialDataIT.VARIABLE, matches = ".+")
class OfficialDataIT {
    static final String VARIABLE = "TPCDI_OFFICIAL_DATA";

    /** IsCustomer is overwritten by every batch, so a trigger counts it at each phase complete record. */
    private static final String WATCH_PROSPECTS = """
            CREATE SCHEMA watch;
            CREATE TABLE watch.customers (batch integer, total bigint);
            CREATE FUNCTION watch.count_customers() RETURNS trigger LANGUAGE plpgsql AS $$
            BEGIN
                INSERT INTO watch.customers SELECT NEW.BatchID, count(*) FROM Prospect WHERE IsCustomer;
                RETURN NULL;
            END $$;
            CREATE FUNCTION watch.attach() RETURNS event_trigger LANGUAGE plpgsql AS $$
            BEGIN
                IF EXISTS (SELECT FROM pg_event_trigger_ddl_commands() WHERE object_identity = 'public.dimessages') THEN
                    CREATE TRIGGER watch AFTER INSERT ON DImessages
                    FOR EACH ROW WHEN (NEW.MessageType = 'PCR') EXECUTE FUNCTION watch.count_customers();
                END IF;
            END $$;
            CREATE EVENT TRIGGER watch ON ddl_command_end WHEN TAG IN ('CREATE TABLE') EXECUTE FUNCTION watch.attach();
            """;

    private static TestDatabase database;
    private static String output;

    @BeforeAll
    static void load() throws IOException, InterruptedException, SQLException {
        database = TestDatabase.create();
        database.execute(WATCH_PROSPECTS);
        output = TpcdiLoad.run(Path.of(System.getenv(VARIABLE)), database);
    }

    @Test
    void auditPasses() throws SQLException {
        TpcdiLoad.assertAuditPasses(database);
    }

    @Test
    void commandReportsTheSourceRowsOfEachBatch() {
        assertThat(output.replace(",", "")).containsSubsequence("4539962", "19900", "19855");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            DimDate,           Row count,            25933,   25933,   25933
            DimTime,           Row count,            86400,   86400,   86400
            Industry,          Row count,              102,     102,     102
            StatusType,        Row count,                6,       6,       6
            TaxRate,           Row count,              320,     320,     320
            TradeType,         Row count,                5,       5,       5
            DimBroker,         Row count,             4293,    4293,    4293
            DimCompany,        Row count,             1500,    1500,    1500
            Financial,         Row count,            98576,   98576,   98576
            DimSecurity,       Row count,             3147,    3147,    3147
            DimCustomer,       Row count,             6440,    6459,    6481
            DimAccount,        Row count,            16110,   16154,   16211
            DimTrade,          Row count,           390978,  391192,  391406
            FactCashBalances,  Row count,           330461,  330660,  330844
            FactHoldings,      Row count,           362342,  362560,  362768
            FactMarketHistory, Row count,          1282768, 1284556, 1286344
            FactWatches,       Row count,           720710,  722389,  724068
            Prospect,          Row count,            14982,   15000,   15018
            DimCustomer,       Inactive customers,     428,     429,     430
            FactWatches,       Inactive watches,    179332,  179751,  180170
            """)
    void validationCountsAfterEachBatch(String table, String measure, String first, String second, String third)
            throws SQLException {
        assertThat(database.query("""
                        SELECT MessageData FROM DImessages
                        WHERE MessageType = 'Validation' AND MessageSource = '%s' AND MessageText = '%s'
                        ORDER BY BatchID""".formatted(table, measure))).containsExactly("0", first, second, third);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            Invalid customer tier,    251,   1,   0
            DOB out of range,           8,   0,   0
            Invalid trade commission,  38,   0,   0
            Invalid trade fee,         25,   0,   0
            Invalid SPRating,         154,   0,   0
            No earnings for company,  266, 263, 263
            """)
    void alertsInEachBatch(String alert, String first, String second, String third) throws SQLException {
        assertThat(database.query("""
                        SELECT count(BatchID) FROM generate_series(1, 3) batch
                        LEFT JOIN DImessages ON BatchID = batch AND MessageType = 'Alert' AND MessageText = '%s'
                        GROUP BY batch ORDER BY batch""".formatted(alert))).containsExactly(first, second, third);
    }

    @Test
    void prospectsInEachBatch() throws SQLException {
        assertThat(database.query("SELECT * FROM watch.customers ORDER BY batch"))
                .containsExactly("0|0", "1|3409", "2|3415", "3|3422");
        assertThat(database.query("SELECT BatchID, MessageData FROM DImessages WHERE MessageText = 'Updated rows'"))
                .containsExactlyInAnyOrder("2|24", "3|24");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            count(*) FROM DimCustomer WHERE IsCurrent;                          4750
            count(AgencyID) FROM DimCustomer WHERE IsCurrent;                   3759
            count(*) FROM DimCustomer WHERE IsCurrent AND Tier IS NULL;         241
            count(*) FROM DimAccount WHERE IsCurrent;                           9050
            count(*) FROM DimAccount WHERE IsCurrent AND Status = 'Inactive';   1910
            sum(Cash) FROM FactCashBalances;                                    -124337152372.49
            sum(CurrentHolding) FROM FactHoldings;                              916324581
            sum(FiftyTwoWeekHigh) FROM FactMarketHistory;                       1824538199.82
            sum(FiftyTwoWeekLow) FROM FactMarketHistory;                        8775251.75
            sum(SK_FiftyTwoWeekHighDate) FROM FactMarketHistory;                25928568569522
            sum(SK_FiftyTwoWeekLowDate) FROM FactMarketHistory;                 25928450062068
            sum(Yield) FROM FactMarketHistory;                                  1487514.85
            sum(PERatio) FROM FactMarketHistory;                                38492844.80
            count(*) FROM FactMarketHistory WHERE PERatio IS NULL;              189596
            """)
    void totalsAtTheEnd(String query, String total) throws SQLException {
        assertThat(database.query("SELECT " + query)).containsExactly(total);
    }
}
