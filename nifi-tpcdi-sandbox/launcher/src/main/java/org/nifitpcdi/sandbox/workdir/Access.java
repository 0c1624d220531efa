package org.nifitpcdi.sandbox.workdir;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/** The content of {@code access.json}: how to log in to NiFi and to the embedded databases, if there are any. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Access(
        String url,
        String username,
        String password,
        @Nullable Access database,
        @Nullable Access source) {
    public Access(String url, String username, String password) {
        this(url, username, password, null, null);
    }

    @Override
    public String toString() {
        return url;
    }
}
