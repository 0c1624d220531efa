package org.nifitpcdi.vault;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableSpecTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            table.t     | key: a                          | must be a table's name after one of [hub., link.
            hub.        | key: a; business key: b         | must be a table's name
            hub.t       | key: a                          | needs a clause [business key: ...]
            hub.t       | key: a, business key: b         | needs one name after [key:]
            hub.t       | key: a; key: b                  | has [key] twice
            satellite.t | key: a; hashdiff: b; payload:   | needs names after [payload:]
            status.t    | key: a; payload: b              | cannot have [payload: b]. Its clauses are [key, flag]
            """)
    void aMistypedTableIsNamedWithItsFault(String property, String value, String message) {
        assertThatThrownBy(() -> TableSpec.parse(property, value))
                .hasMessageContainingAll("[" + property + "]", message);
    }

    @Test
    void clausesMayHaveAnyCaseOrderAndLineBreaks() {
        assertThat(TableSpec.parse("hub.t", " Optional;\n Business Key : b ,c = d;KEY:a;"))
                .isEqualTo(TableSpec.parse("hub.t", "key: a; business key: b, c=d; optional"));
    }
}
