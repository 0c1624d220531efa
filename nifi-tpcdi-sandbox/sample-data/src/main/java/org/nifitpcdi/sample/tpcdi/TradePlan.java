package org.nifitpcdi.sample.tpcdi;

import static org.nifitpcdi.sample.tpcdi.Moments.DAY;
import static org.nifitpcdi.sample.tpcdi.Moments.HOUR;
import static org.nifitpcdi.sample.tpcdi.Moments.MINUTE;

import java.util.List;

/**
 * The course of a trade, in seconds.
 *
 * @param pending how long an order waits for its price
 * @param execution from submission to completion
 * @param settlement from completion to payment
 */
record TradePlan(TradeType type, int pending, int execution, int settlement, Outcome outcome) {
    private static final int MAX_PENDING = 90 * DAY;
    private static final int MAX_EXECUTION = 5 * MINUTE;
    private static final int MAX_SETTLEMENT = 5 * DAY;

    static final int MAX_DURATION = MAX_PENDING + MAX_EXECUTION + MAX_SETTLEMENT;

    /**
     * The last trades of every batch, which hold the cases that chance would seldom give. They start at noon on the
     * batch date and share one account, whose cash of that day is therefore out of order.
     */
    static final List<TradePlan> RARE = List.of(
            new TradePlan(TradeType.TLB, HOUR, MINUTE, 5 * HOUR, Outcome.COMPLETED),
            new TradePlan(TradeType.TMB, 0, MINUTE, HOUR, Outcome.EXCESSIVE_FEE),
            new TradePlan(TradeType.TMB, 0, 0, 3 * HOUR, Outcome.EXCESSIVE_COMMISSION),
            new TradePlan(TradeType.TMB, 0, MINUTE, DAY, Outcome.CHARGES_EQUAL_VALUE),
            new TradePlan(TradeType.TLB, HOUR, 0, 0, Outcome.CANCELED),
            new TradePlan(TradeType.TLB, DAY, 0, 0, Outcome.CANCELED),
            new TradePlan(TradeType.TMB, 0, 12 * HOUR, 0, Outcome.COMPLETED),
            new TradePlan(TradeType.TLB, DAY, MINUTE, HOUR, Outcome.EXCESSIVE_FEE),
            new TradePlan(TradeType.TLB, DAY, DAY, HOUR, Outcome.COMPLETED));

    /** How a trade ends. Charges above its value raise an alert. */
    enum Outcome {
        COMPLETED,
        CANCELED,
        EXCESSIVE_FEE,
        EXCESSIVE_COMMISSION,
        CHARGES_EQUAL_VALUE
    }

    static TradePlan ordinary(boolean sells, Dice dice) {
        TradeType type = dice.pick(
                sells
                        ? List.of(TradeType.TMS, TradeType.TMS, TradeType.TLS, TradeType.TLS, TradeType.TSL)
                        : List.of(TradeType.TMB, TradeType.TMB, TradeType.TLB, TradeType.TLB, TradeType.TLB));
        Outcome outcome =
                switch (dice.below(10_000)) {
                    case 0 -> Outcome.EXCESSIVE_FEE;
                    case 1 -> Outcome.EXCESSIVE_COMMISSION;
                    default -> type.startsPending() && dice.percent(10) ? Outcome.CANCELED : Outcome.COMPLETED;
                };
        // The audit lets only limit orders change in a later batch and stay open, so a stop loss completes at once.
        int execution = type == TradeType.TSL ? 0 : dice.between(1, MAX_EXECUTION);
        return new TradePlan(type, dice.between(1, MAX_PENDING), execution, dice.below(MAX_SETTLEMENT), outcome);
    }

    List<Trade.Step> steps(long created) {
        if (!type.startsPending()) {
            return List.of(new Trade.Step(created, Status.SBMT), new Trade.Step(created + execution, Status.CMPT));
        }
        Trade.Step first = new Trade.Step(created, Status.PNDG);
        long decided = created + pending;
        return outcome == Outcome.CANCELED
                ? List.of(first, new Trade.Step(decided, Status.CNCL))
                : List.of(
                        first, new Trade.Step(decided, Status.SBMT), new Trade.Step(decided + execution, Status.CMPT));
    }
}
