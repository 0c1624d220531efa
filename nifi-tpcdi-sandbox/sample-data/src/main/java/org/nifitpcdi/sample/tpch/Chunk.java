package org.nifitpcdi.sample.tpch;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.mysql.cj.jdbc.JdbcStatement;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.ByteArrayInputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A part of one table that is small enough for the heap and for one transaction. Parts count from 1. */
record Chunk(TpchTable<?> table, int part, int parts) {
    /** About 100,000 rows each. Nation and region do not grow. */
    private static final Map<TpchTable<?>, Integer> PARTS_PER_SCALE = Map.of(
            TpchTable.LINE_ITEM, 60,
            TpchTable.ORDERS, 15,
            TpchTable.PART_SUPPLIER, 8,
            TpchTable.PART, 2,
            TpchTable.CUSTOMER, 2,
            TpchTable.SUPPLIER, 1);

    /** Each table's chunks, in key order. */
    static List<Chunk> all(double scale) {
        return TpchTable.getTables().stream()
                .flatMap(table -> {
                    int parts = Math.max(1, (int) Math.ceil(scale * PARTS_PER_SCALE.getOrDefault(table, 0)));
                    return IntStream.rangeClosed(1, parts).mapToObj(part -> new Chunk(table, part, parts));
                })
                .toList();
    }

    String name() {
        return table.getTableName() + " " + part + "/" + parts;
    }

    void insert(Connection connection, double scale) throws SQLException {
        StringBuilder lines = new StringBuilder();
        for (TpchEntity row : table.createGenerator(scale, part, parts)) {
            lines.append(row.toLine()).append('\n');
        }
        try (Statement statement = connection.createStatement()) {
            statement
                    .unwrap(JdbcStatement.class)
                    .setLocalInfileInputStream(
                            new ByteArrayInputStream(lines.toString().getBytes(US_ASCII)));
            statement.execute("LOAD DATA LOCAL INFILE 'generated' INTO TABLE " + table.getTableName()
                    + " CHARACTER SET ascii FIELDS TERMINATED BY '|' LINES TERMINATED BY '|\\n'");
            // LOCAL turns a repeated key or a value that does not fit into a warning.
            SQLWarning warning = statement.getWarnings();
            if (warning != null) {
                throw new SQLException("Cannot fill " + name() + ": " + warning.getMessage(), warning);
            }
        }
    }
}
