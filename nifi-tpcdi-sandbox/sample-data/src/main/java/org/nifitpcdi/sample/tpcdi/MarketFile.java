package org.nifitpcdi.sample.tpcdi;

import java.io.IOException;
import java.time.DayOfWeek;
import java.time.LocalDate;

/** Writes DailyMarket.txt: two years of prices in the historical batch, and the day before in each later one. */
final class MarketFile {
    private static final LocalDate FIRST_DAY = LocalDate.of(2015, 7, 6);
    private static final LocalDate LEAP_DAY = LocalDate.of(2016, 2, 29);

    // The securities whose prices hold the cases that chance would seldom give.
    private static final int WEEKDAYS_ONLY = 0;
    private static final int SUSPENDED_FOR_OVER_A_YEAR = 1;
    private static final int TIED_EXTREMES = 2;
    private static final int EXTREMES_EXPIRE_IN_LATER_BATCHES = 3;
    private static final int EXTREMES_ON_LEAP_DAY = 4;
    private static final int ALWAYS_FALLING = 5;

    private static final Quote QUIET = new Quote(4900, 5000, 5100);
    private static final Quote PEAK = new Quote(4900, 5000, 9900);
    private static final Quote TROUGH = new Quote(1100, 5000, 5100);
    private static final Quote WILD = new Quote(1100, 5000, 9900);

    private final Sample sample;
    private final Companies companies;

    MarketFile(Sample sample, Companies companies) {
        this.sample = sample;
        this.companies = companies;
    }

    void write(Batch batch) throws IOException {
        try (SourceFile file = new SourceFile(sample, batch, "DailyMarket.txt")) {
            AuditFile.Counter records = file.counter("FactMarketHistory", "DM_RECORDS");
            LocalDate first = batch.isIncremental() ? batch.date().minusDays(1) : FIRST_DAY;
            for (LocalDate date = first; date.isBefore(batch.date()); date = date.plusDays(1)) {
                String day = date.toString();
                int listed = companies.securitiesBefore(Moments.startOf(date.plusDays(1)));
                for (int security = 0; security < listed; security++) {
                    if (isTraded(security, date)) {
                        Dice dice = sample.dice("quote", security, age(date));
                        Quote quote = quote(security, date, dice);
                        file.insert(
                                day,
                                Companies.symbol(security),
                                Text.hundredths(quote.close),
                                Text.hundredths(quote.high),
                                Text.hundredths(quote.low),
                                dice.below(900_000_000));
                        records.increment();
                    }
                }
            }
        }
    }

    private static boolean isTraded(int security, LocalDate date) {
        return switch (security) {
            case WEEKDAYS_ONLY -> date.getDayOfWeek().compareTo(DayOfWeek.FRIDAY) <= 0;
            case SUSPENDED_FOR_OVER_A_YEAR -> age(date) < 100 || age(date) > 500;
            default -> true;
        };
    }

    private Quote quote(int security, LocalDate date, Dice dice) {
        return switch (security) {
            case TIED_EXTREMES -> age(date) % 61 == 0 ? WILD : QUIET;
            case EXTREMES_EXPIRE_IN_LATER_BATCHES -> {
                LocalDate expiresIn = date.plusYears(1).plusDays(1);
                if (expiresIn.equals(Batch.SECOND.date())) {
                    yield PEAK;
                }
                yield expiresIn.equals(Batch.THIRD.date()) ? TROUGH : QUIET;
            }
            case EXTREMES_ON_LEAP_DAY -> date.equals(LEAP_DAY) ? WILD : QUIET;
            case ALWAYS_FALLING -> Quote.around(90_000 - 100 * age(date), 10, 10);
            default -> ordinaryQuote(security, date, dice);
        };
    }

    /** The price swings slowly by half of its floor, with daily noise on top. */
    private Quote ordinaryQuote(int security, LocalDate date, Dice dice) {
        Dice lasting = sample.dice("price", security);
        int floor = lasting.between(200, 50_000);
        int swingDays = lasting.between(40, 500);
        int height = Math.abs((age(date) + lasting.below(1000)) % (2 * swingDays) - swingDays);
        int noise = floor / 20;
        int close = floor + floor * height / (2 * swingDays) + dice.below(noise);
        return Quote.around(close, dice.below(noise), dice.below(noise));
    }

    private static int age(LocalDate date) {
        return (int) (date.toEpochDay() - FIRST_DAY.toEpochDay());
    }

    /** A day's prices in cents. */
    private record Quote(int low, int close, int high) {
        static Quote around(int close, int below, int above) {
            return new Quote(close - below, close, close + above);
        }
    }
}
