package org.nifitpcdi.sample.tpcdi;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Writes what the trades do within one batch: their states, their holdings and their cash. */
final class TradeFiles {
    private final Batch batch;
    private final SourceFile tradeFile;
    private final SourceFile holdingFile;
    private final SourceFile cashFile;
    private final AuditFile.Counter tradeRecords;
    private final AuditFile.Counter newTrades;
    private final AuditFile.Counter canceledTrades;
    private final AuditFile.Counter invalidCommissions;
    private final AuditFile.Counter invalidFees;
    private final AuditFile.Counter holdingRecords;
    private final AuditFile.Counter cashRecords;

    private TradeFiles(Batch batch, SourceFile tradeFile, SourceFile holdingFile, SourceFile cashFile) {
        this.batch = batch;
        this.tradeFile = tradeFile;
        this.holdingFile = holdingFile;
        this.cashFile = cashFile;
        tradeRecords = tradeFile.counter("DimTrade", "T_Records");
        newTrades = tradeFile.counter("DimTrade", "T_NEW");
        canceledTrades = tradeFile.counter("DimTrade", "T_CanceledTrades");
        invalidCommissions = tradeFile.counter("DimTrade", "T_InvalidCommision");
        invalidFees = tradeFile.counter("DimTrade", "T_InvalidCharge");
        holdingRecords = holdingFile.counter("FactHoldings", "HH_RECORDS");
        cashRecords = cashFile.counter("DimTradeHistory", "CT_Records");
    }

    static void write(Sample sample, Trades trades, Batch batch) throws IOException {
        try (SourceFile tradeFile = new SourceFile(sample, batch, "Trade.txt");
                SourceFile holdingFile = new SourceFile(sample, batch, "HoldingHistory.txt");
                SourceFile cashFile = new SourceFile(sample, batch, "CashTransaction.txt")) {
            TradeFiles files = new TradeFiles(batch, tradeFile, holdingFile, cashFile);
            if (batch.isIncremental()) {
                files.writeDay(trades);
            } else {
                files.writeHistory(sample, trades);
            }
        }
    }

    /** Trade.txt gets each trade's last state, and TradeHistory.txt all of its steps. */
    private void writeHistory(Sample sample, Trades trades) throws IOException {
        try (SourceFile historyFile = new SourceFile(sample, batch, "TradeHistory.txt")) {
            AuditFile.Counter historyRecords = historyFile.counter("DimTradeHistory", "TH_Records");
            for (int id = 0; id < trades.end(batch); id++) {
                Trade trade = trades.trade(id);
                Trade.Step last = trade.steps().getFirst();
                for (Trade.Step step : trade.steps()) {
                    if (batch.contains(step.moment())) {
                        historyFile.row(id, Moments.timestamp(step.moment()), step.status());
                        historyRecords.increment();
                        last = step;
                    }
                }
                writeState(trade, last, true);
                writeCash(trade);
            }
        }
    }

    /** Trade.txt gets every step of the day, in time order. */
    private void writeDay(Trades trades) throws IOException {
        record Event(Trade trade, Trade.Step step) {}
        List<Event> events = new ArrayList<>();
        for (int id = trades.firstLive(batch); id < trades.end(batch); id++) {
            Trade trade = trades.trade(id);
            for (Trade.Step step : trade.steps()) {
                if (batch.contains(step.moment())) {
                    events.add(new Event(trade, step));
                }
            }
            writeCash(trade);
        }
        events.sort(Comparator.comparingLong(event -> event.step.moment()));
        for (Event event : events) {
            writeState(
                    event.trade,
                    event.step,
                    event.step.equals(event.trade.steps().getFirst()));
        }
    }

    private void writeState(Trade trade, Trade.Step step, boolean isNew) throws IOException {
        Trade.Terms terms = trade.terms();
        Trade.Holding holding = trade.holding();
        boolean completed = step.status() == Status.CMPT;
        tradeFile.change(
                isNew,
                trade.id(),
                Moments.timestamp(step.moment()),
                step.status(),
                trade.type(),
                terms.isCash() ? 1 : 0,
                Companies.symbol(holding.security()),
                trade.quantity(),
                Text.hundredths(terms.bid()),
                holding.account(),
                terms.executedBy(),
                completed ? Text.hundredths(terms.price()) : "",
                completed ? Text.hundredths(terms.fee()) : "",
                completed ? Text.hundredths(terms.commission()) : "",
                completed ? Text.hundredths(terms.tax()) : "");
        tradeRecords.increment();
        newTrades.incrementIf(isNew);
        canceledTrades.incrementIf(step.status() == Status.CNCL);
        if (completed) {
            invalidCommissions.incrementIf(terms.commission() > trade.value());
            invalidFees.incrementIf(terms.fee() > trade.value());
            holdingFile.insert(holding.openedBy(), trade.id(), holding.quantityBefore(), trade.quantityAfter());
            holdingRecords.increment();
        }
    }

    private void writeCash(Trade trade) throws IOException {
        if (trade.completes() && batch.contains(trade.settled())) {
            // The quote at the start trips a reader that takes a pipe-separated file for CSV.
            String name = '"' + Companies.symbol(trade.holding().security()) + "\" "
                    + trade.type().title() + " of " + trade.quantity() + " shares, trade " + trade.id();
            cashFile.insert(
                    trade.holding().account(),
                    Moments.timestamp(trade.settled()),
                    Text.hundredths(trade.cashAmount()),
                    name);
            cashRecords.increment();
        }
    }
}
