package org.nifitpcdi.vault.hash;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.nifitpcdi.record.Texts;

class CanonicalRecipeTest {
    private static final String[] AWKWARD = {"|", "\\", "=", "a", "A", "b=", " ", "^^"};

    private final Hashes hashes = Hashes.of(Recipe.CANONICAL);

    /** Each is what sha256sum, md5sum or sha1sum gives for the text that the help page shows. They never change. */
    @Test
    void givesThePinnedHashes() {
        assertThat(hashes.key(" ab1")).isEqualTo("2d2c4420621787b5e69542510dc6207d86e91e39479d1d34e07d49ee6c2850d7");
        assertThat(hashes.key("x||", "y"))
                .isEqualTo("b0888ed27679bfe36b5c9dd7dc09c1583af308a6aed257e813d7d3185b8d86cf");
        assertThat(hashes.key(null, "y")).isEqualTo("f3381b980119d0e0f86dab69be560750d4e80099b76a72bf037a56a309836123");
        assertThat(hashes.key("Zoë Straße", "a\\b"))
                .isEqualTo("5c11aef47bbc977d47bba82ae1b4e61ba1c0cbebd920cdecb2b524ea1fa0e8fc");
        assertThat(hashes.hashdiff("Name, fax", " McDonald", null))
                .isEqualTo("7cfb6f509304d955471016096d60e8c001df3d866f243f6987baaa383a54c2f6");
        assertThat(hashes.hashdiff("b, a", "x|y=z", ""))
                .isEqualTo("ca81b6ba6c880bd8e912589e4eabfd815c2ff037c6b1aa0f9919c8aa6f15fe50");
        assertThat(hashes.hashdiff("a, b", null, null))
                .isEqualTo("e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855");
        assertThat(hashes.hashdiff(
                        "price, day, at, time, active, photo",
                        new BigDecimal("12.50"),
                        LocalDate.of(2025, 3, 1),
                        LocalDateTime.parse("2025-03-01T14:30:00.120"),
                        LocalTime.of(8, 0),
                        true,
                        new byte[] {0, -1}))
                .isEqualTo("b208f8a767301eb1d5af705474079f46c36748eac654cbd8727f34e82f8d8322");
        assertThat(Hashes.of(Recipe.CANONICAL, Algorithm.MD5).key("ab1")).isEqualTo("1109867462b2f0f0470df8386036243c");
        assertThat(Hashes.of(Recipe.CANONICAL, Algorithm.SHA_1).key("ab1"))
                .isEqualTo("b8d1a1e33006c94d19dd6a0c2d5d0cf031c019c9");
    }

    @Test
    void ignoresCaseAndBlanksInAKeyButNotInAPayload() {
        assertThat(hashes.key(" ab1")).isEqualTo(hashes.key("AB1")).isEqualTo(hashes.key("\u00A0\tAb1\r\n\u3000"));
        assertThat(Stream.of("mcdonald", "McDonald", " McDonald").map(name -> hashes.hashdiff("name", name)))
                .doesNotHaveDuplicates();
    }

    @Test
    void keepsApartKeysWhoseValuesHoldDelimitersOrPlaceholders() {
        List<Object[]> keys = List.of(
                new Object[] {"x||", "y"}, new Object[] {"x", "||y"}, new Object[] {"^^", "y"}, new Object[] {null, "y"
                });

        assertThat(keys.stream().map(hashes::key).distinct()).hasSize(4);
        assertThat(keys.stream().map(Hashes.of(Recipe.AUTOMATE_DV)::key).distinct())
                .hasSize(2);
    }

    @Test
    void keepsAHashdiffWhenANullColumnIsAdded() {
        assertThat(hashes.hashdiff("name, fax", "Bo", null)).isEqualTo(hashes.hashdiff("name", "Bo"));
        assertThat(hashes.hashdiff("name, fax", "Cy", 12)).isNotEqualTo(hashes.hashdiff("name", "Cy"));
        assertThat(hashes.hashdiff("name, fax", "Bo", "")).isNotEqualTo(hashes.hashdiff("name", "Bo"));
    }

    @Test
    void takesColumnNamesIntoAHashdiffButNotTheirOrderOrCase() {
        assertThat(hashes.hashdiff("id, År, a_, a1, ab", 1, 2, 3, 4, 5))
                .isEqualTo(hashes.hashdiff("AB, A1, a_=other, år, ID", 5, 4, 3, 2, 1))
                .isEqualTo(hashes.digest("a1=4|a_=3|ab=5|id=1|år=2"));
        assertThat(hashes.hashdiff("phone", 12)).isNotEqualTo(hashes.hashdiff("fax", 12));
    }

    @Test
    void givesNoHashForAKeyWithoutAValueOrALinkThatLacksOne() {
        assertThat(hashes.key((Object) null)).isNull();
        assertThat(hashes.key(" \t", null, "")).isNull();
        assertThat(hashes.key("|")).isNotNull();
        assertThat(hashes.hash("link", "a, b", "00ff", null)).isNull();
        assertThat(hashes.hash("link", "a, b", " ", "00ff")).isNull();
    }

    /** The checksum is of the mappings of Java 21, which has Unicode 15.0. */
    @Test
    void mapsCaseAsUnicode15DoesOnAnyJdk() {
        StringBuilder mappings = new StringBuilder();
        for (int point = 0; point <= Character.MAX_CODE_POINT; point++) {
            if (Character.toUpperCase(point) != point || Character.toLowerCase(point) != point) {
                int upper = Casing.LIBC.upper(Character.toString(point)).codePointAt(0);
                int lower = Casing.lower(Character.toString(point)).codePointAt(0);
                mappings.append(upper == point && lower == point ? "" : point + " " + upper + " " + lower + "\n");
            }
        }

        assertThat(hashes.digest(mappings.toString()))
                .isEqualTo("3fec45bddbf6060384a2145916712cc8b784fdca90d245256e6df9c37183a348");
        // Unicode 16 gave the last letter a capital.
        assertThat(hashes.key("iıɤ")).isEqualTo(hashes.digest("IIɤ"));
    }

