package org.nifitpcdi.sandbox;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** JSON files. */
public final class Json {
    public static final ObjectMapper MAPPER = new ObjectMapper();

    private Json() {}

    public static <T> T read(Path file, Class<T> type) throws IOException {
        try {
            return MAPPER.readValue(file.toFile(), type);
        } catch (JsonProcessingException e) {
            String line =
                    e.getLocation() == null ? "" : ", line " + e.getLocation().getLineNr();
            throw new SandboxException("Invalid JSON in " + file + line + ": " + e.getOriginalMessage(), e);
        }
    }

    public static String format(Object value) throws IOException {
        return MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(value) + "\n";
    }

    /** Writes a file that only its owner can read, and that appears whole or not at all. */
    public static void writePrivate(Path file, Object value) throws IOException {
        Path partial = Files.createTempFile(file.getParent(), ".", ".partial");
        Files.writeString(partial, format(value));
        Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    }
}
