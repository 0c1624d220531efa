package org.nifitpcdi.sample.tpcdi;

import java.util.List;

/** A made-up address. The house number comes from the id, so two people never share an address. */
record Address(String line1, String line2, String postalCode, String city, String state, String country) {
    private static final List<String> WAYS = List.of("Street", "Road", "Lane", "Crescent", "Quay", "Hill");

    /** A person's first home, or a later one. */
    static Address ofPerson(Sample sample, int id, int home) {
        return of(id, sample.dice("home", id, home));
    }

    static Address of(int id, Dice dice) {
        boolean canada = dice.percent(20);
        return new Address(
                (id + 1) + " " + Text.word(dice) + " " + dice.pick(WAYS),
                dice.percent(30) ? "Unit " + dice.between(1, 400) : "",
                canada ? canadianPostalCode(dice) : dice.digits(5),
                Text.word(dice.below(400)) + "ton",
                Text.word(dice.below(60)),
                dice.mostly(canada ? "Canada" : "United States of America"));
    }

    private static String canadianPostalCode(Dice dice) {
        return dice.letter() + dice.below(10) + dice.letter() + " " + dice.below(10) + dice.letter() + dice.below(10);
    }
}
