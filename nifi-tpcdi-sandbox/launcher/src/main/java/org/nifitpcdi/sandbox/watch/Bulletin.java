package org.nifitpcdi.sandbox.watch;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import org.nifitpcdi.sandbox.nifi.NifiClient;

/** An error that a component has reported. Ids rise with time. */
record Bulletin(long id, Component source, String message) {
    /** The errors of the last five minutes, oldest first. */
    static List<Bulletin> errors(NifiClient nifi) throws IOException, InterruptedException {
        return nifi.get("/flow/bulletin-board")
                .at("/bulletinBoard/bulletins")
                .valueStream()
                .map(entity -> entity.path("bulletin"))
                .filter(bulletin -> bulletin.path("level").asText().equals("ERROR") && bulletin.hasNonNull("groupId"))
                .map(bulletin -> new Bulletin(
                        bulletin.path("id").asLong(),
                        new Component(
                                bulletin.path("sourceName").asText(),
                                bulletin.path("groupId").asText()),
                        bulletin.path("message").asText()))
                .sorted(Comparator.comparingLong(Bulletin::id))
                .toList();
    }

    FlowFailure toFailure(NifiClient nifi) throws IOException, InterruptedException {
        return new FlowFailure(source.describe(nifi) + " failed: " + message.replaceFirst("^\\w+\\[id=[^]]*] ", ""));
    }
}
