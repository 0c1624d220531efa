package org.nifitpcdi.bench.sheet;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.nifitpcdi.bench.Bench;
import org.nifitpcdi.bench.StockLookup;
import org.nifitpcdi.bench.database.Postgresql;
import org.nifitpcdi.bench.database.Schema;
import org.nifitpcdi.bench.measure.Outcome;
import org.nifitpcdi.bench.measure.Rows;
import org.nifitpcdi.bench.nifi.Part;

/** What the database processors do with a sheet, each time in a new schema. */
final class DatabaseWork {
    private static final String SCHEMA = "bench_sheet";
    private static final String BULK = "PutBulkDatabaseRecord";
    private static final String STOCK = "PutDatabaseRecord";
    private static final int KEYS_PER_INSERT = 10_000;

    private final Sheet sheet;
    private final Bench bench;
    private final String everything;

    DatabaseWork(Sheet sheet) {
        this.sheet = sheet;
        bench = sheet.bench();
        everything = "SELECT " + String.join(", ", sheet.names()) + " FROM t";
    }

    /** Into a table without an index. */
    Work insert() {
        Consumer<Schema> table = this::createTable;
        return new Work(
                "insert",
                BULK,
                () -> load(ours(BULK).with("Table Name", "t"), table, everything),
                new Work.Stock(STOCK, () -> load(stock("INSERT"), table, everything)),
                () -> Rows.of(sheet.rows()));
    }

    /** The same, beside PostgreSQL's own parser on the first file. */
    Work insertBesideCopy() {
        Work insert = insert();
        Work.Stock copy = new Work.Stock("COPY", () -> {
            try (Schema schema = bench.server().createSchema(SCHEMA)) {
                createTable(schema);
                return outcome(
                        schema.time(
                                "COPY t FROM STDIN (FORMAT csv, HEADER)",
                                sheet.input().path()),
                        schema,
                        everything);
            }
        });
        return new Work(insert.name(), BULK, insert.ours(), copy, insert.expected());
    }

    /** Half of the keys are there. PutDatabaseRecord 2.3.0 leaves parameters of MySQL's upsert unbound. */
    Work upsert() {
        Consumer<Schema> table = schema -> {
            schema.execute("CREATE TABLE t (" + sheet.definitions() + ", PRIMARY KEY (id))");
            addKeys(schema, sheet.keys().filter(key -> key % 2 == 0));
        };
        return new Work(
                "upsert",
                BULK,
                () -> load(ours(BULK).with("Table Name", "t").with("Statement Type", "UPSERT"), table, everything),
                bench.server() instanceof Postgresql
                        ? new Work.Stock(STOCK, () -> load(stock("UPSERT"), table, everything))
                        : null,
                () -> Rows.of(sheet.latest()));
    }

    /** Each record is a version. */
    Work dimension() {
        String processor = "PutSlowlyChangingDimension";
        Consumer<Schema> table = schema ->
                schema.execute("CREATE TABLE t (" + sheet.definitions().replace("changed", "valid_from") + ", valid_to "
                        + bench.server().timestampType() + ", PRIMARY KEY (id, valid_from))");
        return new Work(
                "dimension",
                processor,
                () -> load(
                        ours(processor)
                                .with("Table Name", "t")
                                .with("Natural Key Columns", "id")
                                .with("Effective Time Field", "changed")
                                .with("Null Values", "overwrite"),
                        table,
                        everything.replace("changed", "valid_from")),
                null,
                () -> Rows.of(sheet.rows()));
    }

    /** A hub, and a satellite with a row for each record. */
    Work vault() {
        String processor = "PutDataVaultRecord";
        String stamps = ", load_date " + bench.server().timestampType() + "(6), record_source varchar(20)";
        Consumer<Schema> tables = schema -> {
            schema.execute("CREATE TABLE hub (hk char(32) PRIMARY KEY, id bigint UNIQUE" + stamps + ")");
            schema.execute("CREATE TABLE sat ("
                    + sheet.definitions().replace("changed", "effective_from").replaceFirst("id bigint, ", "") + stamps
                    + ", PRIMARY KEY (hk, load_date))");
        };
        String payload = String.join(
                ", ",
                sheet.names().subList(Sheet.FEWEST_COLUMNS - 1, sheet.names().size()));
        return new Work(
                "vault",
                processor,
                () -> load(
                        ours(processor)
                                .with("Record Source", "bench")
                                .with("Effective Time Field", "changed")
                                .with("hub.hub", "key: hk; business key: id")
                                .with("satellite.sat", "key: hk; hashdiff: diff=diff; payload: " + payload),
                        tables,
                        "SELECT id, hk, effective_from, diff, " + payload + " FROM hub JOIN sat USING (hk)"),
                null,
                () -> Rows.of(sheet.rows()));
    }

