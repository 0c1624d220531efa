package org.nifitpcdi.sandbox.tpcdi;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.nifitpcdi.sandbox.tpcdi.model.Row;

/** Compares stored rows with the reference model's, in any order and in every column. */
final class ModelComparison {
    private static final int MOST_DIFFERENCES_SHOWN = 20;

    private final Connection connection;
    private final Map<String, Map<String, String>> versionsByKeyColumn = new HashMap<>();

    ModelComparison(Connection connection) throws SQLException {
        this.connection = connection;
        resolve("DimAccount", "sk_accountid", "AccountID");
        resolve("DimBroker", "sk_brokerid", "BrokerID");
        resolve("DimCompany", "sk_companyid", "CompanyID");
        resolve("DimCustomer", "sk_customerid", "CustomerID");
        resolve("DimSecurity", "sk_securityid", "Symbol");
    }

    private void resolve(String dimension, String keyColumn, String naturalKey) throws SQLException {
        Map<String, String> versions = new HashMap<>();
        String query = "SELECT %s, %s || '@' || EffectiveDate FROM %s".formatted(keyColumn, naturalKey, dimension);
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            while (rows.next()) {
                versions.put(rows.getString(1), rows.getString(2));
            }
        }
        versionsByKeyColumn.put(keyColumn, versions);
    }

    /** The first rows that one side has more often than the other, sorted so that near twins are neighbours. */
    List<String> differences(String query, Collection<Row> expected) throws SQLException {
        Map<String, Integer> surplus = new TreeMap<>();
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            List<Column> columns = columns(rows.getMetaData());
            assertThat(expected.iterator().next().names()).hasSameSizeAs(columns);
            for (Row row : expected) {
                StringJoiner line = new StringJoiner(", ");
                columns.forEach(column -> line.add(column.show(row.get(column.name()))));
                surplus.merge(line.toString(), -1, Integer::sum);
            }
            while (rows.next()) {
                StringJoiner line = new StringJoiner(", ");
                for (Column column : columns) {
                    line.add(column.show(stored(rows, column)));
                }
                surplus.merge(line.toString(), 1, Integer::sum);
            }
        }
        return surplus.entrySet().stream()
                .filter(row -> row.getValue() != 0)
                .limit(MOST_DIFFERENCES_SHOWN)
                .map(row -> (row.getValue() > 0 ? "Only stored: " : "Only in the model: ") + row.getKey())
                .toList();
    }

    private String stored(ResultSet rows, Column column) throws SQLException {
        if (column.type() == Types.BIT) {
            return Objects.toString(rows.getObject(column.name()), null);
        }
        String value = rows.getString(column.name());
        Map<String, String> versions = versionsByKeyColumn.get(column.name());
        return versions == null ? value : versions.getOrDefault(value, value);
    }

    private List<Column> columns(ResultSetMetaData metadata) throws SQLException {
        List<Column> columns = new ArrayList<>();
        for (int i = 1; i <= metadata.getColumnCount(); i++) {
            String name = metadata.getColumnName(i);
            columns.add(new Column(
                    name, versionsByKeyColumn.containsKey(name) ? Types.VARCHAR : metadata.getColumnType(i)));
        }
        return columns;
    }

    private record Column(String name, int type) {
        String show(String value) {
            if (value == null) {
                return name + "=NULL";
            }
            return switch (type) {
                case Types.SMALLINT, Types.INTEGER, Types.BIGINT, Types.NUMERIC ->
                    name + "=" + new BigDecimal(value).stripTrailingZeros().toPlainString();
                default -> name + "='" + value + "'";
            };
        }
    }
}
