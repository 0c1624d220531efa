package org.nifitpcdi.format;

import org.apache.nifi.components.DescribedValue;

/** Where a delimited file's schema comes from. The values are those of CSVReader, plus one. */
enum SchemaAccess implements DescribedValue {
    HEADER(
            "csv-header-derived",
            "Use String Fields From Header",
            "The first line names the fields, which are all text."),
    FIELD_NAMES("field-names", "Use 'Field Names' Property", "A list names the fields, which are all text."),
    SCHEMA_TEXT("schema-text-property", "Use 'Schema Text' Property", "An Avro schema gives names and types."),
    SCHEMA_NAME("schema-name", "Use 'Schema Name' Property", "A schema registry gives names and types.");

    private final String value;
    private final String displayName;
    private final String description;

    SchemaAccess(String value, String displayName, String description) {
        this.value = value;
        this.displayName = displayName;
        this.description = description;
    }

    @Override
    public String getValue() {
        return value;
    }

    @Override
    public String getDisplayName() {
        return displayName;
    }

    @Override
    public String getDescription() {
        return description;
    }
}
