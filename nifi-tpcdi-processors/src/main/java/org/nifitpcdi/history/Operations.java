package org.nifitpcdi.history;

import java.util.Set;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.Names;
import org.nifitpcdi.record.Texts;

/** The words by which change feeds tell deletes from other changes. */
final class Operations {
    private static final Set<String> DELETES = Set.of("d", "delete", "true");
    private static final Set<String> OTHERS =
            Set.of("i", "insert", "c", "create", "r", "read", "u", "update", "upsert", "sql compupdate", "false");

    private Operations() {}

    /** A truncation or a change of key says nothing that could be done to one key, and so is refused. */
    static boolean isDelete(Object value) throws InvalidValueException {
        String word = Names.fold(Texts.toText(value));
        if (!DELETES.contains(word) && !OTHERS.contains(word)) {
            throw new InvalidValueException(value, "is not an insert (I, c, r), an update (U) or a delete (D)");
        }
        return DELETES.contains(word);
    }
}
