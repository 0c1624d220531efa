package org.nifitpcdi.sandbox.tpcdi.model;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** DimTrade and FactHoldings. */
final class Trades {
    private static final String FIELDS = """
            TradeID T_DTS T_ST_ID T_TT_ID T_IS_CASH T_S_SYMB Quantity BidPrice T_CA_ID ExecutedBy TradePrice Fee
            Commission Tax""";

    final Map<String, Row> byId = new HashMap<>();
    final List<Row> holdings = new ArrayList<>();

    private final Set<String> alerted = new HashSet<>();
    private final Lookups lookups;
    private final History accounts;
    private final History securities;
    private final Messages messages;

    Trades(Lookups lookups, History accounts, History securities, Messages messages) {
        this.lookups = lookups;
        this.accounts = accounts;
        this.securities = securities;
        this.messages = messages;
    }

    void load(Batch batch) throws IOException {
        if (batch.isHistorical()) {
            loadHistory(batch);
        } else {
            for (Row line : batch.readChanges("Trade.txt", FIELDS)) {
                if (line.is("CDC_FLAG", "I")) {
                    create(line, line, batch);
                }
                update(line, line, batch);
            }
        }
        loadHoldings(batch);
    }

    private void loadHistory(Batch batch) throws IOException {
        Map<String, List<Row>> histories = batch.read("TradeHistory.txt", "TradeID T_DTS T_ST_ID").stream()
                .collect(Collectors.groupingBy(event -> event.get("TradeID")));
        for (Row line : batch.read("Trade.txt", FIELDS)) {
            List<Row> events = histories.get(line.get("TradeID"));
            String opening = line.is("T_TT_ID", "TMB") || line.is("T_TT_ID", "TMS") ? "SBMT" : "PNDG";
            Row creation = events.stream()
                    .filter(event -> event.is("T_ST_ID", opening))
                    .findFirst()
                    .orElseThrow();
            create(line, creation, batch);
            update(line, events.stream().filter(Trades::closes).findFirst().orElse(creation), batch);
        }
    }

    private static boolean closes(Row event) {
        return event.is("T_ST_ID", "CMPT") || event.is("T_ST_ID", "CNCL");
    }

    private void create(Row line, Row event, Batch batch) {
        LocalDate day = batch.lookupDay(event.date("T_DTS"));
        Row trade = new Row()
                .set("SK_CreateDateID", lookups.dateKey(event.date("T_DTS")))
                .set("SK_CreateTimeID", lookups.timeKey(event.get("T_DTS")))
                .copy(securities.asOf(line.get("T_S_SYMB"), day), "SK_SecurityID", "SK_CompanyID")
                .copy(accounts.asOf(line.get("T_CA_ID"), day), "SK_AccountID", "SK_CustomerID", "SK_BrokerID");
        byId.put(line.get("TradeID"), trade);
    }

    private void update(Row line, Row event, Batch batch) {
        Row trade = byId.get(line.get("TradeID"))
                .copy(line, "TradeID", "Quantity", "BidPrice", "ExecutedBy", "TradePrice", "Fee", "Commission", "Tax")
                .set("SK_CloseDateID", closes(event) ? lookups.dateKey(event.date("T_DTS")) : null)
                .set("SK_CloseTimeID", closes(event) ? lookups.timeKey(event.get("T_DTS")) : null)
                .set("Status", lookups.status(line.get("T_ST_ID")))
                .set("Type", lookups.tradeTypes.get(line.get("T_TT_ID")).get("TT_NAME"))
                .set("CashFlag", line.is("T_IS_CASH", "1"))
                .set("BatchID", batch.id());
        checkCost(trade, "Commission", "T_COMM", "Invalid trade commission", batch);
        checkCost(trade, "Fee", "T_CHRG", "Invalid trade fee", batch);
    }

    private void checkCost(Row trade, String column, String field, String alert, Batch batch) {
        BigDecimal cost = trade.number(column);
        BigDecimal price = trade.number("TradePrice");
        if (cost == null || price == null || cost.compareTo(price.multiply(trade.number("Quantity"))) <= 0) {
            return;
        }
        String subject = "T_ID = " + trade.get("TradeID") + ", " + field;
        if (alerted.add(subject)) {
            messages.alert(batch, "DimTrade", alert, subject + " = " + cost.setScale(2));
        }
    }

    private void loadHoldings(Batch batch) throws IOException {
        for (Row line : batch.readChanges("HoldingHistory.txt", "TradeID CurrentTradeID Before CurrentHolding")) {
            Row trade = byId.get(line.get("CurrentTradeID"));
            holdings.add(new Row()
                    .copy(line, "TradeID", "CurrentTradeID", "CurrentHolding")
                    .copy(trade, "SK_CustomerID", "SK_AccountID", "SK_SecurityID", "SK_CompanyID")
                    .set("SK_DateID", trade.get("SK_CloseDateID"))
                    .set("SK_TimeID", trade.get("SK_CloseTimeID"))
                    .set("CurrentPrice", trade.get("TradePrice"))
                    .set("BatchID", batch.id()));
        }
    }
}
