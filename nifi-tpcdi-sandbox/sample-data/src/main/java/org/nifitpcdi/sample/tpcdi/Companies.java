package org.nifitpcdi.sample.tpcdi;

import java.time.LocalDate;

/**
 * Which companies and securities exist, and when they file. Companies appear in id order and file in id order within a
 * quarter, so their records can be written in time order without being kept or sorted.
 */
final class Companies {
    private static final int FIRST_YEAR = 1967;

    static final int LAST_QUARTER = quarter(2017, 3);

    /** The companies that would appear in so many quarters before the first all appear in the first. */
    private static final int HEAD_START = 20;

    private final Sample sample;
    private final int count;
    private final long[] quarterStarts = new long[LAST_QUARTER + 2];

    Companies(Sample sample) {
        this.sample = sample;
        count = sample.count(300, 30);
        for (int quarter = 0; quarter <= LAST_QUARTER; quarter++) {
            quarterStarts[quarter] = Moments.startOf(firstDay(quarter));
        }
        quarterStarts[LAST_QUARTER + 1] = Batch.HISTORY.end();
    }

    /** Quarters are numbered from the first FINWIRE file. */
    static int quarter(int year, int quarterOfYear) {
        return (year - FIRST_YEAR) * 4 + quarterOfYear - 1;
    }

    static LocalDate firstDay(int quarter) {
        return LocalDate.of(FIRST_YEAR, 1, 1).plusMonths(3L * quarter);
    }

    static String symbol(int security) {
        return Text.code(security, 4);
    }

    /** The start of the company's slot in the quarter. */
    long moment(int id, int quarter) {
        return Moments.officeSlot(quarterStarts[quarter], quarterStarts[quarter + 1], id, count);
    }

    /** How many companies have filed their first record before the moment. */
    int countBefore(long moment) {
        return Moments.countBefore(moment, count, id -> moment(id, firstQuarter(id)));
    }

    /** How many securities were listed before the moment. A listing follows its company's first record by a second. */
    int securitiesBefore(long moment) {
        return countBefore(moment - 1) * CompanyStory.SECURITIES;
    }

    int countBy(int quarter) {
        return countBefore(quarterStarts[quarter + 1]);
    }

    CompanyStory story(int id) {
        int first = firstQuarter(id);
        Dice dice = sample.dice("company story", id);
        CompanyStory story = new CompanyStory(id, first, dice);
        if (id < RareCompanies.STORIES.size()) {
            RareCompanies.STORIES.get(id).accept(story);
            return story;
        }
        int middle = (first + LAST_QUARTER) / 2;
        if (dice.percent(66)) {
            story.in(dice.between(first + 1, middle));
            switch (dice.below(10)) {
                case 0 -> story.close();
                case 1 -> story.rate(dice.letter() + dice.below(10));
                default -> story.update();
            }
        }
        if (dice.percent(66)) {
            story.in(dice.between(middle + 1, LAST_QUARTER));
            int position = dice.below(CompanyStory.SECURITIES);
            switch (dice.below(3)) {
                case 0 -> story.sell(position, dice.below(id));
                case 1 -> story.delist(position);
                default -> story.updateSecurity(position);
            }
        }
        return story;
    }

    /** The last company appears two quarters before the end, within the market history. */
    private int firstQuarter(int id) {
        return Math.max(0, id * (LAST_QUARTER - 2 + HEAD_START) / (count - 1) - HEAD_START);
    }
}
