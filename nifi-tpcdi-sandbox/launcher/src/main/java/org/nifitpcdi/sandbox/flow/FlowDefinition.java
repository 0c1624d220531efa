package org.nifitpcdi.sandbox.flow;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.nifitpcdi.sandbox.Json;
import org.nifitpcdi.sandbox.SandboxException;

/** A flow definition file. */
public record FlowDefinition(Path file, JsonNode json) {
    public static FlowDefinition read(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new SandboxException("Cannot find the flow definition " + file);
        }
        JsonNode json = Json.read(file, JsonNode.class);
        if (!json.at("/flowContents/name").isTextual()) {
            throw new SandboxException("Invalid flow definition " + file + ": it has no named flowContents");
        }
        return new FlowDefinition(file, json);
    }

    /** Every definition in a folder, by file name. The folder need not exist. */
    public static List<FlowDefinition> readAll(Path directory) throws IOException {
        List<FlowDefinition> definitions = new ArrayList<>();
        if (Files.isDirectory(directory)) {
            try (var files = Files.list(directory)) {
                for (Path file : files.filter(f -> f.toString().endsWith(".json"))
                        .sorted()
                        .toList()) {
                    definitions.add(read(file));
                }
            }
        }
        return definitions;
    }

    /** The file's name without its extension, which is also that of its folder under {@code sql/}. */
    public String workload() {
        return PathUtils.getBaseName(file);
    }

    public String groupName() {
        return json.at("/flowContents/name").asText();
    }
}
