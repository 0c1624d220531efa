package org.nifitpcdi.database;

import org.jspecify.annotations.Nullable;

/** Properties, record schema and table do not go together. Trying again will not help until one of them changes. */
public final class SetupException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    public SetupException(String message) {
        super(message);
    }

    /** Says that a table is missing, and goes on with {@code advice}. */
    public static SetupException noTable(@Nullable String schema, String name, String advice) {
        return new SetupException("Table [" + name + "] does not exist in "
                + (schema == null ? "the connection's default schema" : "schema [" + schema + "]") + advice);
    }

    static SetupException noSchema(@Nullable String schema) {
        return new SetupException(
                schema == null
                        ? "The connection has no default schema: set Schema Name"
                        : "Schema [" + schema + "] does not exist");
    }
}
