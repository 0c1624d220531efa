package org.nifitpcdi.sample.tpcdi;

/** The pattern of a company's quarterly results. */
enum Earnings {
    POSITIVE,
    NEGATIVE,
    /** Any four quarters in a row add up to zero. */
    ZERO_SUM,
    /** Only every third quarter is reported. */
    PARTIAL,
    /** Reports end in the middle of the market history. */
    CEASED,
    NONE;

    boolean isReported(int quarter) {
        return switch (this) {
            case POSITIVE, NEGATIVE, ZERO_SUM -> true;
            case PARTIAL -> quarter % 3 == 0;
            case CEASED -> quarter < Companies.quarter(2015, 4);
            case NONE -> false;
        };
    }

    int centsPerShare(int quarter, Dice dice) {
        return switch (this) {
            case NEGATIVE -> -dice.between(5, 400);
            case ZERO_SUM -> quarter % 2 == 0 ? 125 : -125;
            default -> dice.between(5, 400);
        };
    }
}
