package org.nifitpcdi.bench.dimension;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.nifitpcdi.bench.Bench;
import org.nifitpcdi.bench.database.MySql;
import org.nifitpcdi.bench.database.Postgresql;
import org.nifitpcdi.bench.database.Server;
import org.nifitpcdi.sandbox.database.Database;
import org.nifitpcdi.sandbox.database.EmbeddedDatabase;
import org.nifitpcdi.servers.EmbeddedMySql;

class CustomerTableIT {
    private static final int KEYS = 500;

    @Test
    void onPostgresqlTheSqlGivesTheModelsRowsAndDamageShows(@TempDir Path directory) throws IOException {
        try (EmbeddedDatabase server =
                EmbeddedDatabase.start(directory.resolve("server"), "secret", directory.resolve("log"))) {
            check(new Postgresql(server.database()), directory);
        }
    }

    @Test
    void onMysqlTheSqlGivesTheModelsRowsAndDamageShows(@TempDir Path directory) throws IOException {
        try (EmbeddedMySql server = EmbeddedMySql.start(
                directory.resolve("server"), "secret", directory.resolve("log"), MySql.SERVER_OPTION)) {
            check(new MySql(new Database(server.url(), EmbeddedMySql.USER, "secret")), directory);
        }
    }

    private static void check(Server server, Path directory) throws IOException {
        Bench bench = new Bench(null, server, directory, 1, 1, 1, null);
        Customers customers = new Customers(1, KeyType.TEXT);
        History model = new History();
        customers.shuffled(KEYS).forEach(key -> model.add(List.of(customers.partial(key, 1), customers.first(key))));
        assertThat(model.rows().count()).as("A few changes alter nothing").isStrictlyBetween(2L * KEYS - 50, 2L * KEYS);
        for (String damage : List.of(
                "UPDATE dim_customer SET name = upper(name) WHERE customer_sk = 1",
                "UPDATE dim_customer SET valid_to = valid_from WHERE customer_sk = 1",
                "UPDATE dim_customer SET is_current = NOT is_current WHERE customer_sk = 1",
                "DELETE FROM dim_customer WHERE customer_sk = 1")) {
            try (CustomerTable table = new CustomerTable(bench, "bench_test", KeyType.TEXT)) {
                table.loadWithSql(CustomerTable.write(
                        bench.folder("input"), customers.shuffled(KEYS).mapToObj(customers::first)));
                table.loadWithSql(CustomerTable.write(
                        bench.folder("input"), customers.shuffled(KEYS).mapToObj(key -> customers.partial(key, 1))));
                assertThat(table.rows()).isEqualTo(model.rows());

                table.schema().execute(damage);

                assertThatThrownBy(() -> table.rows().requireSame(model.rows(), "They"))
                        .as(damage)
                        .hasMessageContaining("not the same rows");
            }
        }
    }
}
