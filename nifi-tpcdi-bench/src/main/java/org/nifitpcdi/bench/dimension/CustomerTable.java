package org.nifitpcdi.bench.dimension;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.bench.Bench;
import org.nifitpcdi.bench.InputFile;
import org.nifitpcdi.bench.database.Schema;
import org.nifitpcdi.bench.measure.Rows;
import org.nifitpcdi.bench.nifi.Part;

/** A type 2 dimension of customers in a schema of its own, and the two ways to load it. */
final class CustomerTable implements AutoCloseable {
    static final String NAME = "dim_customer";
    static final String PROCESSOR = "PutSlowlyChangingDimension";

    private static final String VERSIONS = "SELECT customer_id, valid_from, " + String.join(", ", Customers.COLUMNS)
            + ", valid_to, is_current FROM " + NAME;

    private final Bench bench;
    private final KeyType keyType;
    private final Schema schema;

    CustomerTable(Bench bench, String schemaName, KeyType keyType) throws IOException {
        this.bench = bench;
        this.keyType = keyType;
        schema = bench.server().createSchema(schemaName);
        schema.execute(script("create.sql"));
    }

    static InputFile write(Path folder, Stream<Change> changes) throws IOException {
        List<String> header = Stream.concat(Stream.of("customer_id", "changed_at"), Customers.COLUMNS.stream())
                .toList();
        return InputFile.write(folder, header, changes.map(CustomerTable::fields));
    }

    /** The key, the time and the values, in a new list. */
    static List<@Nullable Object> fields(Change change) {
        List<@Nullable Object> fields = new ArrayList<>(List.of(change.key(), change.time()));
        fields.addAll(change.values());
        return fields;
    }

    Schema schema() {
        return schema;
    }

    Duration loadWithProcessor(InputFile changes) throws IOException, InterruptedException {
        Part processor = Part.of(PROCESSOR)
                .with("Record Reader", bench.nifi().share(Part.of("DelimitedReader")))
                .with("Database Connection Pooling Service", bench.pool())
                .with("Schema Name", schema.name())
                .with("Table Name", NAME)
                .with("Natural Key Columns", "customer_id")
                .with("Effective Time Field", "changed_at")
                .with("Surrogate Key Column", "customer_sk")
                .with("Current Flag Column", "is_current");
        Duration time = bench.nifi().time(processor, changes.folder());
        schema.settle();
        return time;
    }

    /** Takes at most one change per key, later than the key's last. */
    Duration loadWithSql(InputFile changes) throws IOException {
        Duration time = schema.time(script("load.sql"), changes.path());
        schema.settle();
        return time;
    }

    /** Every version, without its surrogate key. */
    Rows rows() {
        return schema.rows(VERSIONS);
    }

    /** The same for some integer keys. */
    Rows rows(Stream<Object> keys) {
        return schema.rows(
                VERSIONS + keys.map(Object::toString).collect(joining(", ", " WHERE customer_id IN (", ")")));
    }

    @Override
    public void close() {
        schema.close();
    }

    private String script(String name) throws IOException {
        return IOUtils.resourceToString(
                        "/org/nifitpcdi/bench/dimension/" + bench.server().name() + "/" + name, UTF_8)
                .replace("@key_type@", keyType.sqlType());
    }
}
