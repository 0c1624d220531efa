package org.nifitpcdi.sandbox.database;

import java.nio.file.Path;

/** A kind of database, and how its users give their credentials. */
public enum Vendor {
    POSTGRESQL("PostgreSQL", "jdbc:postgresql:", "PGUSER", "PGPASSWORD"),
    MYSQL("MySQL", "jdbc:mysql:", "MYSQL_USER", "MYSQL_PWD");

    final String label;
    final String prefix;
    final String userVariable;
    final String passwordVariable;

    Vendor(String label, String prefix, String userVariable, String passwordVariable) {
        this.label = label;
        this.prefix = prefix;
        this.userVariable = userVariable;
        this.passwordVariable = passwordVariable;
    }

    /** The jar of the JDBC driver, for NiFi's connection pool. */
    public Path driverLocation() {
        return Database.driverLocation(this == MYSQL ? com.mysql.cj.jdbc.Driver.class : org.postgresql.Driver.class);
    }

    /** Whether the URL has the form that the driver needs. MySQL has no default database. */
    boolean canRead(String url) {
        return this == MYSQL
                ? url.matches("jdbc:mysql://(([^/:,]+|\\[[^]]+])(:\\d+)?,?)+/[^/?]+(\\?.*)?")
                : org.postgresql.Driver.parseURL(url, null) != null;
    }
}
