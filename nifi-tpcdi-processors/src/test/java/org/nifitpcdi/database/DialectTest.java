package org.nifitpcdi.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.nifitpcdi.testing.TestSchema;
import org.nifitpcdi.testing.Vendor;

/** What every dialect promises. */
@ParameterizedClass
@EnumSource(Vendor.class)
class DialectTest {
    private final Vendor vendor;
    private final TestSchema schema;
    private final Dialect database;
    private final Table table;

    DialectTest(Vendor vendor) throws SQLException {
        this.vendor = vendor;
        schema = new TestSchema(
                vendor,
                vendor.pick(
                        "CREATE COLLATION loose (provider = icu, locale = 'und-u-ks-level1', deterministic = false)",
                        "DO 0"),
                "CREATE TABLE t (id int PRIMARY KEY, k varchar(20) COLLATE " + vendor.pick("loose", "latin1_swedish_ci")
                        + ", n int DEFAULT 7, body text)",
                "CREATE INDEX by_k ON t (k)",
                "INSERT INTO t (id, k, n) VALUES (1, 'a', 1), (2, 'A', 2), (3, 'á', NULL), (4, 'a ', 4), (5, 'a', 5)");
        database = Dialects.open(schema.url());
        table = database.describe(null, "T");
    }

    @AfterEach
    void close() throws SQLException {
        database.close();
    }

    private List<Column> columns(String... names) {
        return table.columns(List.of(names));
    }

    private static void assertTransient(ThrowingCallable work) {
        SQLException failure = catchThrowableOfType(SQLException.class, work);
        assertThat(SqlFailures.isTransient(failure) && !SqlFailures.isRefusedRow(failure))
                .as("%s", failure)
                .isTrue();
    }

    @Test
    void keysMatchExactlyAndUnchangedRowsCount() throws SQLException {
        assertThat(Dialects.select(database, table, "k", "id", "a", "A")).containsExactlyInAnyOrder(1L, 2L, 5L);
        assertThat(database.update(
                        table, columns("k"), columns("n"), List.of(), List.<Object[]>of(new Object[] {"a", 1L})))
                .isEqualTo(2);
        assertThat(database.update(table, columns("k"), List.of(), columns("n"), Dialects.rows("á")))
                .isEqualTo(1);
        assertThat(database.delete(table, columns("k"), Dialects.rows("A", "b")))
                .isEqualTo(1);
        database.commit();

        assertThat(schema.rows("SELECT id, n FROM t ORDER BY id")).containsExactly("1|1", "3|7", "4|4", "5|1");
    }

    @Test
    void lowerBoundKeepsNulls() throws SQLException {
        List<Object> ids = new ArrayList<>();

        database.select(
                table,
                columns("k"),
                table.column("n"),
                List.of(new Object[] {"a", 5L}, new Object[] {"á", 9L}),
                columns("id"),
                row -> ids.add(row[0]));

        assertThat(ids).containsExactlyInAnyOrder(3L, 5L);
    }

    @Test
    void keysUseTheIndexOfATableThatIsBeingFilled() throws SQLException {
        BulkInsert insert = database.insert(table, columns("id", "k"));
        for (long id = 10; id < 50_010; id++) {
            insert.add(new Object[] {id, "key " + id});
        }
        long before = rowsRead();

        assertThat(Dialects.select(database, table, "k", "id", "key 10", "key 40000"))
                .hasSize(2);
        assertThat(database.update(table, columns("k"), List.of(), columns("n"), Dialects.rows("key 11")))
                .isEqualTo(1);
        assertThat(database.delete(table, columns("k"), Dialects.rows("key 12")))
                .isEqualTo(1);

        assertThat(rowsRead() - before).isLessThan(2_000);
        Object[] many = LongStream.range(10, 50_010).mapToObj(id -> "key " + id).toArray();
        assertThat(Dialects.select(database, table, "k", "id", many))
                .hasSize(49_999)
                .doesNotHaveDuplicates();
    }

    private long rowsRead() throws SQLException {
        String sql = vendor.pick(
                "SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables WHERE relid = 't'::regclass",
                "SELECT sum(variable_value) FROM performance_schema.session_status WHERE variable_name LIKE 'Handler_read%'");
        return (Long) database.query(sql, List.of(Kind.BIGINT)).getFirst()[0];
    }

    @Test
    void hugeStreamCanBeStoppedAndTheTransactionGoesOn() throws SQLException {
        database.delete(table, columns("id"), Dialects.rows(5L));
        List<Object[]> rows = new ArrayList<>();
        String billionRows =
                "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 999) SELECT 1 FROM n a, n b, n c";

        assertThat(database.stream(billionRows, List.of(Kind.BIGINT), row -> rows.add(row) && rows.size() < 3))
                .isFalse();
        database.commit();

        assertThat(rows).hasSize(3);
        assertThat(schema.rows("SELECT count(*) FROM t")).containsExactly("4");
    }

    @Test
    void eachStatementSeesWhatHasBeenCommitted() throws SQLException {
        assertThat(Dialects.select(database, table, "id", "n", 6L)).isEmpty();
        schema.execute("INSERT INTO t (id) VALUES (6)");

        assertThat(Dialects.select(database, table, "id", "n", 6L)).containsExactly(7L);
        assertThat(database.insertIfAbsent(table, 6L, "x", 1L, "")).isFalse();
        assertThat(database.insertIfAbsent(table, 7L, "x", 1L, "")).isTrue();
    }

