package org.nifitpcdi.sandbox.workdir;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/** The content of {@code access.json}: how to log in to NiFi and, if there is one, to the embedded database. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Access(
        String url,
        String username,
        String password,
        @Nullable Access database) {
    @Override
    public String toString() {
        return url;
    }
}
