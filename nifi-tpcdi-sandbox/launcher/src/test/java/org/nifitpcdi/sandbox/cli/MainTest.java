package org.nifitpcdi.sandbox.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MainTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tpcdi --jdbc_url jdbc:postgresql:db?password=hidden                 | 2 | Unknown option --jdbc_url
            tpcdi --url=jdbc:postgresql:db?password=hidden                      | 2 | Unknown option --url
            tpcdi --password hidden                                             | 2 | Unknown option --password
            tpcdi jdbc:postgresql:db?password=hidden                            | 2 | Unexpected argument
            tpcdi --data --jdbc-url=jdbc:postgresql:db?password=hidden          | 2 | Expected parameter for option
            tpcdi --scale jdbc:postgresql:db?password=hidden                    | 2 | Invalid value for option
            tpcdi --jdbc-url a --jdbc-url jdbc:postgresql:db?password=hidden    | 2 | only once
            tpcd                                                                | 2 | tpcdi
            tpcdi --data no-such-folder                                         | 1 | does not exist
            tpcdi --data pom.xml                                                | 1 | is not a directory
            tpcdi --data . --scale 1                                            | 1 | cannot go with --data
            tpcdi --scale 0                                                     | 1 | it must be from
            tpcdi --scale NaN                                                   | 1 | it must be from
            tpcdi --flows no-such-folder                                        | 1 | Cannot find the flow definition
            tpch --approach merge                                               | 2 | Invalid value for option
            tpch --source-url jdbc:postgresql:db?password=hidden                | 1 | only MySQL
            tpch --scale 1 --source-url jdbc:mysql://host/db?password=hidden    | 1 | cannot go with --source-url
            tpch --scale 0                                                      | 1 | it must be from
            tpch --range-width 0                                                | 1 | it must be from
            tpch --no-parquet --no-postgresql                                   | 1 | nothing to write
            tpch --no-parquet --out star                                        | 1 | cannot go with
            tpch --no-postgresql --jdbc-url jdbc:postgresql:db?password=hidden  | 1 | cannot go with
            tpch --out pom.xml                                                  | 1 | is not a directory
            vault --source-url jdbc:postgresql:db?password=hidden               | 1 | only MySQL
            vault --days 1 --source-url jdbc:mysql://host/db?password=hidden    | 1 | cannot go with --source-url
            vault --documents 0                                                 | 1 | it must be from
            vault --days -1                                                     | 1 | it must be from
            """)
    void explainsBadArgumentsWithoutShowingAPassword(String arguments, int exitCode, String message) {
        StringWriter err = new StringWriter();

        int actual = Main.commandLine().setErr(new PrintWriter(err)).execute(arguments.split(" "));

        assertThat(err.toString()).startsWith("Error: ").contains(message).doesNotContain("hidden");
        assertThat(actual).isEqualTo(exitCode);
    }
}
