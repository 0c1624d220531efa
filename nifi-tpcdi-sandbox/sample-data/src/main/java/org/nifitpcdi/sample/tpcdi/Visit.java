package org.nifitpcdi.sample.tpcdi;

import java.util.List;

/**
 * A day on which a customer may act. A visit of the historical batch comes when a fixed share of all customers has
 * joined after this one, so the actions can be written in time order without being kept or sorted.
 */
enum Visit {
    JOINING(0),
    FIRST(9),
    SECOND(15),
    THIRD(25),
    FOURTH(35),
    BATCH_2(0),
    BATCH_3(0);

    static final List<Visit> HISTORICAL = List.of(JOINING, FIRST, SECOND, THIRD, FOURTH);

    private final int percentLater;

    Visit(int percentLater) {
        this.percentLater = percentLater;
    }

    /** The visit at which a customer who is new in the batch joins. */
    static Visit of(Batch batch) {
        return List.of(JOINING, BATCH_2, BATCH_3).get(batch.id() - 1);
    }

    /** How many customers join between a customer's joining and this visit. */
    int lag(int customers) {
        return customers * percentLater / 100;
    }
}
