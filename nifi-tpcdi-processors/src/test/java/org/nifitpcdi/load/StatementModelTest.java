package org.nifitpcdi.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.nifitpcdi.testing.ProcessorFixture.counts;
import static org.nifitpcdi.testing.ProcessorFixture.json;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.nifi.util.MockFlowFile;
import org.nifitpcdi.testing.ProcessorFixture;
import org.nifitpcdi.testing.TestSchema;
import org.nifitpcdi.testing.Vendor;

/** Any series of FlowFiles leaves the table as applying their records one by one leaves a map. */
class StatementModelTest {
    private static final String ABSENT = "absent";
    private static final String NULL = "null";

    record Change(String key, List<String> values) {
        String toJson() {
            String fields = IntStream.range(0, values.size())
                    .filter(i -> !values.get(i).equals(ABSENT))
                    .mapToObj(i -> ",'v" + i + "':" + values.get(i))
                    .collect(Collectors.joining());
            return json("{'k':" + (key == null ? NULL : "'" + key + "'") + fields + ",'mark':1}");
        }
    }

    record File(StatementType type, boolean keepsNulls, List<Change> changes) {}

    private enum Outcome {
        LOADED,
        UNCHANGED,
        REJECTED
    }

    @Provide
    Arbitrary<List<File>> files() {
        Arbitrary<Change> changes = Combinators.combine(
                        Arbitraries.of("a", "A", "á", "a ", "b", "a|", "").injectNull(0.05),
                        Arbitraries.of("1", "2", "3", NULL, ABSENT).list().ofSize(2))
                .as(Change::new);
        return Combinators.combine(
                        Arbitraries.of(StatementType.class),
                        Arbitraries.of(true, false),
                        changes.list().ofMinSize(1).ofMaxSize(10))
                .as(File::new)
                .list()
                .ofSize(8);
    }

    @Property(seed = "3", tries = 16)
    void tableEqualsTheModel(@ForAll Vendor vendor, @ForAll("files") List<File> files) {
        TestSchema schema =
                new TestSchema(vendor, "CREATE TABLE t (k {exact text} PRIMARY KEY, v0 int, v1 int, mark int)");
        ProcessorFixture loader = new ProcessorFixture(new PutBulkDatabaseRecord(), schema)
                .with("Table Name", "t")
                .readingJson()
                .rejecting();
        Map<String, List<String>> model = new HashMap<>();
        for (File file : files) {
            List<Outcome> outcomes = file.changes.stream()
                    .map(change -> apply(file, change, model))
                    .toList();

            MockFlowFile load = loader.with("Statement Type", file.type.name())
                    .with("Null Values", file.keepsNulls ? "keep" : "overwrite")
                    .succeed(file.changes.stream().map(Change::toJson).toArray(String[]::new));

            assertThat(counts(load))
                    .isEqualTo(outcomes.size() + " in: " + Collections.frequency(outcomes, Outcome.LOADED) + " loaded, "
                            + Collections.frequency(outcomes, Outcome.UNCHANGED) + " unchanged, "
                            + Collections.frequency(outcomes, Outcome.REJECTED) + " rejected");
            assertThat(schema.rows("SELECT k, v0, v1 FROM t"))
                    .containsExactlyInAnyOrderElementsOf(model.entrySet().stream()
                            .map(row -> row.getKey() + "|" + String.join("|", row.getValue()))
                            .toList());
        }
    }

    private static Outcome apply(File file, Change change, Map<String, List<String>> model) {
        boolean stored = model.containsKey(change.key);
        if (change.key == null || file.type == (stored ? StatementType.INSERT : StatementType.UPDATE)) {
            return Outcome.REJECTED;
        }
        if (file.type == StatementType.DELETE) {
            return model.remove(change.key) == null ? Outcome.UNCHANGED : Outcome.LOADED;
        }
        List<String> row = model.computeIfAbsent(change.key, key -> Arrays.asList(NULL, NULL));
        for (int i = 0; i < row.size(); i++) {
            String value = change.values.get(i);
            if (!value.equals(ABSENT) && !(value.equals(NULL) && file.keepsNulls)) {
                row.set(i, value);
            }
        }
        return Outcome.LOADED;
    }
}
