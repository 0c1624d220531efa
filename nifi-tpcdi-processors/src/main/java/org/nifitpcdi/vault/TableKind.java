package org.nifitpcdi.vault;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.nifitpcdi.record.Names;

/** The kinds of table in a vault, in the order in which they are written, so that foreign keys hold. */
enum TableKind {
    HUB(EnumSet.of(Clause.KEY, Clause.BUSINESS_KEY), EnumSet.noneOf(Clause.class)),
    LINK(EnumSet.of(Clause.KEY, Clause.HUBS), EnumSet.of(Clause.PAYLOAD)),
    SATELLITE(EnumSet.of(Clause.KEY, Clause.HASHDIFF), EnumSet.of(Clause.PAYLOAD)),
    MULTI_ACTIVE(EnumSet.of(Clause.KEY, Clause.HASHDIFF), EnumSet.of(Clause.CHILD_KEY, Clause.PAYLOAD)),
    EFFECTIVITY(EnumSet.of(Clause.KEY, Clause.DRIVING_KEY), EnumSet.of(Clause.FLAG)),
    STATUS(EnumSet.of(Clause.KEY), EnumSet.of(Clause.FLAG));

    @SuppressWarnings("ImmutableEnumChecker")
    private final Set<Clause> required;

    @SuppressWarnings("ImmutableEnumChecker")
    private final Set<Clause> further;

    TableKind(Set<Clause> required, Set<Clause> further) {
        this.required = required;
        this.further = further;
    }

    /** What the name of a property for such a table starts with. */
    String prefix() {
        return Names.fold(name()).replace('_', '-') + ".";
    }

    List<Clause> required() {
        return List.copyOf(required);
    }

    List<Clause> clauses() {
        return Stream.concat(required.stream(), further.stream()).toList();
    }

    boolean isSatellite() {
        return this != HUB && this != LINK;
    }

    /** Whether a delete says anything about such a table. */
    boolean takesDeletes() {
        return this == HUB || this == EFFECTIVITY || this == STATUS;
    }
}
