package org.nifitpcdi.dimension;

import java.util.Comparator;
import java.util.List;
import org.apache.nifi.util.MockFlowFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.nifitpcdi.testing.ProcessorFixture;
import org.nifitpcdi.testing.TestSchema;
import org.nifitpcdi.testing.Vendor;

/** A dimension by the day and its loader, on each database. */
@ParameterizedClass
@EnumSource(Vendor.class)
abstract class DimensionContract {
    @Parameter
    Vendor vendor;

    TestSchema schema;
    ProcessorFixture loader;

    @BeforeEach
    void createDimension() {
        schema = new TestSchema(
                vendor,
                "CREATE TABLE dim (sk bigint PRIMARY KEY, id {key text}, city {key text}, tier {key text}, valid_from date, valid_to date)");
        loader = new ProcessorFixture(new PutSlowlyChangingDimension(), schema)
                .with("Table Name", "dim")
                .with("Natural Key Columns", "id")
                .with("Surrogate Key Column", "sk")
                .with("Effective Time Field", "at");
    }

    /** Loads changes of the form {@code id,day of March 2025,city,tier} as one FlowFile. */
    MockFlowFile load(String... changes) {
        return loader.succeed(csv(changes));
    }

    static String csv(String... changes) {
        return "id,at,city,tier\n" + dated(changes);
    }

    static String dated(String... changes) {
        return String.join("\n", changes).replaceAll("(?m)^([^,\n]*),(\\d)([, ])", "$1,2025-03-0$2$3");
    }

    List<String> history() {
        return history("city, tier");
    }

    /** Each version as {@code id first day-last day|columns}. */
    List<String> history(String columns) {
        return schema.rows("SELECT id, valid_from, valid_to, " + columns + " FROM dim").stream()
                .sorted(Comparator.comparing(row -> row.replace('|', '\0')))
                .map(row -> row.replaceFirst("\\|\\d{4}-\\d\\d-0?(\\d+)\\|(?:null|\\d{4}-\\d\\d-0?(\\d+))", " $1-$2"))
                .toList();
    }

    void requireCity() {
        schema.execute(
                vendor.pick("ALTER TABLE dim ALTER city SET NOT NULL", "ALTER TABLE dim MODIFY city text NOT NULL"));
    }
}
