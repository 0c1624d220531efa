package org.nifitpcdi.vault;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.nifitpcdi.database.Ddl;
import org.nifitpcdi.database.FieldColumns;
import org.nifitpcdi.database.Index;
import org.nifitpcdi.database.Kind;
import org.nifitpcdi.database.NewColumn;
import org.nifitpcdi.database.SetupException;
import org.nifitpcdi.record.Names;

/** Works out the statements that create a table of a vault, with the types of the records' fields. */
final class VaultDdl {
    private static final int HASH_BYTES = 32;
    private static final int SEQUENCE_DIGITS = 38;
    private static final int SOURCE_LENGTH = 255;

    private VaultDdl() {}

    /** Where no fields are known, their columns are text. */
    static List<String> create(Ddl ddl, String schema, TableSpec table, VaultSpec vault, List<RecordField> fields) {
        List<NewColumn> columns = new ArrayList<>();
        for (Clause clause : Stream.concat(Stream.of(table.keyClause()), table.valueClauses().stream())
                .toList()) {
            table.get(clause).forEach(pair -> columns.add(column(table, clause, pair, fields)));
        }
        String flag = table.flag();
        if (flag != null) {
            columns.add(NewColumn.of(flag, Kind.BOOLEAN));
        }
        VaultSpec.Columns stamps = vault.columns();
        columns.add(NewColumn.of(stamps.loadDate(), Kind.INSTANT));
        columns.add(NewColumn.text(stamps.recordSource(), SOURCE_LENGTH));
        if (table.kind().isSatellite() && vault.control().time() != null) {
            columns.add(NewColumn.of(stamps.effectiveTime(), Kind.INSTANT));
        }
        if (table.kind().isSatellite() && vault.control().sequence() != null) {
            columns.add(new NewColumn(stamps.sequence(), Kind.DECIMAL, SEQUENCE_DIGITS, 0, NewColumn.Rule.NOT_NULL));
        }
        return ddl.createTable(schema, table.name(), columns, indexes(table, stamps.loadDate()));
    }

    private static List<Index> indexes(TableSpec table, String loadDate) {
        List<String> key = new ArrayList<>(names(table, Clause.DRIVING_KEY));
        key.addAll(names(table, Clause.KEY));
        if (table.kind().isSatellite()) {
            key.add(loadDate);
        }
        if (table.kind() == TableKind.MULTI_ACTIVE) {
            key.addAll(names(table, Clause.CHILD_KEY));
            key.addAll(names(table, Clause.HASHDIFF));
        }
        Index primary = new Index(key, Index.Role.PRIMARY_KEY);
        return table.kind() == TableKind.HUB
                ? List.of(primary, new Index(names(table, Clause.BUSINESS_KEY), Index.Role.PLAIN))
                : List.of(primary);
    }

    private static List<String> names(TableSpec table, Clause clause) {
        return table.get(clause).stream().map(Names.Pair::right).toList();
    }

    private static NewColumn column(TableSpec table, Clause clause, Names.Pair pair, List<RecordField> fields) {
        int field = Names.indexOf(fields.stream().map(RecordField::getFieldName).toList(), pair.left());
        if (field < 0 && !fields.isEmpty()) {
            throw new SetupException("Cannot create table [" + table.name() + "], since the records have no field ["
                    + pair.left() + "]");
        }
        NewColumn column = FieldColumns.of(
                pair.right(),
                field < 0
                        ? RecordFieldType.STRING.getDataType()
                        : fields.get(field).getDataType());
        if (clause.holdsHashes()) {
            return column.kind() == Kind.BINARY
                    ? new NewColumn(pair.right(), Kind.BINARY, HASH_BYTES, 0, NewColumn.Rule.NOT_NULL)
                    : NewColumn.text(pair.right(), 2 * HASH_BYTES);
        }
        return clause == Clause.CHILD_KEY ? column.with(NewColumn.Rule.NOT_NULL) : column;
    }
}
