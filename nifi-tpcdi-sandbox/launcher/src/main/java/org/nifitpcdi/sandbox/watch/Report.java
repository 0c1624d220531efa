package org.nifitpcdi.sandbox.watch;

import com.fasterxml.jackson.databind.JsonNode;

/** What a flow says about a finished phase. Any of the texts may be empty. */
public record Report(int order, String phase, String rows, String seconds, String checks) {
    static Report of(JsonNode attributes) {
        return new Report(
                attributes.path("report.order").asInt(),
                attributes.path("report.phase").asText(),
                attributes.path("report.rows").asText(),
                attributes.path("report.seconds").asText(),
                attributes.path("report.checks").asText());
    }
}
