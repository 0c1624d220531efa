package org.nifitpcdi.sandbox.tpcdi.damage;

import static org.nifitpcdi.sandbox.tpcdi.damage.Damage.keyOf;
import static org.nifitpcdi.sandbox.tpcdi.damage.Damage.ofOneRow;
import static org.nifitpcdi.sandbox.tpcdi.damage.Damage.ofValue;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Wrong keys, dates and values in trades and facts, and keys that point nowhere in any table. */
final class FactDamages {
    private static final Map<String, String> DATE_CHECKS = Map.of(
            "DimTrade", "date check",
            "FactCashBalances", "SK_DateID",
            "FactHoldings", "SK_DateID",
            "FactMarketHistory", "SK_DateID",
            "FactWatches", "date check");

    private FactDamages() {}

    static Stream<Damage> all() {
        return Stream.of(
                        dangling("DimAccount", "DimBroker", "DimCustomer"),
                        dangling("DimSecurity", "DimCompany"),
                        dangling("DimTrade", "DimAccount", "DimBroker", "DimCompany", "DimCustomer", "DimSecurity"),
                        dangling("FactCashBalances", "DimAccount", "DimCustomer"),
                        dangling("FactHoldings", "DimAccount", "DimCompany", "DimCustomer", "DimSecurity"),
                        dangling("FactMarketHistory", "DimCompany", "DimSecurity"),
                        dangling("FactWatches", "DimCustomer", "DimSecurity"),
                        dangling("Financial", "DimCompany"),
                        wrongVersions(),
                        DATE_CHECKS.keySet().stream().flatMap(FactDamages::wrongBatches),
                        values())
                .flatMap(damages -> damages);
    }

    private static Stream<Damage> dangling(String table, String... dimensions) {
        return Stream.of(dimensions).map(dimension -> ofValue(table, keyOf(dimension) + " = -1", keyOf(dimension)));
    }

    private static Stream<Damage> wrongVersions() {
        String newest = "SK_CustomerID = (SELECT SK_CustomerID FROM DimCustomer ORDER BY EffectiveDate DESC LIMIT 1)";
        String oldest = "SK_CustomerID = (SELECT SK_CustomerID FROM DimCustomer ORDER BY EndDate LIMIT 1)";
        return Stream.of(
                ofOneRow("FactHoldings", newest, "BatchID = 1").reddens("FactHoldings SK_CustomerID"),
                ofOneRow("FactCashBalances", oldest, "BatchID = 3").reddens("FactCashBalances SK_CustomerID"));
    }

    private static Stream<Damage> wrongBatches(String table) {
        return Stream.of(
                ofValue(table, "BatchID = 4", "batches"),
                Damage.of(table + " with its batches rotated", "UPDATE " + table + " SET BatchID = BatchID % 3 + 1")
                        .reddensFrom(1, 3, List.of(table + " " + DATE_CHECKS.get(table))));
    }

    private static Stream<Damage> values() {
        return Stream.of(
                Damage.of("a trade loaded twice", """
                                INSERT INTO DimTrade SELECT * FROM DimTrade WHERE Status = 'Completed' LIMIT 1""").reddens("DimTrade distinct keys"),
                ofOneRow("DimTrade", "Status = 'CNCL'", "Status = 'Canceled'")
                        .reddens("DimTrade Status", "DimTrade canceled trades"),
                ofValue("DimTrade", "Type = 'TMB'", "Type"),
                ofOneRow("DimTrade", "SK_CloseDateID = 19600101", "BatchID = 1 AND Status = 'Canceled'")
                        .reddensIn(1, "DimTrade date check"),
                ofOneRow("FactWatches", "SK_DateID_DateRemoved = 19600101", "BatchID = 1")
                        .reddensIn(1, "FactWatches date check"),
                ofValue("FactHoldings", "SK_TimeID = SK_TimeID + 1", "CurrentTradeID"),
                ofValue("FactMarketHistory", "FiftyTwoWeekHigh = DayHigh - 0.01", "relative dates"),
                ofValue("FactMarketHistory", "FiftyTwoWeekLow = DayLow + 0.01", "relative dates"),
                Damage.of("no cash balances", "DELETE FROM FactCashBalances")
                        .reddens("FactCashBalances batches", "FactCashBalances SK_AccountID")
                        .reddens("FactCashBalances SK_CustomerID")
                        .reddensFrom(1, 3, List.of("FactCashBalances SK_DateID")));
    }
}
