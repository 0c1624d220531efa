package org.nifitpcdi.sample.tpcdi;

import java.time.LocalDate;
import java.util.List;

/** Derives a trade from its id. A trade with an odd id sells from what an earlier one bought, where it can. */
final class Trades {
    static final long START = Moments.startOf(LocalDate.of(2012, 7, 7));

    private final Sample sample;
    private final Customers customers;
    private final Companies companies;
    private final Series ids;

    /** An odd distance, so that a sale looks back at a purchase. */
    private final int holdingPeriod;

    Trades(Sample sample, Customers customers, Companies companies) {
        this.sample = sample;
        this.customers = customers;
        this.companies = companies;
        ids = new Series(START, sample.count(130_300, 1), sample.count(71, 2) + TradePlan.RARE.size());
        holdingPeriod = (ids.historical() / 16) | 1;
    }

    /** The oldest trade that can still change or be paid in the batch. */
    int firstLive(Batch batch) {
        return Moments.countBefore(batch.start() - TradePlan.MAX_DURATION, ids.historical(), ids::moment);
    }

    /** The first trade after the batch. */
    int end(Batch batch) {
        return ids.end(batch);
    }

    Trade trade(int id) {
        Dice dice = sample.dice("trade", id);
        Batch batch = ids.batch(id);
        int rare = id - (ids.end(batch) - TradePlan.RARE.size());
        if (rare >= 0) {
            long noon = batch.midnight() + 12L * Moments.HOUR;
            int newestAccount = CustomerStory.accountId(customers.countBefore(noon) - 1, 0);
            return purchase(id, noon, newestAccount, TradePlan.RARE.get(rare), dice);
        }
        long created = ids.moment(id);
        if (id % 2 == 1 && id >= holdingPeriod) {
            Trade bought = trade(id - holdingPeriod);
            if (bought.completes() && bought.closed() < created) {
                return sale(id, created, bought, dice);
            }
        }
        return purchase(id, created, customers.anyAccount(created, dice), TradePlan.ordinary(false, dice), dice);
    }

    private Trade purchase(int id, long created, int account, TradePlan plan, Dice dice) {
        Trade.Holding holding = new Trade.Holding(id, account, dice.below(companies.securitiesBefore(created)), 0);
        return trade(id, created, holding, dice.between(100, 9999), plan, dice);
    }

    private static Trade sale(int id, long created, Trade bought, Dice dice) {
        int held = bought.quantity();
        Trade.Holding holding = new Trade.Holding(
                bought.id(), bought.holding().account(), bought.holding().security(), held);
        int quantity = dice.percent(50) ? held : dice.between(1, held);
        return trade(id, created, holding, quantity, TradePlan.ordinary(true, dice), dice);
    }

    private static Trade trade(int id, long created, Trade.Holding holding, int quantity, TradePlan plan, Dice dice) {
        long bid = dice.between(100, 9999);
        long price = bid * dice.between(95, 105) / 100;
        long value = price * quantity;
        Trade.Terms terms = new Trade.Terms(
                dice.percent(80),
                dice.below(100_000),
                bid,
                price,
                charge(value, plan.outcome(), TradePlan.Outcome.EXCESSIVE_FEE, dice),
                charge(value, plan.outcome(), TradePlan.Outcome.EXCESSIVE_COMMISSION, dice),
                value * dice.below(800) / 10_000);
        List<Trade.Step> steps = plan.steps(created);
        return new Trade(
                id,
                plan.type(),
                holding,
                quantity,
                terms,
                steps,
                steps.getLast().moment() + plan.settlement());
    }

    private static long charge(long value, TradePlan.Outcome outcome, TradePlan.Outcome excessive, Dice dice) {
        if (outcome == excessive) {
            return value + 1;
        }
        return outcome == TradePlan.Outcome.CHARGES_EQUAL_VALUE ? value : value * dice.below(50) / 10_000;
    }
}
