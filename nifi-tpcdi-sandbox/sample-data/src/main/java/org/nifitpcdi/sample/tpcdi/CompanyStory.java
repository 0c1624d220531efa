package org.nifitpcdi.sample.tpcdi;

import java.util.ArrayList;
import java.util.List;

/** What one company files about itself and about the securities that it issued, in time order. */
final class CompanyStory {
    static final int SECURITIES = 2;

    private static final List<String> RATINGS = List.of(
            "AAA", "AA+", "AA", "AA-", "A+", "A", "A-", "BBB+", "BBB", "BBB-", "BB+", "BB", "BB-", "B+", "B", "B-",
            "CCC+", "CCC", "CCC-", "CC", "C", "D");

    private final int id;
    private final Dice dice;
    private final List<Filing> filings = new ArrayList<>();
    private final int[] owners = new int[SECURITIES];
    private Filing.Company profile;
    private Earnings earnings = Earnings.POSITIVE;
    private int quarter;
    private int second;

    /** Starts with the company's first record and the listing of its securities. */
    CompanyStory(int id, int firstQuarter, Dice dice) {
        this.id = id;
        this.dice = dice;
        quarter = firstQuarter;
        profile = new Filing.Company(quarter, second, 0, Status.ACTV, dice.pick(RATINGS));
        filings.add(profile);
        second++;
        for (int position = 0; position < SECURITIES; position++) {
            owners[position] = id;
            fileSecurity(position, Status.ACTV);
        }
    }

    List<Filing> filingsIn(int wanted) {
        return filings.stream().filter(filing -> filing.quarter() == wanted).toList();
    }

    Earnings earnings() {
        return earnings;
    }

    CompanyStory earns(Earnings pattern) {
        earnings = pattern;
        return this;
    }

    CompanyStory in(int nextQuarter) {
        quarter = nextQuarter;
        second = 0;
        return this;
    }

    /** Without this, the records of a quarter share one second. */
    CompanyStory later() {
        second++;
        return this;
    }

    CompanyStory update() {
        return rate(dice.pick(RATINGS));
    }

    CompanyStory rate(String rating) {
        return fileCompany(filings.size(), profile.status(), rating);
    }

    CompanyStory repeat() {
        return fileCompany(profile.edition(), profile.status(), profile.rating());
    }

    CompanyStory close() {
        return fileCompany(profile.edition(), Status.INAC, profile.rating());
    }

    CompanyStory updateSecurity(int position) {
        return fileSecurity(position, Status.ACTV);
    }

    CompanyStory delist(int position) {
        return fileSecurity(position, Status.INAC);
    }

    /** The buyer must have filed its first record. */
    CompanyStory sell(int position, int buyer) {
        owners[position] = buyer;
        return updateSecurity(position);
    }

    private CompanyStory fileCompany(int edition, Status status, String rating) {
        profile = new Filing.Company(quarter, second, edition, status, rating);
        filings.add(profile);
        return this;
    }

    private CompanyStory fileSecurity(int position, Status status) {
        int edition = filings.size();
        filings.add(new Filing.Security(
                quarter, second, edition, status, id * SECURITIES + position, owners[position], edition % 2 == 0));
        return this;
    }
}
