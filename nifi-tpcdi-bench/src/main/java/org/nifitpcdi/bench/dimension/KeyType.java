package org.nifitpcdi.bench.dimension;

/** The type of the natural key. */
public enum KeyType {
    INTEGER("integer keys", "bigint"),
    TEXT("text keys", "varchar(36)");

    private final String description;
    private final String sqlType;

    KeyType(String description, String sqlType) {
        this.description = description;
        this.sqlType = sqlType;
    }

    String sqlType() {
        return sqlType;
    }

    @Override
    public String toString() {
        return description;
    }
}