    @Test
    void hashesEqualValuesAlikeWhateverTheirClass() {
        assertSameText("100", 100, 100L, (short) 100, (byte) 100, 100f, 1e2, new BigDecimal("1E+2"));
        assertSameText("100", BigInteger.valueOf(100), new BigDecimal("100.000"));
        assertSameText("0.1", 0.1f, 0.1, new BigDecimal("0.10"));
        assertSameText("0", -0.0, new BigDecimal("0.00"));
        assertSameText("-Infinity", Float.NEGATIVE_INFINITY, Double.NEGATIVE_INFINITY);
        assertSameText("2025-03-01", LocalDate.of(2025, 3, 1), java.sql.Date.valueOf("2025-03-01"));
        assertSameText("08:00:05", LocalTime.of(8, 0, 5), Time.valueOf("08:00:05"));
        assertSameText("00ff", new byte[] {0, -1}, Texts.boxed(new byte[] {0, -1}));
        assertSameText(
                "2025-03-01 00:00:00.000001",
                Timestamp.valueOf("2025-03-01 00:00:00.000001"),
                LocalDateTime.parse("2025-03-01T00:00:00.000001"),
                Instant.parse("2025-03-01T00:00:00.000001Z"),
                OffsetDateTime.parse("2025-03-01T05:30:00.000001+05:30"));
    }

    @Test
    void readsTextAsAnotherTypeOnlyWhenTold() {
        assertThat(hashes.hashdiff("v", "1.10")).isNotEqualTo(hashes.hashdiff("v", "1.1"));
        assertThat(hashes.hashdiff(
                        "a::numeric, b::boolean, c::timestamp, d::date, e::time, f::bytes, g::char, h::date, i::real",
                        "01.10",
                        "Y",
                        "2025-03-01T10:00",
                        "2025-03-01 00:00:00",
                        "08:00",
                        "\\x00FF",
                        " x  ",
                        "",
                        "1e2"))
                .isEqualTo(
                        hashes.digest("a=1.1|b=true|c=2025-03-01 10:00:00|d=2025-03-01|e=08:00:00|f=00ff|g= x|i=100"));
    }

    @Test
    void hashesAnInstantAsInUtcWhateverTheZone() {
        Hashes inOslo = new Hashes(hashes.scheme(), ZoneId.of("Europe/Oslo"));
        Timestamp timestamp = Timestamp.from(Instant.parse("2025-03-01T09:00:00Z"));

        assertThat(Stream.of(timestamp, "2025-03-01 10:00:00", "2025-03-01T04:00:00-05:00")
                        .map(value -> inOslo.hashdiff("v::timestamptz", value)))
                .containsOnly(hashes.digest("v=2025-03-01 09:00:00"));
    }

    @Test
    void refusesWhatHasNoExactText() {
        assertThat(hashes.hashdiff("v", "a\uD800")).contains("field [v]", "UTF-8 cannot hold");
        assertThat(hashes.hashdiff("v", (Object) new Object[] {"a", "b"})).contains("is not a single value");
        assertThat(hashes.hashdiff("v", LocalDate.of(10_000, 1, 1))).contains("outside the years");
        assertThat(hashes.hashdiff("v::numeric(8,2)", "1.005")).contains("more than 2 decimals");
    }

    @Property(seed = "5", tries = 3)
    void givesKeysOneHashExactlyWhenTheirNormalisedPartsAreEqual(@ForAll Random random) {
        Map<Object, Object> pairs = new HashMap<>();
        for (int i = 0; i < 2_000; i++) {
            Object[] parts = IntStream.rangeClosed(0, random.nextInt(3))
                    .mapToObj(part -> Hashes.randomText(random, 4, AWKWARD))
                    .toArray();
            List<String> normalised = Arrays.stream(parts)
                    .map(part -> part == null ? "" : part.toString().strip().toUpperCase(Locale.ROOT))
                    .toList();
            if (!normalised.stream().allMatch(String::isEmpty)) {
                assertOneToOne(pairs, normalised, hashes.key(parts));
            }
        }
    }

    @Property(seed = "5", tries = 3)
    void givesPayloadsOneHashExactlyWhenTheirNamedValuesAreEqual(@ForAll Random random) {
        Map<Object, Object> pairs = new HashMap<>();
        for (int i = 0; i < 2_000; i++) {
            List<String> names = new ArrayList<>(List.of("a", "b", "a|b", "a\\"));
            Collections.shuffle(names, random);
            List<String> listed = names.subList(0, 1 + random.nextInt(3));
            Map<String, String> payload = new TreeMap<>();
            listed.forEach(name -> payload.compute(name, (key, none) -> Hashes.randomText(random, 4, AWKWARD)));
            Object[] values = listed.stream().map(payload::get).toArray();
            assertOneToOne(pairs, payload, hashes.hashdiff(String.join(",", listed), values));
        }
    }

    private static void assertOneToOne(Map<Object, Object> pairs, Object input, String hash) {
        assertThat(pairs.computeIfAbsent(input, first -> hash)).isEqualTo(hash);
        assertThat(pairs.computeIfAbsent(hash, first -> input)).isEqualTo(input);
    }

    private void assertSameText(String text, Object... values) {
        assertThat(Arrays.stream(values).map(value -> hashes.hashdiff("v", value)))
                .containsOnly(hashes.digest("v=" + text));
    }
}
