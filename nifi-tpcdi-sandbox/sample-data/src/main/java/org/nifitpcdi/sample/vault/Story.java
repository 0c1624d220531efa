package org.nifitpcdi.sample.vault;

import java.time.Duration;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/** Makes up a document store: day 0 fills it, and each later day changes about a twentieth. A seed fixes it all. */
public final class Story {
    /** Day 3 has the hour that Europe skips for daylight saving. */
    private static final LocalDateTime FIRST_DAY = LocalDateTime.of(2024, 3, 29, 0, 0);

    private static final List<String> SUBJECTS =
            List.of("Aanvraag", "Besluit", "Bezwaar", "Factuur", "Advies 'privé'", "Nota | concept", "Offerte €");
    private static final List<String> MIME_TYPES =
            List.of("application/pdf", "image/tiff", "message/rfc822", "text/plain");
    private static final List<String> DEPARTMENTS =
            List.of("Burgerzaken", "Financiën", "Handhaving", "Juridische Zaken", "Vergunningen");

    private final SplittableRandom random;
    private final int documents;
    private final List<Change.Version> live = new ArrayList<>();
    private int created;
    private int day;

    public Story(long seed, int documents) {
        this.random = new SplittableRandom(seed);
        this.documents = documents;
    }

    /** The changes of the next day, from day 0, in order of time. */
    public List<Change> nextDay() {
        List<Change> changes = new ArrayList<>();
        LocalDateTime end = FIRST_DAY.plusDays(day);
        if (day == 0) {
            spread(documents, end.minusYears(1), end, at -> create(at, changes));
        } else {
            spread(Math.max(documents / 20, 20), end.minusDays(1), end, at -> change(at, changes));
        }
        LocalDateTime last = changes.getLast().at();
        Change.Fault[] faults = Change.Fault.values();
        changes.add(new Change.BadRow(last, "BAD-" + day + "-A", faults[2 * day % faults.length]));
        changes.add(new Change.BadRow(last, "BAD-" + day + "-B", faults[(2 * day + 1) % faults.length]));
        day++;
        return changes;
    }

    private void spread(int count, LocalDateTime from, LocalDateTime to, Consumer<LocalDateTime> action) {
        long slot = Duration.between(from, to).toNanos() / 1000 / count;
        for (int index = 0; index < count; index++) {
            action.accept(from.plus(index * slot + random.nextLong(slot), ChronoUnit.MICROS));
        }
    }

    private void create(LocalDateTime at, List<Change> changes) {
        Change.Version first = version(at, String.format(Locale.ROOT, "DOC-%07d", ++created), 1);
        live.add(first);
        changes.add(first);
        if (random.nextInt(10) > 0) {
            changes.add(filing(at, first.id()));
        }
    }

    private void change(LocalDateTime at, List<Change> changes) {
        int kind = random.nextInt(20);
        if (kind < 4 || live.isEmpty()) {
            create(at, changes);
            return;
        }
        // A few documents get half of the changes, and so a history worth looking at.
        int index = random.nextInt(kind < 19 && random.nextBoolean() ? Math.min(live.size(), 20) : live.size());
        Change.Version current = live.get(index);
        if (kind < 8) {
            live.set(index, version(at, current.id(), current.number() + 1));
            changes.add(live.get(index));
        } else if (kind < 11) {
            changes.add(new Change.Rename(at, current.id(), title()));
        } else if (kind < 17) {
            changes.add(filing(at, current.id()));
        } else if (kind < 19) {
            changes.add(new Change.Touch(at, current.id()));
        } else {
            changes.add(new Change.Deletion(at, live.remove(index).id()));
        }
    }

    private Change.Version version(LocalDateTime at, String id, int number) {
        return new Change.Version(at, id, number, title(), pick(MIME_TYPES), "user" + random.nextInt(10, 100));
    }

    private Change.Filing filing(LocalDateTime at, String id) {
        String zaak = String.format(Locale.ROOT, "Z-%06d", 1 + random.nextInt(Math.max(documents / 8, 3)));
        return new Change.Filing(at, id, random.nextInt(10) == 0 ? null : zaak, pick(DEPARTMENTS));
    }

    private String title() {
        return pick(SUBJECTS) + " " + random.nextInt(1, 1000);
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
