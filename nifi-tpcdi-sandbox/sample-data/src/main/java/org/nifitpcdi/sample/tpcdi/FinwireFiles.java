package org.nifitpcdi.sample.tpcdi;

import java.io.IOException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.List;

/** Writes the fixed-width FINWIRE files, one for each quarter. */
final class FinwireFiles {
    private static final List<String> FORMS =
            List.of("Holdings", "& Daughters", "Group, Inc.", "Workers' Union", "Ltd");
    private static final List<String> ISSUES = List.of("COMMON", "PREF_A", "PREF_B", "PREF_C", "PREF_D");
    private static final List<String> EXCHANGES = List.of("NYSE", "NASDAQ", "AMEX", "PCX");

    private final Sample sample;
    private final Companies companies;
    private final StringBuilder line = new StringBuilder();

    private FinwireFiles(Sample sample, Companies companies) {
        this.sample = sample;
        this.companies = companies;
    }

    static void write(Sample sample, Companies companies) throws IOException {
        FinwireFiles files = new FinwireFiles(sample, companies);
        for (int quarter = 0; quarter <= Companies.LAST_QUARTER; quarter++) {
            files.writeQuarter(quarter);
        }
    }

    private void writeQuarter(int quarter) throws IOException {
        LocalDate firstDay = Companies.firstDay(quarter);
        String name = "FINWIRE" + firstDay.getYear() + "Q" + ReferenceFiles.quarter(firstDay);
        try (SourceFile file = new SourceFile(sample, Batch.HISTORY, name)) {
            AuditFile.Counter securityRecords = file.counter("DimSecurity", "FW_SEC");
            AuditFile.Counter companyRecords = file.counter("DimCompany", "FW_CMP");
            AuditFile.Counter financialRecords = file.counter("Financial", "FW_FIN");
            int count = companies.countBy(quarter);
            for (int id = 0; id < count; id++) {
                CompanyStory story = companies.story(id);
                long slot = companies.moment(id, quarter);
                long moment = slot;
                for (Filing filing : story.filingsIn(quarter)) {
                    moment = slot + filing.second();
                    switch (filing) {
                        case Filing.Company company -> {
                            company(moment, id, company);
                            companyRecords.increment();
                        }
                        case Filing.Security security -> {
                            security(moment, security);
                            securityRecords.increment();
                        }
                    }
                }
                if (story.earnings().isReported(quarter)) {
                    financial(moment, id, quarter, story.earnings());
                    financialRecords.increment();
                }
                file.writer().append(line);
                line.setLength(0);
            }
        }
    }

    private void company(long moment, int id, Filing.Company filing) {
        Dice lasting = sample.dice("company", id);
        Dice dice = sample.dice("company edition", id, filing.edition());
        Address address = Address.of(id, dice);
        start(moment, "CMP");
        left(name(id), 60);
        left(cik(id), 10);
        left(filing.status(), 4);
        left(ReferenceFiles.industryId(lasting.below(ReferenceFiles.INDUSTRIES)), 2);
        left(filing.rating(), 4);
        left(lasting.mostly(compact(longAgo(lasting))), 8);
        left(address.line1(), 80);
        left(address.line2(), 80);
        left(address.postalCode(), 12);
        left(address.city(), 25);
        left(address.state(), 20);
        left(address.country(), 24);
        left(Text.word(dice) + " " + Text.word(dice), 46);
        left("Maker of the \"" + Text.word(dice) + "\" range, in " + dice.between(2, 90) + " markets", 150);
        line.append(SourceFile.LINE_END);
    }

    private void security(long moment, Filing.Security filing) {
        Dice lasting = sample.dice("security", filing.id());
        Dice dice = sample.dice("security edition", filing.id(), filing.edition());
        String issue = lasting.pick(ISSUES);
        LocalDate firstTrade = longAgo(lasting);
        start(moment, "SEC");
        left(Companies.symbol(filing.id()), 15);
        left(issue, 6);
        left(filing.status(), 4);
        left(Text.word(filing.id() / CompanyStory.SECURITIES) + " " + issue + " shares", 70);
        left(dice.pick(EXCHANGES), 6);
        left(dice.between(1_000_000, 999_000_000), 13);
        left(compact(firstTrade), 8);
        left(compact(firstTrade.plusDays(lasting.below(365))), 8);
        right(Text.hundredths(dice.below(300)), 12);
        endWithReference(filing.owner(), filing.ownerByName());
    }

    /** The audit checks the earnings per share and the margin against the amounts. */
    private void financial(long moment, int id, int quarter, Earnings pattern) {
        Dice dice = sample.dice("financial", id, quarter);
        LocalDate firstDay = Companies.firstDay(quarter);
        long shares = dice.between(1_000_000, 900_000_000);
        long dilutedShares = shares + shares * dice.below(20) / 100;
        long perShare = pattern.centsPerShare(quarter, dice);
        long earnings = perShare * shares;
        long revenue = Math.abs(earnings) * 100 / dice.between(5, 60);
        start(moment, "FIN");
        left(firstDay.getYear(), 4);
        left(ReferenceFiles.quarter(firstDay), 1);
        left(compact(firstDay), 8);
        left(compact(Moments.date(moment)), 8);
        right(Text.hundredths(revenue), 17);
        right(Text.hundredths(earnings), 17);
        right(Text.hundredths(perShare), 12);
        right(Text.hundredths(earnings / dilutedShares), 12);
        right(Text.hundredths(earnings * 100 / revenue), 12);
        right(Text.hundredths(revenue * dice.below(50) / 100), 17);
        right(Text.hundredths(revenue * dice.between(100, 900) / 100), 17);
        right(Text.hundredths(revenue * dice.between(10, 400) / 100), 17);
        right(shares, 13);
        right(dilutedShares, 13);
        endWithReference(id, dice.percent(50));
    }

    /** One name starts like the number of another company, which must not mislead a reader of references. */
    private static String name(int id) {
        return (id == 1 ? cik(0) : Text.word(id)) + " " + FORMS.get(id % FORMS.size());
    }

    private static String cik(int id) {
        return Text.zeroPadded(id, 10);
    }

    private static LocalDate longAgo(Dice dice) {
        return LocalDate.of(1850, 1, 1).plusDays(dice.below(115 * 365));
    }

    private static String compact(LocalDate date) {
        return date.format(DateTimeFormatter.BASIC_ISO_DATE);
    }

    private void start(long moment, String recordType) {
        line.append(compact(Moments.date(moment))).append('-');
        line.append(Moments.clock(moment).replace(":", "")).append(recordType);
    }

    private void endWithReference(int company, boolean byName) {
        if (byName) {
            left(name(company), 60);
        } else {
            left(cik(company), 10);
        }
        line.append(SourceFile.LINE_END);
    }

    private void left(Object value, int width) {
        String text = value.toString();
        line.append(text).repeat(' ', width - text.length());
    }

    private void right(Object value, int width) {
        String text = value.toString();
        line.repeat(' ', width - text.length()).append(text);
    }
}