    @Test
    void lockOutlastsDdlAndEndsWithTheTransaction() throws SQLException {
        try (Dialect other = Dialects.open(schema.url())) {
            database.lockForLoad(table);
            database.lockForLoad(table);
            database.execute(database.ddl()
                    .addColumn(table, NewColumn.of("more", Kind.JSON).with(NewColumn.Rule.NULLABLE)));
            assertTransient(() -> other.lockForLoad(table));
            other.rollback();
            other.begin();

            database.commit();
            other.lockForLoad(table);
            other.rollback();
            database.begin();
            database.lockForLoad(table);
        }
    }

    @Test
    void slowStatementReadOnlySessionAndLostConnectionAreTransient() throws SQLException {
        Dialect.Limits brief = new Dialect.Limits(Duration.ofMillis(200), Duration.ofMinutes(1));
        database.delete(table, columns("id"), Dialects.rows(1L));
        try (Dialect other = Dialect.open(schema.connect(), brief)) {
            for (ThrowingCallable work : List.<ThrowingCallable>of(
                    () -> other.query(
                            "SELECT count(*) FROM " + JdbcDialect.list(20, ", ", i -> "t t" + i)
                                    + " WHERE t0.n + t19.n > 0",
                            List.of()),
                    () -> other.delete(table, columns("id"), Dialects.rows(1L)),
                    () -> {
                        other.execute(vendor.pick("SET", "START") + " TRANSACTION READ ONLY");
                        other.delete(table, columns("id"), Dialects.rows(2L));
                    })) {
                other.begin();
                assertTransient(work);
                other.rollback();
            }
            Object id = other.query(
                            vendor.pick("SELECT pg_backend_pid()", "SELECT connection_id()"), List.of(Kind.BIGINT))
                    .getFirst()[0];
            schema.execute(vendor.pick("SELECT pg_terminate_backend(" + id + ", 10000)", "KILL " + id));
            assertTransient(() -> other.isEmpty(table));
        }
    }

    @Test
    void pooledConnectionGoesBackAsItCame() throws SQLException {
        try (Connection physical = schema.connect()) {
            List<String> before = state(physical);
            Connection pooled = (Connection) Proxy.newProxyInstance(
                    getClass().getClassLoader(), new Class<?>[] {Connection.class}, (proxy, method, arguments) -> {
                        try {
                            return method.getName().equals("close") ? null : method.invoke(physical, arguments);
                        } catch (InvocationTargetException e) {
                            throw e.getCause();
                        }
                    });

            try (Dialect borrower = Dialect.open(pooled, Dialects.LIMITS)) {
                borrower.begin();
                borrower.lockForDdl();
                borrower.lockForLoad(table);
                borrower.insert(table, columns("id")).add(new Object[] {9L});
                assertThatThrownBy(() -> borrower.stream("SELECT nothing", List.of(), row -> true))
                        .isInstanceOf(SQLException.class);
            }

            assertThat(state(physical)).isEqualTo(before);
            database.lockForDdl();
            database.lockForLoad(table);
            assertThat(Dialects.select(database, table, "id", "id", 9L)).isEmpty();
        }
    }

    private List<String> state(Connection connection) throws SQLException {
        List<String> state = new ArrayList<>(List.of("autocommit " + connection.getAutoCommit()));
        ResultSet result = connection
                .createStatement()
                .executeQuery(vendor.pick(
                        "SHOW ALL", "SHOW SESSION VARIABLES WHERE variable_name NOT IN ('timestamp', 'statement_id')"));
        while (result.next()) {
            state.add(result.getString(1) + " " + result.getString(2));
        }
        return state;
    }

    @Test
    void createdTableHoldsEveryKindAndTellsItsKeysApart() throws SQLException {
        List<NewColumn> columns =
                new ArrayList<>(List.of(NewColumn.of("sk", Kind.BIGINT).with(NewColumn.Rule.IDENTITY)));
        List<String> key = List.of("k1", "k2", "k3", "k4");
        key.forEach(name -> columns.add(NewColumn.of(name, Kind.TEXT)));
        Arrays.stream(Kind.values())
                .filter(kind -> kind != Kind.UNSUPPORTED && kind != Kind.TABLE_ID)
                .forEach(kind -> columns.add(NewColumn.of(kind.name(), kind).with(NewColumn.Rule.NULLABLE)));
        List<Index> indexes =
                List.of(new Index(key, Index.Role.UNIQUE), new Index(List.of("BINARY", "UUID"), Index.Role.PLAIN));
        for (String sql : database.ddl().createTable(database.schema(null), "made", columns, indexes)) {
            database.execute(sql);
        }
        Table made = database.describe(schema.name().toUpperCase(Locale.ROOT), "made");
        database.execute(database.ddl().createIndex(made, made.columns(List.of("TEXT", "DATE"))));

        BulkInsert insert = database.insert(made, made.columns(key));
        for (String text : List.of("a", "A", "á", "a ")) {
            insert.add(new Object[] {text, "", "", ""});
        }
        database.commit();

        assertThat(schema.rows("SELECT k1 FROM made ORDER BY sk")).containsExactly("a", "A", "á", "a ");
        assertThat(made.columns())
                .hasSameSizeAs(columns)
                .noneMatch(column -> column.type().kind() == Kind.UNSUPPORTED);
        assertThat(made.column("sk").fill()).isEqualTo(Column.Fill.IDENTITY);
        assertThat(made.isUnique(made.columns(key))).isTrue();
        assertThat(database.describe(null, "made").isIndexed(made.columns(List.of("TEXT"))))
                .isTrue();
    }
}
