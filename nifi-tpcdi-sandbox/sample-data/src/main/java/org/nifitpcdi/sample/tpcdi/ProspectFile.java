package org.nifitpcdi.sample.tpcdi;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** Writes Prospect.csv, a snapshot that lists most customers and twice as many other people. */
final class ProspectFile {
    private static final List<String> AWKWARD_EMPLOYERS =
            List.of("Nuts, Bolts & Co", "The \"Best\" Bakery", "\"Up\", Down", " Back\\slash ", "Baker's Dozen");
    private static final List<UnaryOperator<String>> SPELLINGS = List.of(
            UnaryOperator.identity(), text -> text.toUpperCase(Locale.ROOT), text -> text.toLowerCase(Locale.ROOT));

    private final Sample sample;
    private final Customers customers;

    ProspectFile(Sample sample, Customers customers) {
        this.sample = sample;
        this.customers = customers;
    }

    void write(Batch batch) throws IOException {
        try (SourceFile file = new SourceFile(sample, batch, "Prospect.csv")) {
            AuditFile.Counter records = file.counter("Prospect", "P_RECORDS");
            AuditFile.Counter added = file.counter("Prospect", "P_NEW");
            List<Batch> earlier = Batch.ALL.subList(0, batch.id() - 1);
            int count = sample.count(5000, 2 * customers.ids().historical());
            for (int id = 0; id < count; id++) {
                Listing listing = listing(id, batch);
                if (listing != Listing.ABSENT) {
                    writeRow(file, id, listing);
                    records.increment();
                    added.incrementIf(isAbsentFrom(earlier, id));
                }
            }
        }
    }

    private boolean isAbsentFrom(List<Batch> batches, int id) {
        return batches.stream().allMatch(batch -> listing(id, batch) == Listing.ABSENT);
    }

    private Listing listing(int id, Batch batch) {
        if (Customers.isRare(id)) {
            return customers.story(id).listing(batch);
        }
        Dice dice = sample.dice("listing", id);
        boolean hasChanged = batch.id() >= dice.between(2, 3);
        return switch (dice.below(400)) {
            case 0 -> hasChanged ? Listing.PLAIN : Listing.ABSENT;
            case 1 -> hasChanged ? Listing.ABSENT : Listing.PLAIN;
            case 2 -> hasChanged ? Listing.RICHER : Listing.PLAIN;
            default -> dice.percent(10) ? Listing.MOVED : Listing.PLAIN;
        };
    }

    /** Amounts are round, so that some fall exactly on the bounds of the marketing tags. */
    private void writeRow(SourceFile file, int id, Listing listing) throws IOException {
        Dice dice = sample.dice("prospect", id);
        Person person = Person.of(sample, id);
        Address address = Address.ofPerson(sample, id, listing == Listing.MOVED ? Listing.OTHER_HOME : 0);
        UnaryOperator<String> spelling = dice.pick(SPELLINGS);
        String employer = id % 10 == 0
                ? AWKWARD_EMPLOYERS.get(id / 10 % AWKWARD_EMPLOYERS.size())
                : Text.word(dice.below(500)) + " Works";
        String rating = dice.mostly(dice.between(30, 80) * 10);
        String worth = dice.mostly(dice.below(60) * 50_000);
        file.row(
                Text.code(id % 17_576, 3) + id,
                spelling.apply(person.lastName()),
                spelling.apply(person.firstName()),
                person.middleInitial(),
                person.gender(),
                spelling.apply(address.line1()),
                spelling.apply(address.line2()),
                spelling.apply(address.postalCode()),
                address.city(),
                address.state(),
                address.country(),
                dice.mostly(Phone.complete(dice).national()),
                dice.mostly(dice.between(1, 40) * 10_000),
                dice.mostly(dice.below(6)),
                dice.mostly(dice.below(6)),
                dice.mostly(dice.pick(List.of("S", "M", "D", "W", "U"))),
                dice.mostly(dice.between(18, 90)),
                listing == Listing.RICHER ? 850 : rating,
                dice.mostly(dice.pick(List.of("O", "R", "U"))),
                listing == Listing.RETIRED ? "" : employer,
                dice.mostly(dice.below(10)),
                listing == Listing.RICHER ? 5_000_000 : worth);
    }
}
