package org.nifitpcdi.sandbox.watch;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.nifitpcdi.sandbox.nifi.NifiClient;

/** A processor, service or port, as a message names it. */
record Component(String name, String groupId) {
    /** The names of the groups around it, from the flow's top group inwards. */
    List<String> groups(NifiClient nifi) throws IOException, InterruptedException {
        List<String> names = new ArrayList<>();
        JsonNode crumb = nifi.get("/flow/process-groups/" + groupId + "/breadcrumbs");
        while (crumb.hasNonNull("parentBreadcrumb")) {
            names.addFirst(crumb.at("/breadcrumb/name").asText());
            crumb = crumb.path("parentBreadcrumb");
        }
        return names;
    }

    String describe(NifiClient nifi) throws IOException, InterruptedException {
        return "'" + name + "' in " + String.join(" > ", groups(nifi));
    }
}
