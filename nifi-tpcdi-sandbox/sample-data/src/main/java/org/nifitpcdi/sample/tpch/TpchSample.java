package org.nifitpcdi.sample.tpch;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntConsumer;

/** Fills a MySQL database with the rows of TPC-H's generator. The server must have {@code local_infile} on. */
public final class TpchSample {
    public static final double DEFAULT_SCALE = 0.01;
    public static final double MIN_SCALE = 0.001;
    public static final double MAX_SCALE = 100_000;

    /** Each holds a chunk of about 13 MB, twice. */
    private static final int MAX_THREADS = 8;

    private final String url;
    private final Properties settings = new Properties();
    private final double scale;

    /** @param url that of a database that is used for this scale factor only */
    public TpchSample(String url, String user, String password, double scale) {
        this.url = url;
        this.scale = scale;
        settings.setProperty("user", user);
        settings.setProperty("password", password);
        settings.setProperty("allowLoadLocalInfile", "true");
        settings.setProperty("allowMultiQueries", "true");
    }

    /**
     * Adds the chunks that no earlier call has committed. Rows that were changed since then stay as they are.
     *
     * @param ddl creates the eight tables if they are missing
     * @param progress gets the percentage that is done, after each chunk
     */
    public void fill(String ddl, IntConsumer progress) throws SQLException, InterruptedException {
        List<Chunk> chunks = Chunk.all(scale);
        Set<String> committed = prepare(ddl);
        ExecutorService threads = Executors.newFixedThreadPool(
                Math.min(Runtime.getRuntime().availableProcessors(), MAX_THREADS),
                Thread.ofPlatform().daemon().factory());
        try {
            List<Future<Chunk>> missing = chunks.stream()
                    .filter(chunk -> !committed.contains(chunk.name()))
                    .map(chunk -> threads.submit(() -> commit(chunk)))
                    .toList();
            int done = chunks.size() - missing.size();
            for (Future<Chunk> chunk : missing) {
                chunk.get();
                done++;
                progress.accept((int) (100L * done / chunks.size()));
            }
            if (!missing.isEmpty()) {
                analyze();
            }
        } catch (ExecutionException e) {
            throw new SQLException(e.getMessage(), e);
        } finally {
            threads.shutdownNow();
        }
    }

    private Set<String> prepare(String ddl) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url, settings);
                Statement statement = connection.createStatement()) {
            statement.execute(ddl);
            statement.execute("CREATE TABLE IF NOT EXISTS sample_chunk (name VARCHAR(60) PRIMARY KEY)");
            Set<String> committed = new HashSet<>();
            try (ResultSet names = statement.executeQuery("SELECT name FROM sample_chunk")) {
                while (names.next()) {
                    committed.add(names.getString(1));
                }
            }
            return committed;
        }
    }

    private Chunk commit(Chunk chunk) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url, settings);
                PreparedStatement note = connection.prepareStatement("INSERT INTO sample_chunk VALUES (?)")) {
            connection.setAutoCommit(false);
            note.setString(1, chunk.name());
            note.executeUpdate();
            chunk.insert(connection, scale);
            connection.commit();
            return chunk;
        }
    }

    /** The statistics that InnoDB gathers by itself lag behind a bulk load. */
    private void analyze() throws SQLException {
        try (Connection connection = DriverManager.getConnection(url, settings);
                Statement statement = connection.createStatement()) {
            statement.execute("ANALYZE TABLE region, nation, supplier, customer, part, partsupp, orders, lineitem");
        }
    }
}
