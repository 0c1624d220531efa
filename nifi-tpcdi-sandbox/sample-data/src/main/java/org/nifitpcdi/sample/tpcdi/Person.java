package org.nifitpcdi.sample.tpcdi;

import java.util.List;
import java.util.Locale;

/** A made-up person. The customer and the prospect of one id are the same person. */
record Person(String lastName, String firstName, String middleInitial, String gender) {
    private static final List<String> GENDERS = List.of("F", "M", "F", "M", "f", "m", "x", "");

    static Person of(Sample sample, int id) {
        Dice dice = sample.dice("person", id);
        String lastName = (id % 53 == 3 ? "O'" : "") + Text.word(dice);
        String firstName = (id % 211 == 5 ? " " : "") + Text.word(dice) + (id % 211 == 7 ? " " : "");
        return new Person(lastName, firstName, dice.percent(50) ? dice.letter() : "", dice.pick(GENDERS));
    }

    String email(Dice dice) {
        return (firstName.strip() + "." + lastName + "@" + Text.word(dice) + ".example").toLowerCase(Locale.ROOT);
    }
}
