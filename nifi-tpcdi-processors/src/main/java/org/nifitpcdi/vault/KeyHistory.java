package org.nifitpcdi.vault;

import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** What is stored about one key of a satellite, as far as observations from a given moment on can affect it. */
final class KeyHistory {
    /** The order in which rows take effect. */
    static final Comparator<Row> ORDER = Comparator.comparing(Row::moment).thenComparing(Row::loadDate);

    final Moment start;

    /** Rows from the start on, in no order. */
    final List<Row> later = new ArrayList<>(0);

    /** Moments from the start on at which the key was seen in the state that its rows show. */
    final List<Moment> sightings = new ArrayList<>(0);

    /** Sightings up to here have been pruned. */
    @Nullable
    Moment pruned;

    LocalDateTime lastLoadDate = LocalDateTime.MIN;

    private final Map<Object, Row> earlier = new HashMap<>();

    /** A stored row. Only an effectivity satellite has inactive ones. */
    record Row(Member member, boolean active, Moment moment, LocalDateTime loadDate) {}

    KeyHistory(Moment start) {
        this.start = start;
    }

    /**
     * Takes a row, in any order, and tells whether it has cost memory.
     *
     * @param rival equal for rows before the start of which only the last matters
     */
    boolean add(Row row, Object rival) {
        lastLoadDate = row.loadDate.isAfter(lastLoadDate) ? row.loadDate : lastLoadDate;
        if (row.moment.compareTo(start) >= 0) {
            return later.add(row);
        }
        int held = earlier.size();
        earlier.merge(rival, row, BinaryOperator.maxBy(ORDER));
        return earlier.size() > held;
    }

    /** The rows that make the state just before the start, in no order. */
    Collection<Row> earlier() {
        return earlier.values();
    }
}
