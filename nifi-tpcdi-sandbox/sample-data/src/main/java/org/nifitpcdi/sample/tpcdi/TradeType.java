package org.nifitpcdi.sample.tpcdi;

/** The rows of TradeType.txt. */
enum TradeType {
    TMB("Market Buy"),
    TMS("Market Sell"),
    TSL("Stop Loss"),
    TLS("Limit Sell"),
    TLB("Limit Buy");

    private final String title;

    TradeType(String title) {
        this.title = title;
    }

    String title() {
        return title;
    }

    boolean isSell() {
        return this != TMB && this != TLB;
    }

    boolean isLimit() {
        return this == TLB || this == TLS;
    }

    /** Whether an order waits for a price before it is submitted. */
    boolean startsPending() {
        return this != TMB && this != TMS;
    }
}
