package org.nifitpcdi.sandbox.vault;

import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.nifitpcdi.sample.vault.Change;

/** What a vault should know after a poll at the end of each day, and an event for each delete. No database is asked. */
final class ExpectedVault {
    /** The columns of a state, as {@link #at} and {@link #history} give them. */
    static final String COLUMNS = "document_title, mime_type, version_number, created_by, "
            + "to_char(date_created, 'YYYY-MM-DD HH24:MI:SS.US'), zaaknummer, afdeling";

    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT);
    private static final String DELETED = "null|".repeat(6) + "null";

    private final Map<String, Document> source = new HashMap<>();
    private final Map<String, TreeMap<LocalDateTime, String>> states = new TreeMap<>();
    final List<String> badRows = new ArrayList<>();

    private static final class Document {
        Change.Version version;
        String title;
        String zaak;
        String afdeling;
        LocalDateTime modified;

        String state() {
            return String.join(
                    "|",
                    title,
                    version.mimeType(),
                    "" + version.number(),
                    version.author(),
                    TIME.format(version.at()),
                    zaak,
                    afdeling);
        }
    }

    void play(List<Change> day) {
        day.forEach(this::apply);
        source.forEach((id, document) -> note(id, document.modified, document.state()));
    }

    /** The id and state of each document that exists at a time. */
    List<String> at(LocalDateTime time) {
        List<String> rows = new ArrayList<>();
        states.forEach((id, history) -> {
            var state = history.floorEntry(time);
            if (state != null && !state.getValue().equals(DELETED)) {
                rows.add(id + "|" + state.getValue());
            }
        });
        return rows;
    }

    /** The id, start and state of each period. */
    List<String> history() {
        List<String> rows = new ArrayList<>();
        states.forEach((id, history) ->
                history.forEach((from, state) -> rows.add(id + "|" + TIME.format(from) + "|" + state)));
        return rows;
    }

    private void apply(Change change) {
        switch (change) {
            case Change.Version version -> {
                Document document = modify(version.id(), version);
                document.version = version;
                document.title = version.title();
            }
            case Change.Rename rename -> modify(rename.id(), rename).title = rename.title();
            case Change.Filing filing -> {
                Document document = modify(filing.id(), filing);
                document.zaak = filing.zaak();
                document.afdeling = filing.afdeling();
            }
            case Change.Touch touch -> modify(touch.id(), touch);
            case Change.Deletion deletion -> {
                source.remove(deletion.id());
                note(deletion.id(), deletion.at().truncatedTo(ChronoUnit.MILLIS), DELETED);
            }
            case Change.BadRow bad -> badRows.add(bad.name());
        }
    }

    private Document modify(String id, Change change) {
        Document document = source.computeIfAbsent(id, any -> new Document());
        document.modified = change.at();
        return document;
    }

    private void note(String id, LocalDateTime time, String state) {
        TreeMap<LocalDateTime, String> history = states.computeIfAbsent(id, any -> new TreeMap<>());
        if (history.isEmpty() || !history.lastEntry().getValue().equals(state)) {
            history.put(time, state);
        }
    }
}
