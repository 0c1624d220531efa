package org.nifitpcdi.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nifitpcdi.record.Json;
import org.nifitpcdi.testing.TestSchema;
import org.nifitpcdi.testing.Vendor;

/** Each value goes in by insert and by update, comes back by select, and serves as a key. */
class TypeRoundTripTest {
    private static final String BOTH = """
            smallint        | -32768;32767
            integer         | -2147483648;2147483647
            bigint          | -9223372036854775808;9223372036854775807;9223372036854775806
            decimal(22,4)   | -0.01;123456789012345678.9012;123456789012345678.9013;0
            decimal(65,30)  | -1e-30;99999999999999999999999999999999999.999999999999999999999999999999
            {float}         | 3.4028235e38;-1e-45;0.1;16777215;1.2345678
            double precision| 1.7976931348623157e308;-2.2250738585072014e-308;5e-324;0.30000000000000004;-1.2345678901234567e-5
            boolean         | true;false
            varchar(4)      | a;A;á;a ;;🐀🐀🐀🐀;\\';"?";ß;ss
            char(3)         | a ;A;abc;
            date            | 0001-01-01;1582-10-10;9999-12-31
            {time}          | 00:00;12:30;23:59:59.999999
            {timestamp}     | 0001-01-01 00:00:00;2025-03-09 02:30:00;2025-11-02 01:30:00.5;9999-12-31 23:59:59.999999
            {instant}       | 1970-01-01T00:00:01Z;2025-03-09T02:30:00Z;2025-11-02T05:30:00Z;2025-11-02T06:30:00Z;2038-01-19T03:14:07.999999Z
            {uuid}          | ffffffff-0000-4000-8000-00000000000a
            {bytes}         | ;00;00ff5c27;0000
            {json}          | {"b": [1.50, null, "é\\\\🐀\\n"], "aa": {}};null;"text";18446744073709551615;-9223372036854775808;[1e3,0.1,1e-22,985.690694632869]
            """;

    private static final String POSTGRESQL = """
            json            | {"b": 1e40, "a": 0.12345678901234567890123}
            jsonb           | {"b": 1e40, "a": 0.12345678901234567890123}
            "Mood"          | it's;sad
            real            | NaN;-Infinity
            """;

