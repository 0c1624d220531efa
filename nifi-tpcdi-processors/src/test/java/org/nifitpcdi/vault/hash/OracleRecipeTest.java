package org.nifitpcdi.vault.hash;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nifitpcdi.vault.hash.Scheme.Setting;

/** The expected values are worked out from Oracle's rules, and come from no Oracle server. */
class OracleRecipeTest {
    private final Hashes hashes = Hashes.of(Recipe.ORACLE);

    @ParameterizedTest
    @CsvSource({
        "0.00, 80, 0",
        "1, c102, 1",
        "100, c202, 100",
        "10.50, c10b33, 10.5",
        "10001, c3020102, 10001",
        "0.5, c033, .5",
        "0.05, c006, .05",
        "0.005, bf33, .005",
        "123456.789, c30d23394f5b, 123456.789",
        "-1, 3e6466, -1",
        "-0.50, 3f3366, -.5",
        "-123456.789, 3c59432d170b66, -123456.789"
    })
    void hashesALoneNumberAsStoredAndAConcatenatedOneAsText(BigDecimal number, String stored, String text) {
        assertThat(hashes.key(number)).isEqualTo(hashes.digest(HexFormat.of().parseHex(stored)));
        assertThat(hashes.key(number, "x")).isEqualTo(hashes.digest(text + "|x"));
        assertThat(hashes.hash("key", "id::text", number)).isEqualTo(hashes.digest(text));
    }

    @Test
    void leavesTheEndMarkOffANegativeNumberOfFullLength() {
        assertThat(hashes.key(new BigDecimal("-" + "11".repeat(20))))
                .isEqualTo(hashes.digest(HexFormat.of().parseHex("2b" + "5a".repeat(20))));
    }

    @Test
    void hashesALoneRawAsBytesAndAConcatenatedOneAsUpperCaseHex() {
        byte[] raw = {10, -1};

        assertThat(hashes.key((Object) raw)).isEqualTo(hashes.digest(raw));
        assertThat(hashes.key(raw, "x")).isEqualTo(hashes.digest("0AFF|x"));
    }

    @Test
    void keepsThePaddingOfChar() {
        assertThat(hashes.hash("key", "id::char", "a  ")).isEqualTo(hashes.digest("a  "));
    }

    @Test
    void followsTheDatabasesCharacterSetAndTheVaultsDelimiter() {
        Hashes western = hashes.with(Setting.CHARACTER_SET, "windows-1252").with(Setting.DELIMITER, "~");

        assertThat(western.key("é", "€")).isEqualTo(hashes.digest(HexFormat.of().parseHex("e97e80")));
        assertThat(western.hash("link", "a, b", "x", "y")).isEqualTo(hashes.digest("xy"));
        assertThat(western.key("東")).contains("windows-1252 cannot hold");
    }

    @Test
    void refusesValuesWhoseFormItCannotKnow() {
        assertThat(hashes.key(LocalDate.of(2025, 3, 1))).contains("has no fixed text in Oracle");
        assertThat(hashes.key("x", true)).contains("has no fixed text in Oracle");
        assertThat(hashes.key("x", 1e40)).contains("too long");
        assertThat(hashes.key(1e126)).contains("does not fit");
    }
}
