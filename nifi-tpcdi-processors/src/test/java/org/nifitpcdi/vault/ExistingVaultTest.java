package org.nifitpcdi.vault;

import static org.assertj.core.api.Assertions.assertThat;
import static org.nifitpcdi.testing.ProcessorFixture.counts;

import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.nifitpcdi.format.DelimitedReader;
import org.nifitpcdi.testing.ProcessorFixture;

/** Tables that the loader did not create, and hashes that HashDataVaultRecord gives. */
class ExistingVaultTest extends VaultContract {
    private static final String MD5 = "0123456789abcdef0123456789abcdef";

    private static String hashed(String recipe, String hashdiff, String... lines) {
        ProcessorFixture hasher = new ProcessorFixture(new HashDataVaultRecord())
                .reading(new DelimitedReader())
                .with("Recipe", recipe)
                .with("key.hk", "id")
                .with("hashdiff.diff", hashdiff);
        return hasher.succeed(lines).getContent();
    }

    private void loadPeople(String payload) {
        loader = bare().readingJson()
                .with("hub.hub", "key: hk; business key: id")
                .with("satellite.sat", "key: hk; hashdiff: diff; payload: " + payload);
    }

    @Test
    void keysIgnoreCaseAndBlanksWhilePayloadsDoNot() {
        loadPeople("name");
        for (String line : List.of("\" ab1\",mcdonald", "AB1,McDonald", "AB1,\" McDonald\"")) {
            loader.succeed(hashed("canonical", "name", "id,name", line));
        }

        assertThat(schema.rows("SELECT count(*) FROM hub")).containsExactly("1");
        assertThat(schema.rows("SELECT name FROM sat ORDER BY load_date"))
                .containsExactly("mcdonald", "McDonald", " McDonald");
    }

    @Test
    void aNewColumnAddsRowsOnlyWhereItHasAValue() {
        loadPeople("name");
        loader.succeed(hashed("canonical", "name", "id,name", "h4,Bo", "h5,Cy"));
        schema.execute("ALTER TABLE sat ADD fax text");
        loadPeople("name, fax");
        loader.succeed(hashed("canonical", "name, fax", "id,name,fax", "h4,Bo,", "h5,Cy,12"));

        assertThat(schema.rows("SELECT name, fax FROM sat ORDER BY name, load_date"))
                .containsExactly("Bo|null", "Cy|null", "Cy|12");
    }

    @Test
    void aBusinessKeyUnderAnotherHashFailsEvenWhenBadRecordsAreRejected() {
        schema.execute("CREATE TABLE hub (hk char(32) PRIMARY KEY, id {key text}, load_date date, record_source text)");
        // The MD5 of "ab1", with its quotes.
        schema.execute("INSERT INTO hub VALUES ('517bb9cc57d6a3d9bd1ca868a8b67bf8', 'ab1', '2020-01-01', 'dbt')");
        loader = bare().readingJson()
                .rejecting()
                .with("Ignored Fields", "diff")
                .with("hub.hub", "key: hk; business key: id");

        assertThat(counts(loader.succeed(hashed("datavault4dbt-1.18", "id", "id", "ab1", "AB1"))))
                .isEqualTo("2 in: 1 loaded, 1 unchanged, 0 rejected");
        schema.execute("DELETE FROM hub WHERE record_source = 'test'");
        assertThat(loader.failure(hashed("datavault4dbt-2.0", "id", "id", "new", "ab1")))
                .contains("business key [ab1]", "has it under [517bb9cc57d6a3d9bd1ca868a8b67bf8]", "Recipe");
        assertThat(schema.rows("SELECT id FROM hub")).containsExactly("ab1");
    }

    @Test
    void hexFitsBinaryAndUuidColumnsUnderOtherNamesAndLoadDatesStayUniqueInWholeSeconds() {
        schema.execute("CREATE TABLE sat (doc_hk " + vendor.pick("bytea", "binary(16)") + ", hd {uuid}, ldts "
                + vendor.pick("timestamp(0)", "datetime") + ", rsrc text, PRIMARY KEY (doc_hk, ldts))");
        loader = bare().with("Load Date Column", "LDTS")
                .with("Record Source Column", "rsrc")
                .with("satellite.SAT", "key: hk=doc_hk; hashdiff: diff=hd");
        String other = MD5.replace('0', '9');
        loader.succeed("hk,diff", MD5 + "," + MD5, MD5 + "," + other);
        loader.succeed("hk,diff", MD5.toUpperCase(Locale.ROOT) + "," + other, MD5 + "," + MD5);

        assertThat(schema.rows("SELECT doc_hk, hd FROM sat ORDER BY ldts"))
                .map(row -> row.replace("-", ""))
                .containsExactly("\\x" + MD5 + "|" + MD5, "\\x" + MD5 + "|" + other, "\\x" + MD5 + "|" + MD5);
    }

    @Test
    void ghostRecordsComeOnceAndSatisfyForeignKeys() {
        schema.execute(
                "CREATE TABLE hub (hk char(32) PRIMARY KEY, id integer NOT NULL UNIQUE, load_date {instant}, record_source text)");
        schema.execute(
                "CREATE TABLE sat (hk char(32), diff char(32), name varchar(20) NOT NULL, born date, load_date {instant}, record_source text, FOREIGN KEY (hk) REFERENCES hub (hk))");
        loader = bare().with("Ghost Records", "true")
                .with("hub.hub", "key: hk; business key: id")
                .with("satellite.sat", "key: hk; hashdiff: diff; payload: name, born");
        for (int load = 0; load < 2; load++) {
            loader.succeed("hk,id,diff,name,born", MD5 + ",7," + MD5 + ",Ann,1990-01-01");
        }

        assertThat(schema.rows("SELECT hk, id, name, born, sat.record_source FROM hub JOIN sat USING (hk) ORDER BY hk"))
                .containsExactly(
                        "0".repeat(32) + "|-1|(unknown)|null|SYSTEM",
                        MD5 + "|7|Ann|1990-01-01|test",
                        "f".repeat(32) + "|-2|(error)|null|SYSTEM");
    }

    @Test
    void verificationNamesWhatIsMissingAndSuggestsSqlThatMendsIt() {
        loader = bare().with("Create Tables", "false").with("hub.hub", "key: hk; business key: id");
        schema.execute(loader.failure("hk,id", "h,a").replaceFirst(".*Set Create Tables, or run: ", ""));
        assertThat(loader.verify().getLast()).endsWith("has the columns that the properties name");

        schema.execute("CREATE TABLE sat (hk {key text}, load_date {timestamp}, record_source text)");
        loader.with("satellite.sat", "key: hk; hashdiff: diff");
        assertThat(loader.verify().getLast()).startsWith("FAILED").contains("has no column [diff]");
        schema.execute("ALTER TABLE sat ADD diff text");
        schema.execute(loader.verify().getLast().replaceFirst(".*has no index on its key.*Run: ", ""));
        assertThat(loader.verify().getLast()).endsWith("has the columns that the properties name");
    }

    @Test
    void namesAndValuesStayText() {
        loader = bare().with("Record Source", "it's \\").with("hub.a\"b`c", "key: order; business key: x'y");
        loader.succeed("order,x'y", "h,');DROP TABLE x;--");

        assertThat(schema.rows("SELECT \"x'y\", record_source FROM \"a\"\"b`c\""))
                .containsExactly("');DROP TABLE x;--|it's \\");
    }
}
