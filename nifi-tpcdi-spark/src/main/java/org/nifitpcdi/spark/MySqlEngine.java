package org.nifitpcdi.spark;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.nifitpcdi.sandbox.SandboxException;
import org.nifitpcdi.sandbox.database.Database;

/** Runs the query on the source tables. */
record MySqlEngine(Database database) implements Engine {
    /** An average gets four more places than its column, as in Spark. The groups go to disk at 512 MB, not 16. */
    private static final String SETTINGS = "SET SESSION div_precision_increment = 4, tmp_table_size = 536870912";

    @Override
    public Answer answer() throws IOException, InterruptedException {
        String query = Engine.query("source.sql");
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            statement.execute(SETTINGS);
            // The driver ignores an interrupt, and the server would go on with the query.
            FutureTask<Answer> task = new FutureTask<>(() -> read(statement.executeQuery(query)));
            Thread.ofPlatform().daemon().start(task);
            try {
                return task.get();
            } catch (InterruptedException e) {
                statement.cancel();
                throw e;
            }
        } catch (SQLException e) {
            throw failure(e);
        } catch (ExecutionException e) {
            throw failure(requireNonNullElse(e.getCause(), e));
        }
    }

    private SandboxException failure(Throwable cause) {
        return new SandboxException("Cannot run the query on " + database + ": " + cause.getMessage(), cause);
    }

    private static Answer read(ResultSet result) throws SQLException {
        List<String> columns = new ArrayList<>();
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
            columns.add(result.getMetaData().getColumnLabel(i));
        }
        List<List<String>> rows = new ArrayList<>();
        while (result.next()) {
            List<String> row = new ArrayList<>(columns.size());
            for (int i = 1; i <= columns.size(); i++) {
                row.add(Answer.cell(result.getObject(i)));
            }
            rows.add(row);
        }
        return new Answer(columns, rows);
    }
}
