package org.nifitpcdi.dimension;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.nifi.serialization.record.RecordField;
import org.nifitpcdi.database.Column;
import org.nifitpcdi.database.Dialect;
import org.nifitpcdi.database.FieldColumns;
import org.nifitpcdi.database.Index;
import org.nifitpcdi.database.Kind;
import org.nifitpcdi.database.NewColumn;
import org.nifitpcdi.database.SetupException;
import org.nifitpcdi.database.Table;
import org.nifitpcdi.record.BadRecord;
import org.nifitpcdi.record.Names;

/** Works out the statements that give a dimension the columns and indexes which its properties and records need. */
final class DimensionDdl {
    private final Dialect database;
    private final DimensionSpec spec;

    DimensionDdl(Dialect database, DimensionSpec spec) {
        this.database = database;
        this.spec = spec;
    }

    /** The statements that create the table. Where no fields are known, its key is text. */
    List<String> create(String schema, String name, List<RecordField> fields) {
        List<NewColumn> payload = fromFields(fields);
        if (!fields.isEmpty() && spec.key().stream().anyMatch(column -> Names.indexOf(names(payload), column) < 0)) {
            throw new SetupException("Cannot create table [" + name + "]: its key " + spec.key()
                    + " is not among the fields " + names(payload));
        }
        List<NewColumn> columns = roles(payload, Kind.INSTANT);
        List<String> taken = names(columns);
        List<String> version = names(columns.stream()
                .filter(column -> Names.indexOf(spec.key(), column.name()) >= 0)
                .toList());
        payload.stream()
                .filter(column -> Names.indexOf(taken, column.name()) < 0)
                .forEach(column -> columns.add(columns.size() - trailing(), column));
        List<String> unique =
                Stream.concat(version.stream(), Stream.of(spec.validFrom())).toList();
        String surrogate = spec.surrogate();
        return database.ddl()
                .createTable(
                        schema,
                        name,
                        columns,
                        surrogate == null
                                ? List.of(new Index(unique, Index.Role.PRIMARY_KEY))
                                : List.of(
                                        new Index(List.of(surrogate), Index.Role.PRIMARY_KEY),
                                        new Index(unique, Index.Role.UNIQUE)));
    }

    /** Refuses a table that lacks a column with a role, and says how to add it. */
    void requireRoles(Table table, List<RecordField> fields) {
        Kind validity = table.find(spec.validFrom())
                .or(() -> table.find(spec.validTo()))
                .map(column -> column.type().kind())
                .orElse(Kind.INSTANT);
        List<NewColumn> missing = missing(table, roles(fromFields(fields), validity)).stream()
                .map(column -> column.rule() == NewColumn.Rule.NOT_NULL ? column.with(NewColumn.Rule.NULLABLE) : column)
                .toList();
        if (!missing.isEmpty()) {
            throw new SetupException("Table [" + table + "] has no column " + names(missing)
                    + ". Correct the property that names it, or run: " + String.join("; ", additions(table, missing)));
        }
    }

    /** The statements that add a column for each field which needs one. Refuses the fields if that is not allowed. */
    List<String> extend(Table table, List<RecordField> fields) {
        List<NewColumn> missing = missing(table, fromFields(fields));
        if (spec.addColumns()) {
            return additions(table, missing);
        }
        if (!missing.isEmpty() && !spec.matching().ignoreUnmatched()) {
            throw new SetupException("Field " + names(missing) + " has no column in table [" + table
                    + "]. Use Add Columns, Field Mapping, Ignored Fields or Unmatched Fields, or run: "
                    + String.join("; ", additions(table, missing)));
        }
        return List.of();
    }

    /** What is amiss with the table, but does not stop a load. */
    Optional<String> warning(DimensionLayout layout) {
        Table table = layout.table();
        List<String> warnings = new ArrayList<>();
        List<Column> version = Stream.concat(
                        table.columns(spec.key()).stream(),
                        Stream.of(layout.validity().from()))
                .toList();
        database.ddl().missingIndex(table, "natural key", layout.key(), version).ifPresent(warnings::add);
        Column surrogate = layout.surrogate();
        if (surrogate != null && surrogate.fill() == Column.Fill.NONE) {
            database.ddl()
                    .missingIndex(table, "surrogate key", List.of(surrogate), List.of(surrogate))
                    .ifPresent(warnings::add);
        }
        if (!spec.awaited(table).isEmpty()) {
            warnings.add("Table [" + table + "] has no column " + spec.awaited(table)
                    + " yet, which Type 1 Columns or Untracked Columns names: check its spelling");
        }
        return warnings.stream().reduce((one, other) -> one + ". " + other);
    }

    /** The surrogate key, the natural key, and the columns that stand after the payload. */
    private List<NewColumn> roles(List<NewColumn> fromFields, Kind validity) {
        List<NewColumn> columns = new ArrayList<>();
        if (spec.surrogate() != null) {
            columns.add(NewColumn.of(spec.surrogate(), Kind.BIGINT).with(NewColumn.Rule.IDENTITY));
        }
        for (String name : spec.key()) {
            int field = Names.indexOf(names(fromFields), name);
            columns.add(
                    field < 0
                            ? NewColumn.of(name, Kind.TEXT)
                            : fromFields.get(field).with(NewColumn.Rule.NOT_NULL));
        }
        columns.add(NewColumn.of(spec.validFrom(), validity));
        columns.add(NewColumn.of(spec.validTo(), validity).with(NewColumn.Rule.NULLABLE));
        if (spec.currentFlag() != null) {
            columns.add(NewColumn.of(spec.currentFlag(), Kind.BOOLEAN));
        }
        return columns;
    }

    private int trailing() {
        return spec.currentFlag() == null ? 2 : 3;
    }

    /** A field that steers changes gets a column only if a property names that. */
    private List<NewColumn> fromFields(List<RecordField> fields) {
        List<String> named = Stream.of(spec.key(), spec.overwritten(), spec.untracked())
                .flatMap(List::stream)
                .toList();
        List<NewColumn> columns = new ArrayList<>();
        for (RecordField field : fields) {
            spec.matching()
                    .columnName(field.getFieldName())
                    .filter(name -> !name.equals(BadRecord.REASON_FIELD))
                    .filter(name -> Names.indexOf(spec.fields().names(), field.getFieldName()) < 0
                            || Names.indexOf(named, name) >= 0)
                    .ifPresent(name -> columns.add(FieldColumns.of(name.strip(), field.getDataType())));
        }
        return columns;
    }

    private static List<NewColumn> missing(Table table, List<NewColumn> wanted) {
        return wanted.stream()
                .filter(column -> table.find(column.name()).isEmpty())
                .toList();
    }

    private List<String> additions(Table table, List<NewColumn> columns) {
        return columns.stream()
                .map(column -> database.ddl().addColumn(table, column))
                .toList();
    }

    private static List<String> names(List<NewColumn> columns) {
        return columns.stream().map(NewColumn::name).toList();
    }
}
