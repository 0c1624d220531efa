package org.nifitpcdi.join;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.nifi.util.MockFlowFile;
import org.nifitpcdi.record.Names;
import org.nifitpcdi.testing.ProcessorFixture;
import org.nifitpcdi.testing.TestSchema;

class JoinAgainstDatabaseTest {
    private static final TestSchema DATABASE = new TestSchema();

    private static final List<NumberType> NUMBER_TYPES = List.of(
            new NumberType("'int'", "int", List.of("")),
            new NumberType("'long'", "bigint", List.of("", "000000000000")),
            new NumberType("'double'", "float8", List.of("", ".0", ".5", ".1")),
            new NumberType(
                    "{'type':'bytes','logicalType':'decimal','precision':38,'scale':2}",
                    "numeric",
                    List.of("", ".00", ".50", ".1", "000000000000", "000000000000000000000")));
    private static final List<String> TEXTS = List.of("", "a", "A", "a ", "é", "😀");

    /** Values are a small whole number followed by one of the endings. */
    private record NumberType(String avro, String sql, List<String> endings) {}

    private record Row(int n, String number, String text) {
        /** Wide enough that a few rows fill the buffers of a join on disk. */
        String padding() {
            return ("p" + n).repeat(n % 5 * 200);
        }
    }

    private record Table(NumberType type, List<Row> rows) {
        static Table random(Random random, int keys) {
            NumberType type = pick(random, NUMBER_TYPES);
            return new Table(
                    type,
                    IntStream.rangeClosed(1, random.nextInt(8) == 0 ? 0 : random.nextInt(50))
                            .mapToObj(n -> new Row(
                                    n,
                                    orNull(random, (random.nextInt(keys) - 1) + pick(random, type.endings)),
                                    orNull(random, pick(random, TEXTS))))
                            .toList());
        }

        String create(String name) {
            return "DROP TABLE IF EXISTS %1$s; CREATE TABLE %1$s (n int, k %2$s, t text, pad text);"
                            .formatted(name, type.sql)
                    + each("INSERT INTO " + name + " VALUES (%s, %s, %s, '%s');");
        }

        String json() {
            return each("{'n':%s,'k':%s,'t':%s,'pad':'%s'}");
        }

        String[] fields() {
            return new String[] {"n:'int'", "k:['null'," + type.avro + "]", "t:['null','string']", "pad:'string'"};
        }

        private String each(String format) {
            return rows.stream()
                    .map(row -> format.formatted(row.n, row.number, row.text, row.padding()))
                    .collect(Collectors.joining("\n"));
        }
    }

    @Property(seed = "1", tries = 60)
    void everyJoinTypeGivesTheDatabasesRowsInOneOrderWhateverTheMemory(@ForAll Random random) {
        int distinct = 1 + random.nextInt(8);
        Table original = Table.random(random, distinct);
        Table enrichment = Table.random(random, distinct);
        List<String> keys = pick(random, List.of(List.of("k"), List.of("t"), List.of("k", "t")));
        DATABASE.execute(original.create("o") + enrichment.create("e"));
        String condition = keys.stream().map(key -> "o." + key + " = e." + key).collect(Collectors.joining(" AND "));
        JoinFixture join = new JoinFixture(String.join(",", keys))
                .typed(Role.ORIGINAL, original.fields())
                .typed(Role.ENRICHMENT, enrichment.fields());
        String unmatched = DATABASE.rows(
                        "SELECT count(*) FROM o WHERE NOT EXISTS (SELECT FROM e WHERE " + condition + ")")
                .getFirst();

        for (JoinType type : JoinType.values()) {
            List<String> expected = DATABASE.rows(query(type, condition));
            join.with("Join Type", Names.fold(type.name()))
                    .with(
                            "Output Fields",
                            "a=original.n, b=original.pad"
                                    + (type.combines() ? ", c=enrichment.n, d=enrichment.pad" : ""));
            for (String memory : List.of("64 MB", "20 KB", "1 B")) {
                MockFlowFile joined = join.with("Memory Limit", memory).joined(original.json(), enrichment.json());

                assertThat(ProcessorFixture.records(joined))
                        .map(line -> line.replaceAll("^\\{a:|}$", "").replaceAll(",\\w:", "|"))
                        .as("%s join in %s", type, memory)
                        .isEqualTo(expected);
                joined.assertAttributeEquals("join.unmatched.count", unmatched);
                if (!memory.equals("20 KB")) {
                    boolean spills = memory.equals("1 B") && !enrichment.rows.isEmpty();
                    joined.assertAttributeEquals("join.spilled", Boolean.toString(spills));
                }
            }
        }
    }

    private static String query(JoinType type, String condition) {
        if (type == JoinType.SEMI || type == JoinType.ANTI) {
            return "SELECT n, pad FROM o WHERE %s EXISTS (SELECT FROM e WHERE %s) ORDER BY n"
                    .formatted(type == JoinType.ANTI ? "NOT" : "", condition);
        }
        return "SELECT o.n, o.pad, e.n, e.pad FROM o %s JOIN e ON %s ORDER BY o.n NULLS LAST, e.n"
                .formatted(type, condition);
    }

    private static <T> T pick(Random random, List<T> options) {
        return options.get(random.nextInt(options.size()));
    }

    private static String orNull(Random random, String value) {
        return random.nextInt(8) == 0 ? "null" : "'" + value + "'";
    }
}
