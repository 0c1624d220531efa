package org.nifitpcdi.vault.hash;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.testing.TestSchema;
import org.nifitpcdi.vault.hash.Scheme.Setting;

/** The recipes of the dbt packages on seeded values, with PostgreSQL's own functions as the judge. */
class PostgresRecipesTest {
    private static final int VALUES = 1_500;
    private static final String[] AWKWARD = {
        " ", "\t", "\n", "\u000B", "\r", "\\", "\"", "|", "||", "^", "^^", "~", "nil", "é", "ß", "ﬁ", "i", "𐐨"
    };
    private static final Map<String, String> COLLATIONS = Map.of("c", "C", "libc", "pg_c_utf8", "icu", "und-x-icu");

    private static Connection database;

    private final Random random = new Random(5);

    @BeforeAll
    static void connect() throws SQLException {
        database = new TestSchema().connect();
    }

    @AfterAll
    static void disconnect() throws SQLException {
        database.close();
    }

    @Test
    void castsFloatsToTextAlike() throws Exception {
        List<Double> doubles = some(() -> Double.longBitsToDouble(random.nextLong()));
        doubles.addAll(some(() -> Double.valueOf(random.nextInt(-999, 999) + "e" + random.nextInt(-9, 26))));
        IntStream.rangeClosed(-1074, 1023).forEach(power -> doubles.add(Math.scalb(1.0, power)));
        doubles.addAll(List.of(1e23, -0.0, 0.0, Double.MAX_VALUE, Double.NaN, Double.NEGATIVE_INFINITY));
        List<Float> floats = some(() -> Float.intBitsToFloat(random.nextInt()));
        doubles.forEach(value -> floats.add(value.floatValue()));
        floats.add(Float.MAX_VALUE);

        assertCastsAlike("float8", doubles, Object::toString, ZoneOffset.UTC);
        assertCastsAlike("float4", floats, Object::toString, ZoneOffset.UTC);
    }

