package org.nifitpcdi.database;

/** Properties, record schema and table do not go together. Trying again will not help until one of them changes. */
public final class SetupException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    public SetupException(String message) {
        super(message);
    }
}
