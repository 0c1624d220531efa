package org.nifitpcdi.sandbox.tpcdi.model;

import static java.util.Map.entry;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;

/**
 * The warehouse as the rules define it, computed in memory a row at a time. It shares no code with the flow, and is
 * written to be checked by reading rather than to be fast.
 */
public final class ReferenceWarehouse {
    private final Messages messages = new Messages();
    private final Lookups lookups;
    private final Finwire finwire;
    private final Prospects prospects;
    private final Accounts accounts;
    private final Customers customers;
    private final Trades trades;
    private final CashBalances cash;
    private final Watches watches;
    private final MarketHistory market;

    /** Loads the three batches under a directory. */
    public ReferenceWarehouse(Path data) throws IOException {
        Batch first = Batch.open(data, 1);
        lookups = new Lookups(first);
        finwire = new Finwire(first, lookups, messages);
        prospects = new Prospects(lookups, messages);
        accounts = new Accounts(lookups);
        customers = new Customers(lookups, prospects, accounts, messages);
        trades = new Trades(lookups, accounts.versions, finwire.securities, messages);
        cash = new CashBalances(lookups, accounts.versions);
        watches = new Watches(lookups, customers.versions, finwire.securities);
        market = new MarketHistory(lookups, finwire, messages);
        for (int id = 1; id <= 3; id++) {
            load(Batch.open(data, id));
        }
    }

    private void load(Batch batch) throws IOException {
        prospects.load(batch);
        if (batch.isHistorical()) {
            customers.loadHistory(batch);
        } else {
            customers.loadChanges(batch);
            accounts.loadChanges(batch, customers.versions);
        }
        prospects.markCustomers(customers.versions);
        trades.load(batch);
        cash.load(batch);
        watches.load(batch);
        market.load(batch);
    }

    /** The rows of the 18 tables. A key of a history dimension is given as {@code naturalKey@EffectiveDate}. */
    public Map<String, Collection<Row>> tables() {
        return Map.ofEntries(
                entry("DimAccount", accounts.versions.rows()),
                entry("DimBroker", lookups.brokers.rows()),
                entry("DimCompany", finwire.companies.rows()),
                entry("DimCustomer", customers.versions.rows()),
                entry("DimDate", lookups.dates.values()),
                entry("DimSecurity", finwire.securities.rows()),
                entry("DimTime", lookups.times.values()),
                entry("DimTrade", trades.byId.values()),
                entry("FactCashBalances", cash.rows),
                entry("FactHoldings", trades.holdings),
                entry("FactMarketHistory", market.rows),
                entry("FactWatches", watches.rows),
                entry("Financial", finwire.financials),
                entry("Industry", lookups.industries.values()),
                entry("Prospect", prospects.byAgencyId.values()),
                entry("StatusType", lookups.statuses.values()),
                entry("TaxRate", lookups.taxRates.values()),
                entry("TradeType", lookups.tradeTypes.values()));
    }

    /** The alerts and Prospect's status messages, without MessageDateAndTime. */
    public Collection<Row> messages() {
        return messages.rows;
    }
}