    @Test
    void castsOtherTypesToTextAlike() throws Exception {
        Supplier<BigDecimal> decimal =
                () -> new BigDecimal(BigInteger.valueOf(random.nextInt(-999, 999) * 10L), random.nextInt(-5, 12));
        Supplier<LocalDateTime> dateTime = () -> LocalDate.of(random.nextInt(1, 10_000), 1, 1)
                .plusDays(random.nextInt(365))
                .atTime(time());

        assertCastsAlike("numeric", some(decimal), Object::toString, ZoneOffset.UTC);
        assertCastsAlike("bool", List.of(true, false), Object::toString, ZoneOffset.UTC);
        assertCastsAlike("time", some(this::time), Object::toString, ZoneOffset.UTC);
        assertCastsAlike("date", some(() -> dateTime.get().toLocalDate()), Object::toString, ZoneOffset.UTC);
        assertCastsAlike("timestamp", some(dateTime), Object::toString, ZoneOffset.UTC);
        assertCastsAlike(
                "bytea",
                List.of(new byte[0], new byte[] {0, -1, 92}),
                bytes -> "\\x" + HexFormat.of().formatHex(bytes),
                ZoneOffset.UTC);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTC", "America/St_Johns", "Europe/Paris"})
    void castsInstantsInTheConnectionsZone(String zone) throws Exception {
        database.createStatement().execute("SET TIME ZONE '" + zone + "'");
        List<Instant> instants = some(() -> LocalDate.ofEpochDay(random.nextInt(-30_000, 30_000))
                .atTime(time())
                .toInstant(ZoneOffset.UTC));

        assertCastsAlike("timestamptz", instants, Object::toString, ZoneId.of(zone));
    }

    @Test
    void padsADecimalAndDropsThePaddingOfChar() {
        Hashes hashes = Hashes.of(Recipe.DATAVAULT4DBT_1);

        assertThat(hashes.hashdiff("a::numeric(8, 2), b::char, c::numeric, d::double", 12.5, " x  ", "1.0", "1.0"))
                .isEqualTo(hashes.digest("\"12.50\"||\" X\"||\"1.0\"||\"1\""));
        assertThat(hashes.hashdiff("a", LocalTime.ofNanoOfDay(1))).contains("finer than the microseconds");
    }

    /** The ICU of older servers lacks the letters that Unicode added lately, which lie beyond these blocks. */
    @ParameterizedTest
    @CsvSource({"c, C, 1FFFF", "libc, LIBC, 1FFFF", "icu, ICU, 17F"})
    void upperCasesEveryCharacterAlike(String locale, Casing casing, String last) throws SQLException {
        String all = IntStream.rangeClosed(1, Integer.parseInt(last, 16))
                .filter(point -> Character.getType(point) != Character.SURROGATE)
                .mapToObj(Character::toString)
                .collect(joining());

        String upper = select("upper(a)", locale, List.of(all)).getFirst();

        assertThat(casing.upper(all).codePoints().toArray())
                .isEqualTo(upper.codePoints().toArray());
    }

    @ParameterizedTest
    @CsvSource({"libc, ||, ^^, both", "icu, ~, nil, both", "c, '', ^, both", "libc, ||, ^^, none"})
    void followsAutomateDv(String locale, String delimiter, String placeholder, String upperCase) throws SQLException {
        Hashes hashes = hashes(Recipe.AUTOMATE_DV, locale, delimiter, placeholder, upperCase);
        String part = "nullif(" + (upperCase.equals("both") ? "upper" : "") + "(trim(@)), '')";
        String joined = Stream.of("a", "b")
                .map(column -> "coalesce(" + part.replace("@", column) + ", '" + placeholder + "')")
                .collect(joining(" || '" + delimiter + "' || "));

        assertHashesAlike("md5(" + part.replace("@", "a") + ")", locale, row -> hashes.key(row[0]));
        assertHashesAlike(
                "md5(nullif(" + joined + ", '" + placeholder + delimiter + placeholder + "'))", locale, hashes::key);
        assertHashesAlike("md5(" + joined + ")", locale, row -> hashes.hashdiff("B, a", row[1], row[0]));
    }

    @Test
    void readsBackslashesAsByteaDoesUnderAutomateDvsSha256() throws SQLException {
        Hashes hashes = Hashes.of(Recipe.AUTOMATE_DV, Algorithm.SHA_256).with(Setting.UPPER_CASE, "none");
        List<String> texts = some(() -> Hashes.randomText(random, 4, "\\", "\\\\", "\\x", "101", "47", "\t", "é", "F"));
        int refused = 0;
        for (String text : texts.stream().distinct().toList()) {
            String ours = hashes.key(text);
            String sql = "encode(sha256(nullif(a, '')::bytea), 'hex')";
            List<String> one = Collections.singletonList(text);
            if (ours == null || ours.matches("\\p{XDigit}+")) {
                assertThat(select(sql, "c", one)).as(text).containsExactly(ours);
            } else {
                assertThat(catchThrowableOfType(SQLException.class, () -> select(sql, "c", one))
                                .getSQLState())
                        .as(text)
                        .startsWith("22");
                refused++;
            }
        }
        assertThat(refused).isBetween(50, 300);
    }

    @ParameterizedTest
    @CsvSource({
        "DATAVAULT4DBT_2, key, libc, ||, ^^, keys, '', true, true",
        "DATAVAULT4DBT_2, key, icu, ~, nil, both, '', true, true",
        "DATAVAULT4DBT_2, hashdiff, libc, ||, ^^, keys, '', false, true",
        "DATAVAULT4DBT_2, hashdiff, c, |, ~, both, ;use_trim=false;use_rtrim=true, true, false",
        "DATAVAULT4DBT_1, key, libc, ||, ^^, hashdiffs, '', false, true",
        "DATAVAULT4DBT_1, hashdiff, libc, ||, ^^, hashdiffs, '', true, false",
        "DATAVAULT4DBT_1, hashdiff, libc, ~, nil, none, ;use_trim=true, false, true"
    })
    void followsDatavault4dbt(
            Recipe recipe,
            String kind,
            String locale,
            String delimiter,
            String placeholder,
            String upperCase,
            String options,
            boolean upper,
            boolean trim)
            throws SQLException {
        String value = "regexp_replace(" + (trim ? "trim(@)" : "@") + ", '\\\\', '\\\\\\\\')";
        if (recipe == Recipe.DATAVAULT4DBT_2) {
            value = "regexp_replace(" + value + ", '\"', 'dv4dbt-quote-replacement')";
            value = "replace(" + value + ", '" + placeholder + "', 'dv4dbt-null-replacement')";
            value = "replace(" + value + ", '" + delimiter + "', 'dv4dbt-concat-replacement')";
        } else {
            value = "replace(regexp_replace(" + value + ", '\"', '\\\"'), '" + placeholder + "', '--')";
        }
        String part = recipe == Recipe.DATAVAULT4DBT_1 && kind.equals("hashdiff")
                ? "concat('\"', " + value + ", '\"')"
                : "coalesce('\"' || " + value + " || '\"', '" + placeholder + "')";
        String text = (upper ? "upper(" : "(") + part.replace("@", "a") + " || '" + delimiter + "' || "
                + part.replace("@", "b") + ")";
        for (String lineBreak : List.of("n", "t", "v", "r")) {
            text = "regexp_replace(" + text + ", '\\" + lineBreak + "', '')";
        }
        text = "nullif(" + text + ", '" + placeholder + delimiter + placeholder + "')";
        text = options.contains("rtrim") ? "rtrim(" + text + ", '" + placeholder + delimiter + "')" : text;
        Hashes hashes = hashes(recipe, locale, delimiter, placeholder, upperCase);

        assertHashesAlike(
                "coalesce(md5(" + text + "), repeat('0', 32))",
                locale,
                row -> hashes.hash(kind, "b, a" + options, row));
    }

    private static Hashes hashes(Recipe recipe, String locale, String delimiter, String placeholder, String upperCase) {
        return Hashes.of(recipe)
                .with(Setting.DATABASE_LOCALE, locale)
                .with(Setting.DELIMITER, delimiter)
                .with(Setting.NULL_PLACEHOLDER, placeholder)
                .with(Setting.UPPER_CASE, upperCase);
    }

    private void assertHashesAlike(String sql, String locale, Function<Object[], String> ours) throws SQLException {
        Supplier<String> text = () -> Hashes.randomText(random, random.nextBoolean() ? 2 : 9, AWKWARD);
        List<String> first = some(text);
        List<String> second = some(text);
        List<String> theirs = select(sql, locale, first, second);
        for (int i = 0; i < VALUES; i++) {
            assertThat(ours.apply(new Object[] {first.get(i), second.get(i)}))
                    .as("[%s] [%s]", first.get(i), second.get(i))
                    .isEqualTo(theirs.get(i));
        }
    }

    private <T> void assertCastsAlike(String type, List<T> values, Function<T, String> literal, ZoneId zone)
            throws SQLException, InvalidValueException {
        List<String> theirs = select(
                "a::" + type + "::varchar", "c", values.stream().map(literal).toList());
        for (int i = 0; i < values.size(); i++) {
            assertThat(TextForm.POSTGRESQL.text(values.get(i), zone)).isEqualTo(theirs.get(i));
        }
    }

    private static List<String> select(String expression, String locale, List<String> first) throws SQLException {
        return select(expression, locale, first, List.of());
    }

    /** The expression for each row of two text columns, a and b. */
    private static List<String> select(String expression, String locale, List<String> first, List<String> second)
            throws SQLException {
        String collate = " COLLATE \"" + COLLATIONS.get(locale) + "\"";
        try (PreparedStatement query = database.prepareStatement("SELECT " + expression + " FROM (SELECT x" + collate
                + " a, y" + collate + " b, n FROM unnest(?, ?) WITH ORDINALITY u (x, y, n)) t ORDER BY n")) {
            query.setArray(1, database.createArrayOf("text", first.toArray()));
            query.setArray(2, database.createArrayOf("text", second.toArray()));
            List<String> results = new ArrayList<>();
            for (ResultSet rows = query.executeQuery(); rows.next(); ) {
                results.add(rows.getString(1));
            }
            return results;
        }
    }

    /** Whole minutes and seconds are as likely as each length of fraction. */
    private LocalTime time() {
        long unit = random.nextInt(8) == 0 ? 60_000_000 : (long) Math.pow(10, random.nextInt(7));
        return LocalTime.ofNanoOfDay(random.nextLong(86_400_000_000L) / unit * unit * 1000);
    }

    private static <T> List<T> some(Supplier<T> values) {
        return new ArrayList<>(Stream.generate(values).limit(VALUES).toList());
    }
}