    private static final String MYSQL = """
            tinyint            | -128;127
            tinyint unsigned   | 0;255
            smallint unsigned  | 65535
            mediumint          | -8388608;8388607
            int unsigned       | 4294967295
            int(5) zerofill    | 7
            bigint unsigned    | 7;18446744073709551615;18446744073709551614
            bit(1)             | true;false
            year               | 1901;2155
            float              | -0.0
            enum('2','1','it''s','a\\b') | 1;2;it's;a\\b
            varchar(3) CHARACTER SET latin1  | é\\;€;e;E
            varchar(3) CHARACTER SET utf16   | 🐀;a;A
            varchar(3) COLLATE utf8mb4_bin   | a;a ;A
            tinytext           | a;A;🐀
            binary(3)          | 01;010203;
            varbinary(2)       | 00;0000;20
            """;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "&useServerPrepStmts=true&cachePrepStmts=true&useAffectedRows=true&connectionTimeZone=Asia/Tokyo",
                "&useCursorFetch=true&tinyInt1isBit=false&yearIsDateType=false&zeroDateTimeBehavior=CONVERT_TO_NULL",
                "&rewriteBatchedStatements=true&sessionVariables=sql_mode='ANSI,NO_BACKSLASH_ESCAPES,PAD_CHAR_TO_FULL_LENGTH'"
                        + "&characterSetResults=latin1&sendFractionalSeconds=false"
            })
    void valuesSurviveMySql(String options) throws Exception {
        roundTrips(new TestSchema(Vendor.MYSQL), options, BOTH + MYSQL);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "&prepareThreshold=-1"})
    void valuesSurvivePostgres(String options) throws Exception {
        roundTrips(
                new TestSchema(Vendor.POSTGRESQL, "CREATE TYPE \"Mood\" AS ENUM ('sad', 'it''s')"),
                options,
                BOTH + POSTGRESQL);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            MYSQL      | date        | '0000-00-00'
            MYSQL      | date        | '2024-00-15'
            MYSQL      | datetime    | '0000-00-00 00:00:00'
            MYSQL      | timestamp   | '0000-00-00 00:00:00'
            MYSQL      | time        | '24:00:00'
            MYSQL      | time        | '-00:30:00'
            MYSQL      | tinyint(1)  | 2
            POSTGRESQL | numeric     | 'NaN'
            POSTGRESQL | numeric     | 'Infinity'
            POSTGRESQL | time        | '24:00:00'
            POSTGRESQL | json        | '{"a":1,"a":2}'
            """)
    void storedValueThatJavaCannotHoldIsAnError(Vendor vendor, String type, String value) throws Exception {
        TestSchema schema = new TestSchema(
                vendor, "CREATE TABLE t (id int, v " + type + ")", "INSERT INTO t VALUES (1, " + value + ")");
        for (String options : vendor.pick(
                List.of("", "&prepareThreshold=-1"),
                List.of(
                        "&zeroDateTimeBehavior=ROUND",
                        "&zeroDateTimeBehavior=CONVERT_TO_NULL&useServerPrepStmts=true"))) {
            try (Dialect database = Dialects.open(schema.url() + options)) {
                Table table = database.describe(null, "t");

                assertThatThrownBy(() -> Dialects.select(database, table, "id", "v", 1L))
                        .isInstanceOfSatisfying(
                                SQLException.class,
                                e -> assertThat(SqlFailures.isTransient(e)).isFalse());
            }
        }
    }

    @Test
    void equalDocumentsAreTheSameValue() throws Exception {
        Object nested = Map.of("b", new Object[] {1.5, 1_000L, null}, "a", Map.of("x", true));

        assertThat(Json.toDocument(" { \"b\" : [1.50, 1e3, null], \"\\u0061\": {\"x\": true}}"))
                .isEqualTo(Json.toDocument(nested))
                .isEqualTo("{\"a\":{\"x\":true},\"b\":[1.5,1000,null]}");
    }

    private static void roundTrips(TestSchema schema, String options, String cases) throws Exception {
        List<String[]> lines =
                cases.lines().map(line -> line.split(" *\\| ", 2)).toList();
        schema.execute("CREATE TABLE t (id int PRIMARY KEY"
                + JdbcDialect.list(lines.size(), "", i -> ", v" + i + " " + lines.get(i)[0]) + ")");
        try (Dialect database = Dialects.open(schema.url() + options)) {
            Table table = database.describe(null, "t");
            for (int i = 0; i < lines.size(); i++) {
                Column column = table.column("v" + i);
                List<Object> values = new ArrayList<>();
                for (String text : lines.get(i)[1].split(";", -1)) {
                    Object given =
                            column.type().kind() == Kind.BINARY ? HexFormat.of().parseHex(text) : text;
                    values.add(column.type().converter(ZoneOffset.UTC).convert(given));
                }
                values.add(null);
                roundTrip(database, table, column, values);
                database.rollback();
                database.begin();
                roundTripMany(database, table, column, values);
                database.rollback();
                database.begin();
            }
        }
    }

    /** Enough rows for MySQL's statement that is prepared on the server to run twice, the first time with only nulls. */
    private static void roundTripMany(Dialect database, Table table, Column column, List<Object> values)
            throws SQLException {
        int nulls = 1_000;
        BulkInsert insert = database.insert(table, List.of(table.primaryKey().getFirst(), column));
        for (int i = 0; i < 2 * nulls; i++) {
            insert.add(new Object[] {(long) i, i < nulls || i >= nulls + values.size() ? null : values.get(i - nulls)});
        }
        for (int i = 0; i < values.size(); i++) {
            Object value = values.get(i);
            assertThat(Dialects.select(database, table, "id", column.name(), (long) nulls + i))
                    .as("%s among many in %s", value, column)
                    .singleElement()
                    .matches(stored -> Values.same(stored, value));
        }
    }

    private static void roundTrip(Dialect database, Table table, Column column, List<Object> values)
            throws SQLException {
        List<Column> id = table.primaryKey();
        BulkInsert insert = database.insert(table, List.of(id.getFirst(), column));
        List<Object[]> updates = new ArrayList<>();
        long count = values.size();
        for (int i = 0; i < count; i++) {
            insert.add(new Object[] {(long) i, values.get(i)});
            insert.add(new Object[] {i + count, values.getFirst()});
            updates.add(new Object[] {i + count, values.get(i)});
        }
        assertThat(database.update(table, id, List.of(column), List.of(), updates))
                .isEqualTo(count);
        LongStream.range(0, count).forEach(i -> updates.add(new Object[] {i, Dialect.KEEP}));
        assertThat(database.update(table, id, List.of(column), List.of(), updates))
                .isEqualTo(2 * count);
        for (int i = 0; i < count; i++) {
            Object value = values.get(i);
            assertThat(Dialects.select(database, table, "id", column.name(), (long) i, i + count))
                    .as("%s in %s", value, column)
                    .hasSize(2)
                    .allMatch(stored -> Values.same(stored, value));
            if (value != null && column.type().kind() != Kind.JSON) {
                assertThat(Dialects.select(database, table, column.name(), "id", value))
                        .as("key %s in %s", value, column)
                        .containsExactlyInAnyOrder((long) i, i + count);
            }
        }
    }
}
