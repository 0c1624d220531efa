package org.nifitpcdi.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.nifitpcdi.testing.ProcessorFixture.counts;
import static org.nifitpcdi.testing.ProcessorFixture.json;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.nifi.json.JsonTreeReader;
import org.apache.nifi.util.MockFlowFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.nifitpcdi.testing.ProcessorFixture;
import org.nifitpcdi.testing.TestSchema;
import org.nifitpcdi.testing.Vendor;

@ParameterizedClass
@EnumSource(Vendor.class)
class StatementTypesTest {
    private final Vendor vendor;
    private final TestSchema schema;
    private final ProcessorFixture loader;

    StatementTypesTest(Vendor vendor) {
        this.vendor = vendor;
        schema = new TestSchema(
                vendor,
                "CREATE TABLE item (id int PRIMARY KEY, code {key text} UNIQUE, name varchar(9) NOT NULL, price int)",
                "INSERT INTO item VALUES (1, 'a', 'one', 10), (2, 'b', 'two', 10)");
        loader = new ProcessorFixture(new PutBulkDatabaseRecord(), schema)
                .with("Table Name", "item")
                .with("Statement Type", "UPSERT");
    }

    private List<String> items() {
        return schema.rows("SELECT * FROM item ORDER BY id");
    }

    @Test
    void keptNullSparesANotNullColumnOfAStoredRowButNotOfANewOne() {
        MockFlowFile load =
                loader.with("Null Values", "keep").rejecting().succeed("id,name,price", "1,,11", "3,,30", "4,four,");

        assertThat(items()).containsExactly("1|a|one|11", "2|b|two|10", "4|null|four|null");
        assertThat(counts(load)).isEqualTo("3 in: 2 loaded, 0 unchanged, 1 rejected");
        assertThat(loader.rejected()).singleElement().asString().contains("Line 3: ");
    }

    @Test
    void upsertOfStoredRowsNeedsNoFieldForANotNullColumn() {
        loader.succeed("id,price", "1,", "2,22");

        assertThat(items()).containsExactly("1|a|one|null", "2|b|two|22");
    }

    @Test
    void clashInASecondUniqueIndexChangesNoOtherRow() {
        assertThat(loader.failure("id,code,name", "3,a,three"))
                .startsWith("Line 2: ")
                .contains("uplicate");
        assertThat(items()).containsExactly("1|a|one|10", "2|b|two|10");
    }

    @Test
    void uniqueValueCanPassFromRowToRowInOrder() {
        loader.succeed("id,code,name", "2,c,two", "3,b,three", "1,d,one", "2,a,two");

        assertThat(items()).containsExactly("1|d|one|10", "2|a|two|10", "3|b|three|null");
    }

    @Test
    void keyThatDiffersOnlyInCaseIsAnotherKey() {
        loader.with("Key Columns", "code").rejecting().succeed("code,id,name", "A,3,three");

        assertThat(loader.rejected()).hasSize(vendor.pick(0, 1));
        assertThat(counts(loader.with("Statement Type", "DELETE").succeed("code", "B")))
                .contains("1 unchanged");
        assertThat(items()).startsWith("1|a|one|10", "2|b|two|10");
    }

    @Test
    void upsertOfKeysAloneAddsTheMissingOnes() {
        schema.execute(
                "CREATE TABLE pair (a int, b date, PRIMARY KEY (b, a)); INSERT INTO pair VALUES (1, '2025-01-01')");

        MockFlowFile load =
                loader.with("Table Name", "pair").with("b", "2025-01-01").succeed("a", "1", "2", "2");

        assertThat(counts(load)).isEqualTo("3 in: 1 loaded, 2 unchanged, 0 rejected");
        assertThat(schema.rows("SELECT a FROM pair ORDER BY a")).containsExactly("1", "2");
    }

    @Test
    void updateWithoutARowOrAKeyIsABadRecord() {
        loader.with("Statement Type", "UPDATE");

        assertThat(loader.failure("id,price", "1,11", "7,70")).isEqualTo("Line 3: no row has the key [7]");
        assertThat(loader.failure("id,price", ",11")).isEqualTo("Line 2: key column [id] is null");
        assertThat(items()).containsExactly("1|a|one|10", "2|b|two|10");
    }

