package org.nifitpcdi.bench.sheet;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.bench.Bench;
import org.nifitpcdi.bench.InputFile;
import org.nifitpcdi.bench.nifi.Part;

/**
 * Records of any width, as CSV files. Each has a key, that key's hash, a time later than the record before, a hash of its
 * own, and then columns of four types in turn, which are null one time in ten.
 */
final class Sheet {
    static final int FEWEST_COLUMNS = 5;

    private static final LocalDateTime START = LocalDateTime.of(2024, 6, 1, 0, 0);
    private static final List<Type> TURNS = List.of(Type.TEXT, Type.DECIMAL, Type.DATE, Type.INTEGER);

    /** A prime above any number of records, so that multiplying by it shuffles their keys. */
    private static final long SHUFFLE = 2_147_483_647;

    private final Bench bench;
    private final Shape shape;
    private final int count;
    private final Map<String, Type> columns = new LinkedHashMap<>();
    private final InputFile input;

    /** A column's type in SQL and in Avro, and the width of its text. */
    enum Type {
        KEY("bigint", "'long'", 10),
        HASH("char(32)", "'string'", 32),
        TIME("@timestamp@", "{'type': 'long', 'logicalType': 'timestamp-millis'}", 19),
        TEXT("varchar(40)", "'string'", 24),
        DECIMAL("decimal(12, 2)", "{'type': 'bytes', 'logicalType': 'decimal', 'precision': 12, 'scale': 2}", 10),
        DATE("date", "{'type': 'int', 'logicalType': 'date'}", 10),
        INTEGER("integer", "'int'", 6);

        final String sql;
        final String avro;
        final int width;

        Type(String sql, String avro, int width) {
            this.sql = sql;
            this.avro = avro;
            this.width = width;
        }
    }

    Sheet(Bench bench, Shape shape) throws IOException {
        this.bench = bench;
        this.shape = shape;
        count = bench.scaled(shape.records());
        columns.put("id", Type.KEY);
        columns.put("hk", Type.HASH);
        columns.put("changed", Type.TIME);
        columns.put("diff", Type.HASH);
        for (int i = 0; columns.size() < shape.columns(); i++) {
            columns.put("c" + i, TURNS.get(i % TURNS.size()));
        }
        input = InputFile.write(bench.folder("sheet"), names(), rows(), shape.perFlowFile());
    }

    Bench bench() {
        return bench;
    }

    Shape shape() {
        return shape;
    }

    InputFile input() {
        return input;
    }

    List<String> names() {
        return List.copyOf(columns.keySet());
    }

    List<Type> types() {
        return List.copyOf(columns.values());
    }

    /** The columns as in CREATE TABLE. */
    String definitions() {
        return names().stream()
                .map(name -> name + " " + requireNonNull(columns.get(name)).sql)
                .collect(joining(", "))
                .replace("@timestamp@", bench.server().timestampType());
    }

    /** An Avro schema of the columns with their types. */
    String schema() {
        return schema(names(), name -> requireNonNull(columns.get(name)).avro);
    }

    /** The same with only the key typed, as a database needs it for a comparison. */
    String keyedTextSchema() {
        return schema(names(), name -> columns.get(name) == Type.KEY ? Type.KEY.avro : Type.TEXT.avro);
    }

    static String textSchema(List<String> names) {
        return schema(names, name -> Type.TEXT.avro);
    }

    private static String schema(List<String> names, UnaryOperator<String> type) {
        return names.stream()
                .map(name -> "{'name': '" + name + "', 'type': ['null', " + type.apply(name) + "]}")
                .collect(joining(", ", "{'type': 'record', 'name': 'sheet', 'fields': [", "]}"))
                .replace('\'', '"');
    }

    /** Each record's key. */
    LongStream keys() {
        return IntStream.range(0, count).mapToLong(this::key);
    }

    Stream<List<@Nullable Object>> rows() {
        return IntStream.range(0, count).mapToObj(this::row);
    }

    /** The last record of each key. */
    Stream<List<@Nullable Object>> latest() {
        BitSet seen = new BitSet();
        return IntStream.range(0, count)
                .map(back -> count - 1 - back)
                .filter(record -> {
                    int key = (int) key(record);
                    boolean first = !seen.get(key);
                    seen.set(key);
                    return first;
                })
                .mapToObj(this::row);
    }

    /** The id of the reader that our processors use, which gives text. */
    String reader() throws IOException, InterruptedException {
        return shape.stockReader()
                ? csvReader(textSchema(names()))
                : bench.nifi().share(Part.of("DelimitedReader"));
    }

    /** The id of a CSVReader with its fastest parser. */
    String csvReader(String schema) throws IOException, InterruptedException {
        return bench.nifi()
                .share(Part.of("CSVReader")
                        .with("schema-access-strategy", "schema-text-property")
                        .with("schema-text", schema)
                        .with("csv-reader-csv-parser", "fast-csv")
                        .with("Skip Header Line", "true")
                        .with("Trim Fields", "false")
                        .with("Date Format", "yyyy-MM-dd")
                        .with("Timestamp Format", "yyyy-MM-dd HH:mm:ss"));
    }

    /** The id of a DelimitedReader that gives the types of a schema. */
    String delimitedReader(String schema) throws IOException, InterruptedException {
        return bench.nifi()
                .share(Part.of("DelimitedReader")
                        .with("Schema Access Strategy", "schema-text-property")
                        .with("Schema Text", schema)
                        .with("Treat First Line as Header", "true"));
    }

    /** With skew, the key of rank n comes about 1/n times as often as the first. */
    private long key(int record) {
        return shape.skewed() ? (long) Math.pow(count, random(-1 - record).nextDouble()) : 1 + record * SHUFFLE % count;
    }

    private SplittableRandom random(int record) {
        return new SplittableRandom(bench.seed() * SHUFFLE + record);
    }

    private List<@Nullable Object> row(int record) {
        SplittableRandom random = random(record);
        long key = key(record);
        List<@Nullable Object> row =
                new ArrayList<>(List.of(key, hash(new SplittableRandom(key)), START.plusSeconds(record), hash(random)));
        for (int i = 0; row.size() < shape.columns(); i++) {
            row.add(
                    random.nextInt(10) == 0
                            ? null
                            : switch (TURNS.get(i % TURNS.size())) {
                                case DECIMAL -> BigDecimal.valueOf(random.nextInt(10_000_000), 2);
                                case DATE -> START.toLocalDate().minusDays(random.nextInt(3_000));
                                case INTEGER -> random.nextInt(100_000);
                                default -> "Item " + random.nextInt(i % 8 == 0 ? 200 : 1_000_000) + " in stock";
                            });
        }
        return row;
    }

    private static String hash(SplittableRandom random) {
        return HexFormat.of().toHexDigits(random.nextLong()) + HexFormat.of().toHexDigits(random.nextLong());
    }
}
