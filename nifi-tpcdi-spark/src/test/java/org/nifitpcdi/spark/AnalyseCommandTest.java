package org.nifitpcdi.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nifitpcdi.sandbox.testing.Run.Result;

/** What is refused before any server starts. */
class AnalyseCommandTest {
    @TempDir
    Path star;

    @BeforeEach
    void layOutAStar() throws IOException {
        Files.writeString(star.resolve("_star.txt"), "the full TPC-H star of the shop, in ranges of 10 keys");
        for (String table : StarFolder.TABLES) {
            Files.createDirectory(star.resolve(table));
            Files.createFile(star.resolve(table).resolve("_SUCCESS"));
            Files.createFile(star.resolve(table).resolve("part-1.parquet"));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --runs 3                                        | 1 | Give the --work-dir or the --out
            --runs 0                                        | 1 | it must be from
            --out no-such-folder                            | 1 | Cannot find a star
            --csv pom.xml                                   | 1 | it must be a new file
            --master spark://user:hidden@127.0.0.1:7077     | 1 | cannot hold credentials
            --source-url jdbc:postgresql:db?password=hidden | 1 | only MySQL
            --source_url jdbc:mysql://h/db?password=hidden  | 2 | Unknown option --source_url
            """)
    void explainsBadArgumentsWithoutShowingAPassword(String arguments, int exitCode, String message) {
        Result result = Analyse.with((Object[]) arguments.split(" "));

        assertThat(result.output()).startsWith("Error: ").contains(message).doesNotContain("hidden");
        assertThat(result.exitCode()).isEqualTo(exitCode);
    }

    @ParameterizedTest
    @ValueSource(strings = {"fact_lineorder", "dim_customer", "dim_supplier"})
    void refusesAnUnfinishedTable(String table) throws IOException {
        Files.delete(star.resolve(table).resolve("_SUCCESS"));

        assertRefused(Analyse.with("--out", star), table + " is not finished: it has no _SUCCESS");
    }

    @Test
    void refusesATableWithoutFiles() throws IOException {
        Files.delete(star.resolve("fact_lineorder/part-1.parquet"));

        assertRefused(Analyse.with("--out", star), "fact_lineorder has no files");
    }

    @Test
    void asksForTheSourceOfAStarThatIsNotOfSampleData() {
        assertRefused(Analyse.with("--out", star), "Give --source-url, since the star is not of sample data");
    }

    @Test
    void createsNoWorkDirectoryForAMistypedOne() {
        assertRefused(Analyse.with("--work-dir", star.resolve("typo")), "Cannot find a star");
        assertThat(star.resolve("typo")).doesNotExist();
    }

    private static void assertRefused(Result result, String message) {
        assertThat(result.output()).contains(message);
        assertThat(result.exitCode()).isEqualTo(1);
    }
}
