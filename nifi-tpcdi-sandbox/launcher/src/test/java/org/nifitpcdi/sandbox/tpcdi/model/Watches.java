package org.nifitpcdi.sandbox.tpcdi.model;

import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** FactWatches. */
final class Watches {
    final List<Row> rows = new ArrayList<>();

    private final Map<List<String>, Row> open = new HashMap<>();
    private final Lookups lookups;
    private final History customers;
    private final History securities;

    Watches(Lookups lookups, History customers, History securities) {
        this.lookups = lookups;
        this.customers = customers;
        this.securities = securities;
    }

    void load(Batch batch) throws IOException {
        for (Row line : batch.readChanges("WatchHistory.txt", "W_C_ID W_S_SYMB W_DTS W_ACTION")) {
            List<String> pair = List.of(line.get("W_C_ID"), line.get("W_S_SYMB"));
            LocalDate day = line.date("W_DTS");
            if (line.is("W_ACTION", "ACTV")) {
                Row watch = new Row()
                        .copy(customers.asOf(line.get("W_C_ID"), batch.lookupDay(day)), "SK_CustomerID")
                        .copy(securities.asOf(line.get("W_S_SYMB"), batch.lookupDay(day)), "SK_SecurityID")
                        .set("SK_DateID_DatePlaced", lookups.dateKey(day))
                        .set("SK_DateID_DateRemoved", null)
                        .set("BatchID", batch.id());
                rows.add(watch);
                open.put(pair, watch);
            } else {
                open.remove(pair)
                        .set("SK_DateID_DateRemoved", lookups.dateKey(day))
                        .set("BatchID", batch.id());
            }
        }
    }
}
