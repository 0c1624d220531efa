package org.nifitpcdi.bench.tpch;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.nifitpcdi.bench.measure.Outcome;
import org.nifitpcdi.bench.measure.Rows;
import org.nifitpcdi.sandbox.SandboxException;
import org.nifitpcdi.sandbox.database.Database;

/** Reads both halves over one JDBC connection, and keeps nothing. Its checksum is the sum of the order keys. */
record Floor(Facts facts) {
    long lineItems() {
        return totals("SELECT l_orderkey AS k FROM lineitem").count();
    }

    Rows expected() {
        Rows lineItems = totals("SELECT l_orderkey AS k FROM lineitem");
        Rows orders = totals("SELECT o_orderkey AS k FROM orders");
        return new Rows(lineItems.count() + orders.count(), lineItems.checksum() + orders.checksum());
    }

    Outcome run() {
        long count = 0;
        long keys = 0;
        try (Connection connection = connect()) {
            long start = System.nanoTime();
            for (String sql : List.of(facts.lineItems(), facts.orders())) {
                try (PreparedStatement query = connection.prepareStatement(sql);
                        ResultSet result = query.executeQuery()) {
                    int columns = result.getMetaData().getColumnCount();
                    while (result.next()) {
                        count++;
                        keys += result.getLong(1);
                        for (int column = 2; column <= columns; column++) {
                            result.getObject(column);
                        }
                    }
                }
            }
            return new Outcome(Duration.ofNanos(System.nanoTime() - start), new Rows(count, keys));
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private Rows totals(String keys) {
        try (Connection connection = connect();
                PreparedStatement query = connection.prepareStatement("SELECT COUNT(*), SUM(k) FROM (" + keys + ") t");
                ResultSet result = query.executeQuery()) {
            result.next();
            return new Rows(result.getLong(1), result.getLong(2));
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private Connection connect() throws SQLException {
        Database source = facts.database();
        return new Database(source.url() + Facts.STREAMING, source.user(), source.password()).connect();
    }

    private static SandboxException failure(SQLException cause) {
        return new SandboxException("Cannot read TPC-H from MySQL: " + cause.getMessage(), cause);
    }
}
