package org.nifitpcdi.sandbox.tpcdi.model;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** FactCashBalances. */
final class CashBalances {
    final List<Row> rows = new ArrayList<>();

    private final Map<String, BigDecimal> balances = new HashMap<>();
    private final Lookups lookups;
    private final History accounts;

    CashBalances(Lookups lookups, History accounts) {
        this.lookups = lookups;
        this.accounts = accounts;
    }

    void load(Batch batch) throws IOException {
        Map<LocalDate, Map<String, BigDecimal>> days = new TreeMap<>();
        for (Row line : batch.readChanges("CashTransaction.txt", "CT_CA_ID CT_DTS CT_AMT CT_NAME")) {
            days.computeIfAbsent(batch.lookupDay(line.date("CT_DTS")), unused -> new HashMap<>())
                    .merge(line.get("CT_CA_ID"), line.number("CT_AMT"), BigDecimal::add);
        }
        days.forEach((day, totals) -> totals.forEach((account, total) -> rows.add(new Row()
                .copy(accounts.asOf(account, day), "SK_AccountID", "SK_CustomerID")
                .set("SK_DateID", lookups.dateKey(day))
                .set("Cash", balances.merge(account, total, BigDecimal::add))
                .set("BatchID", batch.id()))));
    }
}
