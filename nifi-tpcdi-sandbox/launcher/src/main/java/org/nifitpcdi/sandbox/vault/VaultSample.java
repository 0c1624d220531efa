package org.nifitpcdi.sandbox.vault;

import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneOffset;
import java.util.List;
import org.nifitpcdi.sample.vault.Change;
import org.nifitpcdi.sample.vault.DocumentStore;
import org.nifitpcdi.sample.vault.Story;
import org.nifitpcdi.sandbox.Checkout;
import org.nifitpcdi.sandbox.SandboxException;
import org.nifitpcdi.sandbox.database.Database;

/** Generated documents, in a MySQL database of their own for each size, and the days that are yet to change them. */
public final class VaultSample {
    public static final long SEED = 1;

    private final Database database;
    private final Story story;
    private List<Change> next;
    private int day;

    private VaultSample(Database database, int documents) {
        this.database = database;
        story = new Story(SEED, documents);
        next = story.nextDay();
    }

    /** Fills the database unless that is done, and goes on from the last day that it holds. */
    public static VaultSample open(Database server, int documents) throws IOException {
        try {
            VaultSample sample = new VaultSample(createSource(server, "filenet_" + documents), documents);
            try (Connection connection = sample.database.connect()) {
                for (int days = new DocumentStore(connection).days(); sample.day < days; ) {
                    sample.advance();
                }
            }
            if (sample.day == 0) {
                sample.playDay();
            }
            return sample;
        } catch (SQLException e) {
            throw new SandboxException("Cannot fill MySQL with " + name(documents) + ": " + e.getMessage(), e);
        }
    }

    /** A database with the source's tables, on the server of another. */
    static Database createSource(Database server, String name) throws IOException, SQLException {
        Database source = server.createSibling(name);
        try (Connection connection =
                        source.withSetting("allowMultiQueries=true").connect();
                Statement statement = connection.createStatement()) {
            statement.execute(Files.readString(Checkout.sql(VaultRuns.WORKLOAD).resolve("source.sql")));
        }
        return source;
    }

    public static String name(int documents) {
        return "sample data with " + documents + " documents";
    }

    public Database database() {
        return database;
    }

    /** The number of the day that is next. */
    public int day() {
        return day;
    }

    /** The next day's deletes as Debezium would send them, since no poll can see a row that is gone. */
    public List<String> deleteEvents() {
        return next.stream()
                .<String>mapMulti((change, events) -> {
                    if (change instanceof Change.Deletion deletion) {
                        events.accept("{\"op\": \"d\", \"before\": {\"DOCUMENT_ID\": \"" + deletion.id()
                                + "\"}, \"source\": {\"table\": \"DOCVERSION\", \"ts_ms\": "
                                + deletion.at().toInstant(ZoneOffset.UTC).toEpochMilli() + "}}");
                    }
                })
                .toList();
    }

    public void playDay() {
        try (Connection connection = database.connect()) {
            new DocumentStore(connection).play(next);
        } catch (SQLException e) {
            throw new SandboxException("Cannot write day " + day + " of the sample to MySQL: " + e.getMessage(), e);
        }
        advance();
    }

    private void advance() {
        next = story.nextDay();
        day++;
    }
}
