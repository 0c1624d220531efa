package org.nifitpcdi.sandbox.flow;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import org.nifitpcdi.sandbox.database.Database;
import org.nifitpcdi.sandbox.database.Vendor;

/** The parameters that the sandbox sets in any flow that declares them. Their values are never exported. */
public enum SandboxParameter {
    DATA_DIRECTORY("Data Directory"),
    SQL_DIRECTORY("SQL Directory"),
    DATABASE_URL("Database URL"),
    DATABASE_USER("Database User"),
    DATABASE_PASSWORD("Database Password"),
    DATABASE_DRIVER_LOCATION("Database Driver Location"),
    REPLACE_TABLES("Replace Tables"),
    SOURCE_URL("Source URL"),
    SOURCE_USER("Source User"),
    SOURCE_PASSWORD("Source Password"),
    SOURCE_DRIVER_LOCATION("Source Driver Location"),
    SOURCE_NAME("Source Name"),
    POLL_INTERVAL("Poll Interval"),
    PAGE_SIZE("Page Size"),
    RECIPE("Recipe"),
    ALGORITHM("Algorithm"),
    PARQUET_DIRECTORY("Parquet Directory"),
    WRITE_PARQUET("Write Parquet"),
    WRITE_POSTGRESQL("Write PostgreSQL"),
    APPROACH("Approach"),
    SCHEMA("Star Schema"),
    RANGE_WIDTH("Range Width");

    private final String parameterName;

    SandboxParameter(String parameterName) {
        this.parameterName = parameterName;
    }

    public static Optional<SandboxParameter> named(String name) {
        return Arrays.stream(values()).filter(p -> p.parameterName.equals(name)).findAny();
    }

    public static Map<SandboxParameter, String> ofDrivers() {
        return Map.of(
                DATABASE_DRIVER_LOCATION, Vendor.POSTGRESQL.driverLocation().toString(),
                SOURCE_DRIVER_LOCATION, Vendor.MYSQL.driverLocation().toString());
    }

    /** The login of the database that a flow loads. */
    public static Map<SandboxParameter, String> ofDatabase(Database database) {
        return login(database, DATABASE_URL, DATABASE_USER, DATABASE_PASSWORD);
    }

    /** The login of the database that a flow reads. */
    public static Map<SandboxParameter, String> ofSource(Database source) {
        return login(source, SOURCE_URL, SOURCE_USER, SOURCE_PASSWORD);
    }

    private static Map<SandboxParameter, String> login(
            Database database, SandboxParameter url, SandboxParameter user, SandboxParameter password) {
        return database.password() == null
                ? Map.of(url, database.url(), user, database.user())
                : Map.of(url, database.url(), user, database.user(), password, database.password());
    }
}
