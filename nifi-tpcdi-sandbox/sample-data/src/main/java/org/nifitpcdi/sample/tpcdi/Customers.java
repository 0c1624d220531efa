package org.nifitpcdi.sample.tpcdi;

import java.time.LocalDate;
import java.util.Map;

/** Who the customers are and when they act. They join in id order. */
final class Customers {
    private static final int PER_UNIT_OF_SCALE = 1576;

    private final Sample sample;
    private final Employees employees;
    private final Series ids;

    Customers(Sample sample, Employees employees) {
        this.sample = sample;
        this.employees = employees;
        ids = new Series(
                Moments.startOf(LocalDate.of(2007, 7, 7)),
                sample.count(PER_UNIT_OF_SCALE, ReferenceFiles.LOCAL_TAXES),
                sample.count(3.7, 2));
    }

    Series ids() {
        return ids;
    }

    /** When a visit of the historical batch starts. */
    long moment(int id, Visit visit) {
        long visits = Visit.HISTORICAL.size();
        long slot = (id + visit.lag(ids.historical())) * visits + Visit.HISTORICAL.indexOf(visit);
        return Moments.officeSlot(ids.since(), Batch.HISTORY.end(), slot, ids.historical() * visits);
    }

    /** How many customers have joined before the moment. */
    int countBefore(long moment) {
        return Moments.countBefore(
                moment,
                ids.end(Batch.THIRD),
                id -> id < ids.historical()
                        ? moment(id, Visit.JOINING)
                        : ids.batch(id).start());
    }

    /** An account that was opened before the moment. It may have been closed since. */
    int anyAccount(long before, Dice dice) {
        int id = dice.below(countBefore(before));
        boolean hasSecond = !isRare(id) && happens(id, Visit.FIRST) && moment(id, Visit.FIRST) < before;
        return CustomerStory.accountId(id, hasSecond ? dice.below(2) : 0);
    }

    static boolean isRare(int id) {
        return id < RareCustomers.STORIES.size();
    }

    CustomerStory story(int id) {
        Batch joins = ids.batch(id);
        CustomerStory story = new CustomerStory(sample, employees, id, Visit.of(joins));
        if (isRare(id)) {
            RareCustomers.STORIES.get(id).accept(story);
        } else if (!joins.isIncremental()) {
            Dice dice = sample.dice("story", id);
            tellHistory(story.join(1), id, dice);
            tellDay(story.at(Visit.BATCH_2), dice);
            tellDay(story.at(Visit.BATCH_3), dice);
        } else if (id == ids.first(joins)) {
            RareCustomers.joinsAndChangesInOneBatch(story);
        } else {
            story.join(1);
        }
        return story;
    }

    /** Those who join late have their last visits after the end of the history. */
    private boolean happens(int id, Visit visit) {
        return id + visit.lag(ids.historical()) < ids.historical();
    }

    private void tellHistory(CustomerStory story, int id, Dice dice) {
        if (happens(id, Visit.FIRST)) {
            story.at(Visit.FIRST).addAccount();
        }
        if (happens(id, Visit.SECOND) && dice.percent(32)) {
            updateCustomer(story.at(Visit.SECOND), dice);
        }
        if (happens(id, Visit.THIRD) && dice.percent(72)) {
            updateAccount(story.at(Visit.THIRD), dice.below(2), dice);
        }
        if (happens(id, Visit.FOURTH)) {
            story.at(Visit.FOURTH);
            if (dice.percent(42)) {
                story.closeAccount(dice.below(2));
            } else if (dice.percent(24)) {
                story.leave();
            }
        }
    }

    /** The odds give each kind of change so many times a day per unit of scale. */
    private static void tellDay(CustomerStory story, Dice dice) {
        if (!story.isActive()) {
            return;
        }
        switch (dice.below(PER_UNIT_OF_SCALE)) {
            case 0 -> updateCustomer(story, dice);
            case 1 -> story.leave();
            case 2, 3, 4 -> story.addAccount();
            case 5, 6 -> updateAccount(story, 0, dice);
            case 7 -> story.closeAccount(0);
            default -> {}
        }
    }

    private static void updateCustomer(CustomerStory story, Dice dice) {
        switch (dice.below(5)) {
            case 0 -> story.update(Map.of(Field.C_TIER, dice.mostly(dice.between(1, 3))));
            case 1, 2 -> story.updateContact();
            default -> story.move(dice.between(1, 9));
        }
    }

    private static void updateAccount(CustomerStory story, int position, Dice dice) {
        switch (dice.below(3)) {
            case 0 -> story.changeBroker(position);
            case 1 -> story.updateAccount(position, Map.of(Field.CA_TAX_ST, dice.below(3)));
            default -> story.updateAccount(position, Map.of(Field.CA_NAME, dice.mostly(Text.word(dice) + " fund")));
        }
    }
}
