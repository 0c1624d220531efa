package org.nifitpcdi.sandbox.vault;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.sandbox.Checkout;
import org.nifitpcdi.sandbox.SandboxException;
import org.nifitpcdi.sandbox.TextTable;
import org.nifitpcdi.sandbox.database.Database;

/** The flow's tables in PostgreSQL. */
public record Vault(Database database) {
    private static final String AUDIT = """
            SELECT run_id AS "Run", run_kind AS "Kind", status AS "Status", rows_extracted AS "Extracted",
                   rows_loaded AS "Loaded", rows_unchanged AS "Unchanged", rows_seen AS "Seen",
                   rows_rejected AS "Rejected", round(extract(epoch FROM duration), 1) AS "Seconds",
                   watermark AS "Watermark"
            FROM (SELECT * FROM etl_job_audit ORDER BY run_id DESC LIMIT 20) latest ORDER BY run_id""";

    private static final String HISTORY = """
            SELECT document_natural_id AS "Document", date_trunc('second', valid_from) AS "From",
                   CASE WHEN is_deleted THEN '(deleted)' ELSE document_title END AS "Title",
                   version_number AS "Version", zaaknummer AS "Zaak", afdeling AS "Afdeling"
            FROM document_history
            WHERE document_natural_id = coalesce(?, (
                SELECT document_natural_id FROM hub_document JOIN sat_document_details USING (document_hash_key)
                GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT 1))
            ORDER BY valid_from""";

    public void drop() throws IOException {
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            statement.execute(Files.readString(Checkout.sql(VaultRuns.WORKLOAD).resolve("drop.sql")));
        } catch (SQLException e) {
            throw new SandboxException("Cannot drop the vault: " + e.getMessage(), e);
        }
    }

    /** The latest audit rows, as a table. */
    public String audit() {
        return table("No run has been made", AUDIT);
    }

    /** The states of a document as a table; for null, of the one whose details have changed most often. */
    public String history(@Nullable String document) {
        return table("The vault has no document " + requireNonNullElse(document, "yet"), HISTORY, document);
    }

    private String table(String ifEmpty, String sql, @Nullable String... values) {
        try (Connection connection = database.connect();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int index = 0; index < values.length; index++) {
                statement.setString(index + 1, values[index]);
            }
            try (ResultSet result = statement.executeQuery()) {
                List<List<String>> rows = rows(result);
                return rows.isEmpty() ? ifEmpty : layout(result.getMetaData()).format(rows);
            }
        } catch (SQLException e) {
            throw new SandboxException("Cannot read the vault: " + e.getMessage(), e);
        }
    }

    private static List<List<String>> rows(ResultSet result) throws SQLException {
        List<List<String>> rows = new ArrayList<>();
        while (result.next()) {
            List<String> row = new ArrayList<>();
            for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                row.add(requireNonNullElse(result.getString(column), ""));
            }
            rows.add(row);
        }
        return rows;
    }

    private static TextTable<List<String>> layout(ResultSetMetaData columns) throws SQLException {
        TextTable<List<String>> table = new TextTable<>();
        for (int column = 1; column <= columns.getColumnCount(); column++) {
            int index = column - 1;
            if (List.of(Types.INTEGER, Types.BIGINT, Types.NUMERIC).contains(columns.getColumnType(column))) {
                table.right(columns.getColumnLabel(column), row -> row.get(index));
            } else {
                table.left(columns.getColumnLabel(column), row -> row.get(index));
            }
        }
        return table;
    }
}