    @Test
    void keyThatIsNotUniqueReachesAllItsRows() {
        loader.with("Statement Type", "UPDATE").with("Key Columns", "price").rejecting();

        assertThat(loader.verify().getLast()).contains("SUCCESSFUL", "No index", "INDEX");
        assertThat(counts(loader.succeed("price,name", "10,ten", "20,none")))
                .isEqualTo("2 in: 1 loaded, 0 unchanged, 1 rejected");
        assertThat(items()).containsExactly("1|a|ten|10", "2|b|ten|10");
        assertThat(counts(loader.with("Statement Type", "DELETE").succeed("price", "10", "20")))
                .isEqualTo("2 in: 1 loaded, 1 unchanged, 0 rejected");
        assertThat(items()).isEmpty();
    }

    @Test
    void deleteRejectsOnlyTheRowThatIsReferredTo() {
        schema.execute(
                "CREATE TABLE part (item int, FOREIGN KEY (item) REFERENCES item (id)); INSERT INTO part VALUES (2)");

        MockFlowFile load = loader.with("Statement Type", "DELETE").rejecting().succeed("id,price", "1,unread", "2,");

        assertThat(counts(load)).isEqualTo("2 in: 1 loaded, 0 unchanged, 1 rejected");
        assertThat(items()).containsExactly("2|b|two|10");
    }

    @Test
    void replayUndoesNoLaterChange() {
        loader.with("Load Id", "first").succeed("id,price", "1,11");
        loader.with("Load Id", "second").succeed("id,price", "1,12");

        MockFlowFile replay = loader.with("Load Id", "first").succeed("id,price", "1,11");

        assertThat(counts(replay)).isEqualTo("1 in: 1 loaded, 0 unchanged, 0 rejected");
        assertThat(items()).startsWith("1|a|one|12");
    }

    @Test
    void unfitKeysAreRefusedWithAdvice() {
        schema.execute("CREATE TABLE heap (id int, weight {float})");

        assertThat(loader.failure("name", "x")).contains("Key column [id] has no field");
        assertThat(loader.with("Table Name", "heap").verify().getLast()).contains("FAILED", "set Key Columns");
        assertThat(loader.with("Key Columns", "id").verify().getLast()).contains("FAILED", "unique index");
        assertThat(loader.with("Key Columns", "weight").verify().getLast()).contains("FAILED", "part of a key");
        assertThat(loader.with("Key Columns", "id")
                        .with("Statement Type", "UPDATE")
                        .failure("id", "1"))
                .contains("nothing to update");
    }

    @Test
    void verificationRefusesADeclaredFieldWhoseColumnIsNotSupported() {
        schema.execute("ALTER TABLE item ADD place point");
        String fields = json(
                "{'type':'record','name':'r','fields':[{'name':'id','type':'int'},{'name':'place','type':'string'}]}");
        loader.service(
                "Record Reader",
                new JsonTreeReader(),
                Map.of("schema-access-strategy", "schema-text-property", "schema-text", fields));

        assertThat(loader.verify().getLast()).contains("FAILED", "[place]", "[point]");
    }

    @Test
    void batchAfterOneThatFoundAllItsKeysStillInsertsNewOnes() {
        String stored = "1,again,5\n".repeat(50_000);

        loader.succeed("id,name,price", stored + "2,again,6\n".repeat(50_000) + "1,last,7", "3,new,8");

        assertThat(items()).containsExactly("1|a|last|7", "2|b|again|6", "3|null|new|8");
    }

    @Test
    void concurrentUpsertsOfTheSameKeysAllSucceed() {
        Random random = new Random(1);
        List<Integer> ids =
                new ArrayList<>(IntStream.rangeClosed(1, 500).boxed().toList());
        for (int file = 0; file < 12; file++) {
            Collections.shuffle(ids, random);
            String values = ",x," + file;
            loader.runner.enqueue(
                    "id,name,price\n" + ids.stream().map(id -> id + values).collect(Collectors.joining("\n")));
        }
        loader.tasks(4, 2);

        loader.runUntilEmpty(12);

        loader.runner.assertAllFlowFilesTransferred("success", 12);
        assertThat(schema.rows("SELECT count(*), count(DISTINCT price) FROM item"))
                .containsExactly("500|1");
    }
}
