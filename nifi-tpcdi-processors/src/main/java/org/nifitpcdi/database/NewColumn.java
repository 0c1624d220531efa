package org.nifitpcdi.database;

/**
 * A column that is yet to be created, in no database's terms.
 *
 * @param size the most characters of a text or digits of a decimal, or {@link ColumnType#UNLIMITED}
 */
public record NewColumn(String name, Kind kind, int size, int scale, Rule rule) {
    /** What the column demands. */
    public enum Rule {
        NULLABLE,
        NOT_NULL,
        IDENTITY
    }

    /** A column that is not null, of the widest type of its kind. */
    public static NewColumn of(String name, Kind kind) {
        return new NewColumn(name, kind, ColumnType.UNLIMITED, 0, Rule.NOT_NULL);
    }

    /** A column that is not null, for text that is short enough to be part of an index. */
    public static NewColumn text(String name, int characters) {
        return new NewColumn(name, Kind.TEXT, characters, 0, Rule.NOT_NULL);
    }

    public NewColumn with(Rule other) {
        return new NewColumn(name, kind, size, scale, other);
    }
}
