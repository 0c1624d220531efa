package org.nifitpcdi.bench.database;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.nifitpcdi.sandbox.SandboxException;
import org.nifitpcdi.sandbox.database.Database;

/** A running database server, and what its kind does in its own way. */
public abstract class Server {
    private final Database database;

    Server(Database database) {
        this.database = database;
    }

    public final Database database() {
        return database;
    }

    /** Also names the folder of its SQL scripts. */
    public abstract String name();

    public abstract Class<?> driver();

    /** The driver settings that speed up a stock processor's many small statements, each as {@code &name=value}. */
    public abstract String smallStatementSettings();

    /** The driver setting that turns a stock processor's batch into statements of many rows. */
    public abstract String batchSettings();

    /** The SQL type of a time without a zone. */
    public abstract String timestampType();

    /** Its version, and the settings that bear on durability and speed. */
    public final Map<String, String> settings() {
        Map<String, String> settings = new LinkedHashMap<>();
        try (Connection connection = connect();
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(settingsQuery())) {
            while (result.next()) {
                settings.put(result.getString(1), result.getString(2));
            }
        } catch (SQLException e) {
            throw failure(e);
        }
        return settings;
    }

    /** Creates an empty schema, in place of any of that name. */
    public final Schema createSchema(String name) {
        try {
            return new Schema(this, connect(), name);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    final SandboxException failure(SQLException cause) {
        return new SandboxException("A statement failed on " + name() + ": " + cause.getMessage(), cause);
    }

    abstract Connection connect() throws SQLException;

    /** Gives a name and a value per row. */
    abstract String settingsQuery();

    abstract String dropSchema(String name);

    abstract void use(Connection connection, String schema) throws SQLException;

    /** The statements that bring the tables' statistics up to date and leave no work on them for the background. */
    abstract List<String> settle(String tables);

    /** Runs a statement. One that loads from the client gets the file, and one that sends to it fills the file. */
    abstract void execute(Statement statement, String sql, Path file) throws SQLException, IOException;

    /** The fetch size at which the driver does not hold a whole result in memory. */
    abstract int streamingFetchSize();
}
