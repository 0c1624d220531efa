package org.nifitpcdi.sandbox.export;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.nifitpcdi.sandbox.SandboxException;
import org.nifitpcdi.sandbox.flow.FlowDefinition;
import org.nifitpcdi.sandbox.flow.FlowGroup;

/** Decides which file each group on the canvas belongs in, and what the file should hold. */
public final class FlowExport {
    private FlowExport() {}

    /** Returns the text of each file. */
    public static Map<Path, String> render(List<FlowGroup> groups, Path directory)
            throws IOException, InterruptedException {
        List<FlowDefinition> definitions = FlowDefinition.readAll(directory);
        Map<Path, String> files = new LinkedHashMap<>();
        for (FlowGroup group : groups) {
            Optional<FlowDefinition> origin =
                    definitions.stream().filter(group::comesFrom).findFirst();
            Path file = origin.map(FlowDefinition::file).orElseGet(() -> directory.resolve(fileName(group.name())));
            if (files.containsKey(file) || (origin.isEmpty() && Files.exists(file))) {
                throw new SandboxException("Cannot export the group '" + group.name() + "': " + file
                        + " belongs to another flow. Rename the group.");
            }
            JsonNode stored = origin.map(FlowDefinition::json).orElse(MissingNode.getInstance());
            files.put(file, FlowFormat.format(FlowNormalizer.normalize(group.download(), stored)));
        }
        return files;
    }

    /** "TPC-DI" gives tpcdi.json, and "My flow" my-flow.json. */
    static String fileName(String groupName) {
        String name = groupName
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^\\p{L}\\p{N}\\s]", "")
                .strip()
                .replaceAll("\\s+", "-");
        if (name.isEmpty()) {
            throw new SandboxException("Cannot export the group '" + groupName + "': its name has no letter or digit");
        }
        return name + ".json";
    }
}
