package org.nifitpcdi.sandbox.flow;

import java.util.Arrays;
import java.util.Optional;

/** The parameters that the sandbox sets in any flow that declares them. Their values are never exported. */
public enum SandboxParameter {
    DATA_DIRECTORY("Data Directory"),
    SQL_DIRECTORY("SQL Directory"),
    DATABASE_URL("Database URL"),
    DATABASE_USER("Database User"),
    DATABASE_PASSWORD("Database Password"),
    DATABASE_DRIVER_LOCATION("Database Driver Location"),
    REPLACE_TABLES("Replace Tables");

    private final String parameterName;

    SandboxParameter(String parameterName) {
        this.parameterName = parameterName;
    }

    public static Optional<SandboxParameter> named(String name) {
        return Arrays.stream(values()).filter(p -> p.parameterName.equals(name)).findAny();
    }
}
