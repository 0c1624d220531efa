package org.nifitpcdi.sandbox.flow;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import org.nifitpcdi.sandbox.nifi.NifiClient;

/** A flow's top group on the canvas. */
public record FlowGroup(NifiClient nifi, String id, String name) {
    public boolean comesFrom(FlowDefinition definition) {
        return name.equals(definition.groupName());
    }

    /** The flow definition, as NiFi writes it. */
    public JsonNode download() throws IOException, InterruptedException {
        return nifi.get("/process-groups/" + id + "/download");
    }
}
