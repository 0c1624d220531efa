package org.nifitpcdi.testing;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TestSchemaTest {
    @ParameterizedTest
    @EnumSource
    void spellsRowsAlikeOnBothServers(Vendor vendor) {
        TestSchema schema = new TestSchema(
                vendor,
                "CREATE TABLE t (id {identity} PRIMARY KEY, \"key\" {key text}, flag boolean, a {timestamp}, b {instant}, c {time}, d {bytes})",
                "INSERT INTO t (\"key\", flag, a, b, c, d) VALUES ('a\\b', true, '2025-03-09 02:30:00.50', '2025-03-09 02:30:00', '10:00:00', 'A')",
                "INSERT INTO t (flag) VALUES (false)");

        assertThat(schema.rows("SELECT * FROM t ORDER BY id"))
                .containsExactly(
                        "1|a\\b|true|2025-03-09 02:30:00.5|2025-03-09 02:30:00|10:00:00|\\x41",
                        "2|null|false|null|null|null|null");
        assertThat(new TestSchema(vendor).rows("SELECT 1")).containsExactly("1");
    }
}
