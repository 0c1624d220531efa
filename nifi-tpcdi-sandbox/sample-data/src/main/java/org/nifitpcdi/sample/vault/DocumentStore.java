package org.nifitpcdi.sample.vault;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Plays a {@link Story} into the source tables in MySQL, one transaction per day. */
public final class DocumentStore {
    private static final String ZERO_DATE = "0000-00-00 00:00:00";
    private static final String INSERT = "INSERT INTO DOCVERSION VALUES (?, ?, ?, ?, ?, ?, ?, 1)";
    private static final String CURRENT = " WHERE DOCUMENT_ID = ? AND ISCURRENTVERSION = 1";

    private final Connection connection;

    /** @param connection to a database that is used for one story only; its session settings are changed */
    public DocumentStore(Connection connection) {
        this.connection = connection;
    }

    /** How many days have been committed, day 0 included. */
    public int days() throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE IF NOT EXISTS sample_day (number INT PRIMARY KEY)");
            try (ResultSet count = statement.executeQuery("SELECT COUNT(*) FROM sample_day")) {
                count.next();
                return count.getInt(1);
            }
        }
    }

    /** Commits the next day. */
    public void play(List<Change> day) throws SQLException {
        int number = days();
        execute("SET sql_mode = 'STRICT_ALL_TABLES'"); // The default mode refuses zero dates.
        connection.setAutoCommit(false);
        execute("INSERT INTO sample_day VALUES (?)", number);
        for (Change change : day) {
            apply(change);
        }
        connection.commit();
        connection.setAutoCommit(true);
    }

    private void apply(Change change) throws SQLException {
        String at = change.at().toString();
        switch (change) {
            case Change.Version v -> {
                if (v.number() > 1) {
                    execute("UPDATE DOCVERSION SET ISCURRENTVERSION = 0" + CURRENT, v.id());
                }
                execute(INSERT, v.id(), v.title(), v.mimeType(), v.number(), v.author(), at, at);
            }
            case Change.Rename r ->
                execute("UPDATE DOCVERSION SET TITLE = ?, LAST_MODIFIED = ?" + CURRENT, r.title(), at, r.id());
            case Change.Filing f ->
                execute("REPLACE INTO CUSTOM_METADATA VALUES (?, ?, ?, ?)", f.id(), f.zaak(), f.afdeling(), at);
            case Change.Touch t -> execute("UPDATE DOCVERSION SET LAST_MODIFIED = ?" + CURRENT, at, t.id());
            case Change.Deletion d -> {
                execute("DELETE FROM DOCVERSION WHERE DOCUMENT_ID = ?", d.id());
                execute("DELETE FROM CUSTOM_METADATA WHERE DOCUMENT_ID = ?", d.id());
            }
            case Change.BadRow bad -> insert(bad, at);
        }
    }

    private void insert(Change.BadRow bad, String at) throws SQLException {
        String id =
                switch (bad.fault()) {
                    case NO_ID -> null;
                    case BLANK_ID -> " ";
                    case ZERO_DATE_CREATED, ZERO_LAST_MODIFIED -> bad.name();
                };
        String created = bad.fault() == Change.Fault.ZERO_DATE_CREATED ? ZERO_DATE : at;
        String modified = bad.fault() == Change.Fault.ZERO_LAST_MODIFIED ? ZERO_DATE : at;
        // Without a version number, blank ids do not clash in the unique index.
        execute(INSERT, id, bad.name(), "application/pdf", null, "scanner", created, modified);
    }

    private void execute(String sql, @Nullable Object... values) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int index = 0; index < values.length; index++) {
                statement.setObject(index + 1, values[index]);
            }
            statement.execute();
        }
    }
}
