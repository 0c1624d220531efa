package org.nifitpcdi.bench.measure;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads Parquet back with DuckDB, which shares no code with any writer here. */
public final class ParquetRows {
    private ParquetRows() {}

    public static void read(Path file, List<String> columns, Rows.Builder rows) throws IOException {
        try (Connection duckdb = DriverManager.getConnection("jdbc:duckdb:");
                PreparedStatement query =
                        duckdb.prepareStatement("SELECT " + String.join(", ", columns) + " FROM read_parquet(?)")) {
            query.setString(1, file.toString());
            ResultSet result = query.executeQuery();
            while (result.next()) {
                List<@Nullable Object> row = new ArrayList<>();
                for (int column = 1; column <= columns.size(); column++) {
                    row.add(result.getObject(column));
                }
                rows.add(row);
            }
        } catch (SQLException e) {
            throw new IOException("Cannot read " + file + ": " + e.getMessage(), e);
        }
    }
}
