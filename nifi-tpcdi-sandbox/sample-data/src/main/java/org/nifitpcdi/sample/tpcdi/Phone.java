package org.nifitpcdi.sample.tpcdi;

import java.util.List;

/** A telephone number from the range that is reserved for fiction. */
record Phone(String country, String area, String local, String extension) {
    static final Phone NONE = new Phone("", "", "", "");

    static Phone complete(Dice dice) {
        return new Phone("1", Integer.toString(dice.between(201, 989)), "555-01" + dice.digits(2), dice.digits(3));
    }

    /** Any part may be missing, even the local number. */
    static Phone partial(Dice dice) {
        Phone phone = complete(dice);
        return new Phone(
                dice.percent(40) ? phone.country : "",
                dice.percent(60) ? phone.area : "",
                dice.percent(80) ? phone.local : "",
                dice.percent(20) ? phone.extension : "");
    }

    List<String> parts() {
        return List.of(country, area, local, extension);
    }

    String national() {
        return "(" + area + ") " + local;
    }
}
