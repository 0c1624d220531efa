package org.nifitpcdi.sandbox.tpcdi.model;

import java.util.ArrayList;
import java.util.List;

/** The alerts and status rows of DImessages, without their timestamps. */
final class Messages {
    final List<Row> rows = new ArrayList<>();

    void alert(Batch batch, String source, String text, String data) {
        add(batch, "Alert", source, text, data);
    }

    void prospectStatus(Batch batch, String text, int count) {
        add(batch, "Status", "Prospect", text, Integer.toString(count));
    }

    private void add(Batch batch, String type, String source, String text, String data) {
        rows.add(new Row()
                .set("BatchID", batch.id())
                .set("MessageType", type)
                .set("MessageSource", source)
                .set("MessageText", text)
                .set("MessageData", data));
    }
}
