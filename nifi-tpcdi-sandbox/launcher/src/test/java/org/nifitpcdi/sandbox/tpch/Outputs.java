package org.nifitpcdi.sandbox.tpch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.nifitpcdi.sandbox.database.Database;
import org.nifitpcdi.sandbox.testing.TestDatabase;
import org.nifitpcdi.sandbox.tpch.TpchLoad.Schema;

/** A folder and a database for one star. DuckDB reads the folder. */
record Outputs(Path folder, TestDatabase postgresql) {
    /** What the star must hold, stated without the flow's own SQL. */
    private static final Map<String, String> FULL = Map.of(
            "fact_lineorder", facts("l_partkey partkey,"),
            "dim_customer", """
                    SELECT c_custkey custkey, c_name name, c_address address, n_name nationname, r_name regionname,
                        c_phone phone, c_acctbal acctbal, c_mktsegment mktsegment
                    FROM customer, nation, region WHERE c_nationkey = n_nationkey AND n_regionkey = r_regionkey""",
            "dim_supplier", """
                    SELECT s_suppkey suppkey, s_name name, s_address address, n_name nationname, r_name regionname,
                        s_phone phone, s_acctbal acctbal
                    FROM supplier, nation, region WHERE s_nationkey = n_nationkey AND n_regionkey = r_regionkey""",
            "dim_part", """
                    SELECT p_partkey partkey, p_name name, p_mfgr mfgr, p_brand brand, p_type type, p_size size,
                        p_container container, p_retailprice retailprice
                    FROM part""",
            "dim_date", """
                    SELECT DATE_FORMAT(d, '%Y%m%d') datekey, d fulldate, YEAR(d) + 0 year, MONTH(d) month, DAY(d) day
                    FROM (SELECT DISTINCT l_shipdate d FROM lineitem) dates""");

    private static final Map<String, String> MINIMAL = Map.of(
            "fact_lineorder", facts(""),
            "dim_customer",
                    "SELECT c_custkey custkey, n_name nation_name FROM customer, nation WHERE c_nationkey = n_nationkey",
            "dim_supplier", "SELECT s_suppkey suppkey, s_name name FROM supplier");

    static Outputs in(Path folder) throws SQLException {
        return new Outputs(folder, TestDatabase.create());
    }

    Database warehouse() {
        return Database.parse(postgresql.jdbcUrl(), Map.of());
    }

    /** Compares the column names and every row of every table, in both outputs, with MySQL. */
    void assertEqualTo(Database source, Schema schema) throws SQLException {
        for (Map.Entry<String, String> table : (schema == Schema.FULL ? FULL : MINIMAL).entrySet()) {
            String order = table.getKey().startsWith("fact") ? " ORDER BY 1, 2" : " ORDER BY 1";
            String select = "SELECT * FROM " + table.getKey() + order;
            try (Connection mysql = source.connect();
                    Connection duckdb = duckdb(table.getKey());
                    Connection warehouse = postgresql.connect()) {
                warehouse.setAutoCommit(false);
                assertSameRows(
                        table.getKey(),
                        stream(mysql, table.getValue() + order, Integer.MIN_VALUE),
                        Map.of("Parquet", stream(duckdb, select, 0), "PostgreSQL", stream(warehouse, select, 10_000)));
            }
            assertThat(folder.resolve(table.getKey()).resolve("_SUCCESS")).exists();
        }
    }

    /** The rows of a query on one table, which must be the same in both outputs. */
    List<String> both(String table, String sql) throws SQLException {
        List<String> rows = parquet(table, sql);
        assertThat(postgresql.query(sql)).as("PostgreSQL, beside Parquet").isEqualTo(rows);
        return rows;
    }

    List<String> parquet(String table, String sql) throws SQLException {
        try (Connection duckdb = duckdb(table)) {
            ResultSet result = stream(duckdb, sql, 0);
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                rows.add(row(result));
            }
            return rows;
        }
    }

    List<String> parquetTypes(String table) throws SQLException {
        return parquet(table, "SELECT column_type FROM (DESCRIBE " + table + ")");
    }

    List<String> files(String table) throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve(table))) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }

    private Connection duckdb(String table) throws SQLException {
        Connection connection = DriverManager.getConnection("jdbc:duckdb:;jdbc_stream_results=true");
        try (Statement statement = connection.createStatement()) {
            statement.execute("CREATE VIEW " + table + " AS FROM '" + folder.resolve(table) + "/*.parquet'");
        }
        return connection;
    }

    private static void assertSameRows(String table, ResultSet expected, Map<String, ResultSet> outputs)
            throws SQLException {
        for (ResultSet output : outputs.values()) {
            assertThat(header(output)).isEqualTo(header(expected));
        }
        String row;
        do {
            row = expected.next() ? row(expected) : "the end";
            for (Map.Entry<String, ResultSet> output : outputs.entrySet()) {
                String actual = output.getValue().next() ? row(output.getValue()) : "the end";
                if (!actual.equals(row)) {
                    throw new AssertionError(
                            table + " in " + output.getKey() + " has " + actual + " in place of " + row);
                }
            }
        } while (!row.equals("the end"));
    }

    /** The statement closes with its connection. */
    private static ResultSet stream(Connection connection, String sql, int fetchSize) throws SQLException {
        Statement statement = connection.createStatement();
        statement.setFetchSize(fetchSize);
        return statement.executeQuery(sql);
    }

    private static List<String> header(ResultSet result) throws SQLException {
        List<String> names = new ArrayList<>();
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
            names.add(result.getMetaData().getColumnLabel(column));
        }
        return names;
    }

    private static String row(ResultSet result) throws SQLException {
        StringJoiner row = new StringJoiner("|");
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
            row.add(result.getString(column));
        }
        return row.toString();
    }

    private static String facts(String part) {
        return "SELECT l_orderkey orderkey, l_linenumber linenumber, " + part + """
                 l_suppkey suppkey,
                    (SELECT o_custkey FROM orders WHERE o_orderkey = l_orderkey) custkey,
                    DATE_FORMAT(l_shipdate, '%Y%m%d') shipdatekey, l_quantity quantity,
                    l_extendedprice extendedprice, l_discount discount, l_tax tax
                FROM lineitem""";
    }
}
