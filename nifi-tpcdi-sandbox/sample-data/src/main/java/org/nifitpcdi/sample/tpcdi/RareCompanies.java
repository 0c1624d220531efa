package org.nifitpcdi.sample.tpcdi;

import static org.nifitpcdi.sample.tpcdi.Companies.quarter;

import java.util.List;
import java.util.function.Consumer;

/**
 * The stories of the first companies, which hold the cases that chance would seldom give. Most fall within the years
 * of the trades and the market history, so that facts land on both sides of a change.
 */
final class RareCompanies {
    /** By company id. */
    static final List<Consumer<CompanyStory>> STORIES = List.of(
            RareCompanies::changesOftenInOneDay,
            RareCompanies::changesAlongWithSecurities,
            RareCompanies::repeatsItself,
            RareCompanies::sellsSecurities,
            RareCompanies::hasInvalidRatings,
            story -> story.earns(Earnings.NONE).later().update(),
            story -> story.earns(Earnings.PARTIAL).in(quarter(2016, 1)).update(),
            story -> story.earns(Earnings.ZERO_SUM),
            story -> story.earns(Earnings.NEGATIVE).in(Companies.LAST_QUARTER).update(),
            story -> story.earns(Earnings.CEASED)
                    .in(quarter(2016, 2))
                    .close()
                    .later()
                    .delist(0));

    private RareCompanies() {}

    private static void changesOftenInOneDay(CompanyStory story) {
        story.in(quarter(2014, 2)).update().update().later().update();
        story.in(quarter(2016, 2)).updateSecurity(0).updateSecurity(0).later().updateSecurity(0);
        story.in(quarter(2017, 1)).update();
    }

    private static void changesAlongWithSecurities(CompanyStory story) {
        story.in(quarter(2015, 4)).update().later().updateSecurity(0);
        story.in(quarter(2016, 3)).updateSecurity(1).later().update();
        story.in(quarter(2017, 2)).update();
    }

    private static void repeatsItself(CompanyStory story) {
        story.in(quarter(2013, 1)).repeat();
        story.in(quarter(2015, 1)).update();
        story.in(quarter(2016, 4)).repeat();
    }

    /** A sold security follows the changes of its buyer, and no longer those of its issuer. */
    private static void sellsSecurities(CompanyStory story) {
        story.in(quarter(2015, 4)).sell(0, 0);
        story.in(quarter(2016, 1)).update();
        story.in(quarter(2016, 4)).update().later().sell(1, 1);
        story.in(quarter(2017, 2)).sell(0, 3);
    }

    private static void hasInvalidRatings(CompanyStory story) {
        story.in(quarter(2001, 1)).rate("AAA+");
        story.in(quarter(2005, 1)).rate("bbb");
        story.in(quarter(2013, 3)).rate("BBB-");
        story.in(quarter(2016, 3)).rate("CC-");
    }
}