    /** Adds a column of the row that has the record's key. */
    Work lookup() {
        String processor = "LookupDimension";
        return new Work(
                "lookup",
                processor,
                () -> enrich(ours(processor)
                        .with("Record Writer", writer())
                        .with("t.table", "t")
                        .with("t.keys", "id")
                        .with("t.outputs", "twice")
                        .with("t.validity", "none")),
                new Work.Stock(
                        "LookupRecord",
                        () -> enrich(StockLookup.of(bench, SCHEMA + ".t", "id", "twice", 0)
                                .with("record-writer", writer())
                                .with("record-reader", sheet.delimitedReader(sheet.keyedTextSchema())))),
                () -> Rows.of(sheet.keys().mapToObj(key -> List.of(key, 2 * key))));
    }

    /** With FastCSV, LookupRecord would log a warning for each FlowFile. */
    private String writer() throws IOException, InterruptedException {
        return bench.nifi().share(Part.of("CSVRecordSetWriter"));
    }

    private Outcome enrich(Part processor) throws IOException, InterruptedException {
        try (Schema schema = bench.server().createSchema(SCHEMA)) {
            schema.execute("CREATE TABLE t (id bigint PRIMARY KEY, twice bigint GENERATED ALWAYS AS (2 * id) STORED)");
            addKeys(schema, sheet.keys());
            Path output = bench.folder("output");
            return new Outcome(
                    bench.nifi().time(processor, sheet.input().folder(), output),
                    Rows.ofCsv(output, List.of("id", "twice")));
        }
    }

    private Outcome load(Part processor, Consumer<Schema> tables, String query)
            throws IOException, InterruptedException {
        try (Schema schema = bench.server().createSchema(SCHEMA)) {
            tables.accept(schema);
            return outcome(bench.nifi().time(processor, sheet.input().folder()), schema, query);
        }
    }

    private static Outcome outcome(Duration time, Schema schema, String query) {
        schema.settle();
        return new Outcome(time, schema.rows(query));
    }

    private void createTable(Schema schema) {
        schema.execute("CREATE TABLE t (" + sheet.definitions() + ")");
    }

    private static void addKeys(Schema schema, LongStream keys) {
        long[] sorted = keys.sorted().distinct().toArray();
        for (int from = 0; from < sorted.length; from += KEYS_PER_INSERT) {
            schema.execute(Arrays.stream(sorted, from, Math.min(from + KEYS_PER_INSERT, sorted.length))
                    .mapToObj(key -> "(" + key + ")")
                    .collect(joining(",", "INSERT INTO t (id) VALUES ", "")));
        }
        schema.settle();
    }

    private Part ours(String type) throws IOException, InterruptedException {
        return Part.of(type)
                .with("Record Reader", sheet.reader())
                .with("Database Connection Pooling Service", bench.pool())
                .with("Schema Name", SCHEMA);
    }

    /** PostgreSQL refuses one statement that upserts a key twice, so there a batch cannot be rewritten. */
    private Part stock(String statementType) throws IOException, InterruptedException {
        boolean postgresql = bench.server() instanceof Postgresql;
        boolean repeats = statementType.equals("UPSERT") && sheet.shape().skewed();
        return Part.of(STOCK)
                .with("put-db-record-record-reader", sheet.csvReader(sheet.schema()))
                .with(
                        "put-db-record-dcbp-service",
                        bench.pool(repeats ? "" : bench.server().batchSettings()))
                .with("db-type", postgresql ? "PostgreSQL" : "MySQL")
                .with("put-db-record-statement-type", statementType)
                .with(postgresql ? "put-db-record-schema-name" : "put-db-record-catalog-name", SCHEMA)
                .with("put-db-record-table-name", "t")
                .with("put-db-record-translate-field-names", "false")
                .with(
                        "put-db-record-max-batch-size",
                        Integer.toString(100_000 / sheet.names().size()));
    }
}
