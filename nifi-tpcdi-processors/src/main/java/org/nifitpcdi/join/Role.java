package org.nifitpcdi.join;

import java.util.Arrays;
import java.util.Optional;
import org.nifitpcdi.record.Names;

/** Which half of a batch a FlowFile is. */
enum Role {
    ORIGINAL,
    ENRICHMENT;

    static Optional<Role> parse(String text) {
        return Arrays.stream(values())
                .filter(role -> role.word().equals(Names.fold(text)))
                .findFirst();
    }

    Role other() {
        return this == ORIGINAL ? ENRICHMENT : ORIGINAL;
    }

    /** The role in a sentence, and in front of a field's name. */
    String word() {
        return Names.fold(name());
    }
}
