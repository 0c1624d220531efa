package org.nifitpcdi.sample.vault;

import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/** Something that happens in the document store. */
public sealed interface Change {
    LocalDateTime at();

    /** A new current version. Version 1 is a new document, which has no metadata yet. */
    record Version(LocalDateTime at, String id, int number, String title, String mimeType, String author)
            implements Change {}

    /** A new title for the current version. */
    record Rename(LocalDateTime at, String id, String title) implements Change {}

    /** New metadata, which leaves the document's own row alone. */
    record Filing(LocalDateTime at, String id, @Nullable String zaak, String afdeling) implements Change {}

    /** A save that changes nothing but the time. */
    record Touch(LocalDateTime at, String id) implements Change {}

    /** The removal of all versions and the metadata. */
    record Deletion(LocalDateTime at, String id) implements Change {}

    /** A row that no vault can take. No other change has its name, which is its title and, if it has one, its id. */
    record BadRow(LocalDateTime at, String name, Fault fault) implements Change {}

    /** What is wrong with a bad row. */
    enum Fault {
        NO_ID,
        BLANK_ID,
        ZERO_DATE_CREATED,
        ZERO_LAST_MODIFIED
    }
}
