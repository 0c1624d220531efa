package org.nifitpcdi.sandbox.tpcdi.model;

import java.io.IOException;
import java.time.LocalDate;
import java.util.List;

/** DimAccount. */
final class Accounts {
    final History versions = new History("SK_AccountID", "AccountID");

    private final Lookups lookups;

    Accounts(Lookups lookups) {
        this.lookups = lookups;
    }

    void open(Row fields, Row customer, LocalDate day, Batch batch) {
        Row whole = Row.of(List.of("CA_NAME", "CA_TAX_ST"), List.of("", "")).setAll(fields);
        update(whole, customer, day, batch).set("Status", "Active");
    }

    /** Applies the fields that are present, and returns the day's version. */
    Row update(Row fields, Row customer, LocalDate day, Batch batch) {
        Row account = versions.change(fields.get("CA_ID"), day, batch).copy(customer, "SK_CustomerID");
        if (fields.names().contains("CA_NAME")) {
            account.set("AccountDesc", fields.get("CA_NAME"));
        }
        if (fields.names().contains("CA_TAX_ST")) {
            account.set("TaxStatus", fields.get("CA_TAX_ST"));
        }
        if (fields.names().contains("CA_B_ID")) {
            account.copy(lookups.brokers.current(fields.get("CA_B_ID")), "SK_BrokerID");
        }
        return account;
    }

    /** Points all of a customer's accounts to its new version, and returns their versions of that day. */
    List<Row> follow(Row customer, Batch batch) {
        LocalDate day = customer.date("EffectiveDate");
        return versions.childrenOf(customer.get("CustomerID"), "SK_CustomerID").stream()
                .map(id -> versions.change(id, day, batch).copy(customer, "SK_CustomerID"))
                .toList();
    }

    void loadChanges(Batch batch, History customers) throws IOException {
        for (Row line : batch.readChanges("Account.txt", "CA_ID CA_B_ID CA_C_ID CA_NAME CA_TAX_ST CA_ST_ID")) {
            update(line, customers.current(line.get("CA_C_ID")), batch.date(), batch)
                    .set("Status", lookups.status(line.get("CA_ST_ID")));
        }
    }
}
