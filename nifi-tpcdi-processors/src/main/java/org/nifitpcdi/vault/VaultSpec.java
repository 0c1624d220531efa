package org.nifitpcdi.vault;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.nifitpcdi.database.SetupException;
import org.nifitpcdi.history.ControlFields;

/**
 * What the properties say about a vault.
 *
 * @param tables in the order in which they are written
 */
record VaultSpec(List<TableSpec> tables, Columns columns, ControlFields control, String recordSource, boolean ghosts) {
    /** The columns that the loader fills by itself. Only satellites have the last two, if a field gives them. */
    record Columns(String loadDate, String recordSource, String effectiveTime, String sequence) {}

    /** Reads the dynamic properties. */
    static List<TableSpec> tables(Map<String, String> properties) {
        List<TableSpec> tables = properties.entrySet().stream()
                .map(property -> TableSpec.parse(property.getKey(), property.getValue()))
                .sorted(Comparator.comparing(TableSpec::kind))
                .toList();
        if (tables.isEmpty()) {
            throw new SetupException("There is no table to load: add a property such as [hub.hub_customer]");
        }
        return tables;
    }
}
