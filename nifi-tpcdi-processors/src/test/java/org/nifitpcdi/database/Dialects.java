package org.nifitpcdi.database;

import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Shorthands for the tests of the dialects. */
final class Dialects {
    static final Dialect.Limits LIMITS = new Dialect.Limits(Duration.ofMinutes(1), Duration.ofMillis(100));

    private Dialects() {}

    /** A dialect whose transaction has begun. */
    static Dialect open(String url) throws SQLException {
        Dialect database = Dialect.open(DriverManager.getConnection(url), LIMITS);
        database.begin();
        return database;
    }

    /** One column of the rows that have the keys. */
    static List<Object> select(Dialect database, Table table, String key, String wanted, Object... keys)
            throws SQLException {
        List<Object> values = new ArrayList<>();
        database.select(
                table,
                List.of(table.column(key)),
                null,
                rows(keys),
                List.of(table.column(wanted)),
                row -> values.add(row[0]));
        return values;
    }

    static List<Object[]> rows(Object... keys) {
        return Arrays.stream(keys).map(key -> new Object[] {key}).toList();
    }
}
