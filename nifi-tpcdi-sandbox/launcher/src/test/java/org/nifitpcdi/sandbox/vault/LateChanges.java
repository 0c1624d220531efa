package org.nifitpcdi.sandbox.vault;

import static org.nifitpcdi.sandbox.vault.SmallStore.document;
import static org.nifitpcdi.sandbox.vault.SmallStore.goldenGate;
import static org.nifitpcdi.sandbox.vault.SmallStore.metadata;

import java.util.List;

/** Polls and events that reach the vault in another order than that in which they happened, a document for each way. */
final class LateChanges {
    static final List<String> HISTORY = List.of(
            "deleted|09:00:00|f|first|application/pdf|Z1|Archief",
            "deleted|12:00:00|t|null|null|null|null",
            // The vault only inserts, so the row of the metadata's delete stays.
            "deleted|12:00:01|t|null|null|null|null",
            "renamed|09:00:00|f|first|application/pdf|Z1|Archief",
            "renamed|10:00:00|f|second|application/pdf|Z1|Archief",
            "renamed|11:00:00|f|second|application/pdf|null|null",
            "replaced|09:00:00|f|first|application/pdf|Z1|Archief",
            "replaced|10:00:02|f|first|application/pdf|Z2|Archief",
            "tied|09:00:00|f|first|application/pdf|Z1|Archief",
            "tied|10:00:00|f|third|a/b|Z1|Archief");

    private LateChanges() {}

    static void play(SmallStore source, VaultRuns runs) throws Exception {
        for (String id : List.of("deleted", "renamed", "replaced", "tied")) {
            source.change(document(id, "first", "2024-05-01 09:00:00"), metadata(id, "Z1", "2024-05-01 09:00:00"));
        }
        runs.poll();
        runs.send(List.of(
                goldenGate("D", "CUSTOM_METADATA", "12:00:01", "'before': {'DOCUMENT_ID': 'deleted'}"),
                goldenGate("D", "CUSTOM_METADATA", "11:00:00", "'before': {'DOCUMENT_ID': 'renamed'}"),
                goldenGate("D", "CUSTOM_METADATA", "10:00:02", "'before': {'DOCUMENT_ID': 'replaced'}"),
                goldenGate(
                        "U",
                        "DOCVERSION",
                        "10:00:00",
                        "'pos': '02', 'after': {'DOCUMENT_ID': 'tied', 'TITLE': 'third'}")));
        runs.send(List.of(
                goldenGate("D", "DOCVERSION", "12:00:00", "'before': {'DOCUMENT_ID': 'deleted'}"),
                goldenGate(
                        "I",
                        "CUSTOM_METADATA",
                        "10:00:02",
                        "'after': {'DOCUMENT_ID': 'replaced', 'ZAAKNUMMER': 'Z2', 'AFDELING': 'Archief', 'LAST_MODIFIED': '2024-05-01 10:00:00'}"),
                goldenGate(
                        "U",
                        "DOCVERSION",
                        "10:00:00",
                        "'pos': '01', 'after': {'DOCUMENT_ID': 'tied', 'TITLE': 'second', 'MIME_TYPE': 'a/b'}")));
        source.change(
                "UPDATE DOCVERSION SET TITLE = 'second', LAST_MODIFIED = '2024-05-01 10:00:00' WHERE DOCUMENT_ID = 'renamed';",
                "DELETE FROM CUSTOM_METADATA WHERE DOCUMENT_ID = 'renamed';");
        runs.poll();
    }
}
