package org.nifitpcdi.sample.tpcdi;

import java.io.IOException;

/** The staff in HR.csv, of whom two in every seven are brokers. */
final class Employees {
    private static final int BROKER_JOB_CODE = 314;
    private static final int TEAM = 7;
    private static final int BROKERS_PER_TEAM = 2;

    private final Sample sample;
    private final int teams;

    Employees(Sample sample) {
        this.sample = sample;
        teams = sample.count(5000.0 / TEAM, 10);
    }

    int anyBroker(Dice dice) {
        return dice.below(teams) * TEAM + dice.below(BROKERS_PER_TEAM);
    }

    void write() throws IOException {
        try (SourceFile file = new SourceFile(sample, Batch.HISTORY, "HR.csv")) {
            AuditFile.Counter brokers = file.counter("DimBroker", "HR_BROKERS");
            for (int id = 0; id < teams * TEAM; id++) {
                Dice dice = sample.dice("employee", id);
                boolean isBroker = id % TEAM < BROKERS_PER_TEAM;
                brokers.incrementIf(isBroker);
                file.row(
                        id,
                        id / TEAM * TEAM + TEAM - 1,
                        Text.word(dice),
                        Text.word(dice),
                        dice.percent(50) ? dice.letter() : "",
                        isBroker ? BROKER_JOB_CODE : dice.mostly(dice.between(BROKER_JOB_CODE + 1, 999)),
                        dice.mostly(Text.word(dice.below(200)) + " branch"),
                        dice.mostly("Room " + dice.digits(4)),
                        dice.mostly(Phone.complete(dice).national()));
            }
        }
    }
}
