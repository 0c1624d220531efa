package org.nifitpcdi.sample.tpcdi;

import java.util.List;

/**
 * A trade with its whole life, whichever batches that falls in. Amounts are in cents.
 *
 * @param settled when the cash moves, if the trade completes
 */
record Trade(int id, TradeType type, Holding holding, int quantity, Terms terms, List<Step> steps, long settled) {
    /** A status and when the trade reached it. */
    record Step(long moment, Status status) {}

    /** The shares that the trade adds to or takes from, and the trade that first bought them. */
    record Holding(int openedBy, int account, int security, int quantityBefore) {}

    /** What was asked and what was paid. */
    record Terms(boolean isCash, int executedBy, long bid, long price, long fee, long commission, long tax) {}

    boolean completes() {
        return steps.getLast().status == Status.CMPT;
    }

    long closed() {
        return steps.getLast().moment;
    }

    long value() {
        return terms.price * quantity;
    }

    int quantityAfter() {
        return holding.quantityBefore + (type.isSell() ? -quantity : quantity);
    }

    long cashAmount() {
        return (type.isSell() ? value() : -value()) - terms.fee - terms.commission - terms.tax;
    }
}
