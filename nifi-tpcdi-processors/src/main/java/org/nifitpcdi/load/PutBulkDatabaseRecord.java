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
import org.nifitpcdi.processor.Properties;
import org.nifitpcdi.processor.Settings;
import org.nifitpcdi.processor.TableLoadProcessor;
import org.nifitpcdi.record.Names;

/** Reads the properties of a bulk load; {@link BulkLoader} does the work. */
@InputRequirement(InputRequirement.Requirement.INPUT_REQUIRED)
@Tags({
    "database",
    "sql",
    "jdbc",
    "record",
    "put",
    "insert",
    "upsert",
    "update",
    "delete",
    "bulk",
    "copy",
    "postgresql",
    "mysql"
})
@CapabilityDescription("""
        Inserts, upserts, updates or deletes the records of a FlowFile in a PostgreSQL or MySQL table, set by set and \
        in one transaction. Values are never rounded or cut, and a FlowFile that is replayed after a crash changes nothing.""")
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
@UseCase(
        description = "Apply partial changes to a table, and add the keys that are new",
        keywords = {"upsert", "merge", "partial"},
        configuration = """
                Set "Statement Type" to `UPSERT`, and "Null Values" to `keep`.
                Set "Key Columns" unless the records carry the table's primary key.""")
public final class PutBulkDatabaseRecord extends TableLoadProcessor {
    static final PropertyDescriptor STATEMENT_TYPE = Properties.choice(
            "Statement Type",
            "What is done with each record.",
            Properties.option("INSERT", "Adds a row."),
            Properties.option("UPSERT", "Changes the row that has its key, or else adds one."),
            Properties.option("UPDATE", "Changes the rows that have its key. If there are none, the record is bad."),
            Properties.option("DELETE", "Removes the rows that have its key, if there are any."));

    static final PropertyDescriptor KEY_COLUMNS = Properties.text(
                    "Key Columns",
                    "The columns that find a record's rows, comma-separated. Unset: the primary key. Text must match "
                            + "exactly, whatever the column's collation.")
            .dependsOn(STATEMENT_TYPE, "UPSERT", "UPDATE", "DELETE")
            .build();

    static final PropertyDescriptor NULL_VALUES = new PropertyDescriptor.Builder()
            .fromPropertyDescriptor(Properties.choice(
                    "Null Values",
                    "What a null does to a row that exists. An absent field always keeps the stored value.",
                    Properties.option("overwrite", "The column becomes NULL."),
                    Properties.option("keep", "The stored value stays.")))
            .dependsOn(STATEMENT_TYPE, "UPSERT", "UPDATE")
            .build();

    static final PropertyDescriptor LINE_COLUMN = Properties.text(
                    "Source Line Column",
                    "A column for the line on which each record starts. Readers from other NARs do not know lines, so "
                            + "with them it holds the record's number.")
            .build();

    public PutBulkDatabaseRecord() {
        super(List.of(STATEMENT_TYPE, KEY_COLUMNS, NULL_VALUES, LINE_COLUMN));
    }

    @Override
    protected PropertyDescriptor getSupportedDynamicPropertyDescriptor(String name) {
        return Properties.text(name, "The value of this column in every row.")
                .dynamic(true)
                .build();
    }

    @Override
    protected Loader loader(Settings settings, Dialect database, Table table, FieldMatching matching) {
        BulkSpec spec = new BulkSpec(
                StatementType.valueOf(settings.required(STATEMENT_TYPE)),
                Names.split(settings.optional(KEY_COLUMNS)),
                settings.is(NULL_VALUES, "keep"),
                settings.dynamic(),
                settings.optional(LINE_COLUMN));
        return new BulkLoader(database, table, matching, spec);
    }
}
