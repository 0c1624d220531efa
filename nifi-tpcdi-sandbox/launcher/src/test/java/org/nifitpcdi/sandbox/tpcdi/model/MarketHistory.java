package org.nifitpcdi.sandbox.tpcdi.model;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** FactMarketHistory. */
final class MarketHistory {
    final List<Row> rows = new ArrayList<>();

    private final Map<String, List<Quote>> quotesBySymbol = new HashMap<>();
    private final Map<Quarter, BigDecimal> earnings = new HashMap<>();
    private final Lookups lookups;
    private final History securities;
    private final Messages messages;

    private record Quote(LocalDate day, BigDecimal high, BigDecimal low) {
        Quote(Row line) {
            this(line.date("DM_DATE"), line.number("DayHigh"), line.number("DayLow"));
        }
    }

    private record Quarter(String company, int year, int quarter) {}

    MarketHistory(Lookups lookups, Finwire finwire, Messages messages) {
        this.lookups = lookups;
        this.securities = finwire.securities;
        this.messages = messages;
        for (Row statement : finwire.financials) {
            Quarter quarter = new Quarter(
                    History.naturalKeyOf(statement.get("SK_CompanyID")),
                    statement.number("FI_YEAR").intValue(),
                    statement.number("FI_QTR").intValue());
            earnings.merge(quarter, statement.number("FI_BASIC_EPS"), BigDecimal::add);
        }
    }

    void load(Batch batch) throws IOException {
        Set<String> alerted = new HashSet<>();
        for (Row line : batch.readChanges("DailyMarket.txt", "DM_DATE Symbol ClosePrice DayHigh DayLow Volume")) {
            String symbol = line.get("Symbol");
            LocalDate day = line.date("DM_DATE");
            Row security = securities.asOf(symbol, batch.lookupDay(day));
            BigDecimal close = line.number("ClosePrice");
            BigDecimal eps = pastYearEarnings(History.naturalKeyOf(security.get("SK_CompanyID")), day);
            if (eps.signum() == 0 && alerted.add(symbol)) {
                messages.alert(batch, "FactMarketHistory", "No earnings for company", "DM_S_SYMB = " + symbol);
            }
            List<Quote> quotes = quotesBySymbol.computeIfAbsent(symbol, unused -> new ArrayList<>());
            quotes.add(new Quote(line));
            rows.add(fiftyTwoWeeks(quotes)
                    .copy(line, "ClosePrice", "DayHigh", "DayLow", "Volume")
                    .copy(security, "SK_SecurityID", "SK_CompanyID")
                    .set("SK_DateID", lookups.dateKey(day))
                    .set("Yield", ratio(security.number("Dividend").movePointRight(2), close))
                    .set("PERatio", eps.signum() == 0 ? null : ratio(close, eps))
                    .set("BatchID", batch.id()));
        }
    }

    /** Walks back from the last quote, so that the earliest of equal values wins. Quotes come in date order. */
    private Row fiftyTwoWeeks(List<Quote> quotes) {
        Quote high = quotes.getLast();
        Quote low = quotes.getLast();
        LocalDate yearAgo = quotes.getLast().day().minusYears(1);
        for (Quote quote : quotes.reversed()) {
            if (!quote.day().isAfter(yearAgo)) {
                break;
            }
            high = quote.high().compareTo(high.high()) >= 0 ? quote : high;
            low = quote.low().compareTo(low.low()) <= 0 ? quote : low;
        }
        return new Row()
                .set("FiftyTwoWeekHigh", high.high())
                .set("SK_FiftyTwoWeekHighDate", lookups.dateKey(high.day()))
                .set("FiftyTwoWeekLow", low.low())
                .set("SK_FiftyTwoWeekLowDate", lookups.dateKey(low.day()));
    }

    private BigDecimal pastYearEarnings(String company, LocalDate day) {
        BigDecimal sum = BigDecimal.ZERO;
        for (int back = 1; back <= 4; back++) {
            LocalDate then = day.minusMonths(3L * back);
            Quarter quarter = new Quarter(company, then.getYear(), then.get(IsoFields.QUARTER_OF_YEAR));
            sum = sum.add(earnings.getOrDefault(quarter, BigDecimal.ZERO));
        }
        return sum;
    }

    private static BigDecimal ratio(BigDecimal dividend, BigDecimal divisor) {
        return dividend.divide(divisor, 2, RoundingMode.HALF_UP);
    }
}
