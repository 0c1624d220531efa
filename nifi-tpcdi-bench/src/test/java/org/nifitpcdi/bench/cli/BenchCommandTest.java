package org.nifitpcdi.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nifitpcdi.sandbox.cli.Main;

class BenchCommandTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            dimensions                   | 1 | Unknown benchmark dimensions. There are: tpcdi, bulk
            --database oracle            | 2 | Invalid value for option '--database'
            --scale 0                    | 1 | it must be above 0
            --scale NaN                  | 1 | it must be above 0
            --runs 0                     | 1 | it must be from 1
            --json no-such-folder/a.json | 1 | a directory that exists
            --json pom.xml               | 1 | Invalid JSON in pom.xml
            --data pom.xml               | 1 | it is not a directory
            --json .                     | 1 | it must be a file
            """)
    void explainsBadArgumentsBeforeStartingAnything(String arguments, int exitCode, String message) {
        StringWriter err = new StringWriter();

        int actual = Main.commandLine(new BenchCommand())
                .setErr(new PrintWriter(err))
                .execute(arguments.split(" "));

        assertThat(err.toString()).startsWith("Error: ").contains(message);
        assertThat(actual).isEqualTo(exitCode);
    }
}
