package org.nifitpcdi.dimension;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Column;
import org.nifitpcdi.database.FieldMatching;
import org.nifitpcdi.database.Table;

/**
 * A dimension as the properties describe it, by the names of its columns.
 *
 * @param addColumns whether a field without a column gets one
 */
record DimensionSpec(
        List<String> key,
        String validFrom,
        String validTo,
        @Nullable String openEnd,
        @Nullable String surrogate,
        @Nullable String currentFlag,
        List<String> overwritten,
        List<String> untracked,
        boolean versionUnchanged,
        boolean addColumns,
        ChangeFields fields,
        FieldMatching matching) {

    DimensionLayout layout(Table table) {
        return DimensionLayout.of(
                table,
                table.columns(key),
                new Validity(table.column(validFrom), table.column(validTo), openEnd, matching.zone()),
                surrogate == null ? null : table.column(surrogate),
                currentFlag == null ? null : table.column(currentFlag));
    }

    MergeRules rules(DimensionLayout layout) {
        return MergeRules.of(
                layout, present(layout.table(), overwritten), present(layout.table(), untracked), versionUnchanged);
    }

    /** The type 1 and untracked columns that the table lacks, and that no field has brought yet. */
    List<String> awaited(Table table) {
        return Stream.concat(overwritten.stream(), untracked.stream())
                .filter(name -> addColumns && table.find(name).isEmpty())
                .toList();
    }

    private List<Column> present(Table table, List<String> names) {
        List<String> awaited = awaited(table);
        return table.columns(
                names.stream().filter(name -> !awaited.contains(name)).toList());
    }
}
