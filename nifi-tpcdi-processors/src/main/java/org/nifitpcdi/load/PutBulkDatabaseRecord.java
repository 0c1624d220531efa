package org.nifitpcdi.load;

import java.util.List;
import org.apache.nifi.annotation.behavior.DynamicProperty;
import org.apache.nifi.annotation.behavior.InputRequirement;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.documentation.Tags;
import org.apache.nifi.annotation.documentation.UseCase;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.expression.ExpressionLanguageScope;
import org.nifitpcdi.database.Dialect;
import org.nifitpcdi.database.FieldMatching;
import org.nifitpcdi.database.Loader;
import org.nifitpcdi.database.Table;
import org.nifitpcdi.processor.LoadProcessor;
import org.nifitpcdi.processor.Properties;
import org.nifitpcdi.processor.Settings;

/** Reads the properties of a bulk insert; {@link BulkLoader} does the work. */
@InputRequirement(InputRequirement.Requirement.INPUT_REQUIRED)
@Tags({"database", "sql", "jdbc", "record", "put", "insert", "bulk", "copy", "postgresql"})
@CapabilityDescription("""
        Inserts the records of a FlowFile into a PostgreSQL table with binary COPY, in one transaction. Values are \
        never rounded or cut, and a FlowFile that is replayed after a crash does not add its rows twice.""")
@DynamicProperty(
        name = "A column",
        value = "Its value",
        expressionLanguageScope = ExpressionLanguageScope.FLOWFILE_ATTRIBUTES,
        description = "Fills a column that has no field with one value for the whole FlowFile, such as a batch id.")
@UseCase(
        description = "Load a delimited file into a table, and note where each row came from",
        keywords = {"csv", "staging", "lineage"},
        configuration = """
                Set "Record Reader" to a DelimitedReader, and "Table Name" to the table.
                Set "Source Line Column" to `source_line`, and add a property `source_file` with the value `${filename}`.""")
public final class PutBulkDatabaseRecord extends LoadProcessor {
    static final PropertyDescriptor STATEMENT_TYPE = new PropertyDescriptor.Builder()
            .name("Statement Type")
            .description("What is done with each record.")
            .required(true)
            .allowableValues("INSERT")
            .defaultValue("INSERT")
            .build();

    static final PropertyDescriptor LINE_COLUMN = Properties.text(
                    "Source Line Column",
                    "A column for the line on which each record starts. Readers from other NARs do not know lines, so "
                            + "with them it holds the record's number.")
            .build();

    public PutBulkDatabaseRecord() {
        super(List.of(STATEMENT_TYPE, LINE_COLUMN));
    }

    @Override
    protected PropertyDescriptor getSupportedDynamicPropertyDescriptor(String name) {
        return Properties.text(name, "The value of this column in every row.")
                .dynamic(true)
                .build();
    }

    @Override
    protected Loader loader(Settings settings, Dialect database, Table table, FieldMatching matching) {
        return new BulkLoader(database, table, matching, settings.dynamic(), settings.optional(LINE_COLUMN));
    }
}
