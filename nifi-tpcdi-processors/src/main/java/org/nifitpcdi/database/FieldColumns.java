package org.nifitpcdi.database;

import java.util.Set;
import org.apache.nifi.serialization.record.DataType;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.apache.nifi.serialization.record.type.ArrayDataType;
import org.apache.nifi.serialization.record.type.ChoiceDataType;
import org.apache.nifi.serialization.record.type.DecimalDataType;

/**
 * Chooses the column for a record field. A schema that is inferred shows only what one FlowFile held, so whole numbers
 * and floats get the widest type of their kind, and text has no limit.
 */
public final class FieldColumns {
    private static final Set<Kind> NUMBERS = Set.of(Kind.BIGINT, Kind.DECIMAL, Kind.DOUBLE);

    private FieldColumns() {}

    /** A nullable column that holds values of the given type. */
    public static NewColumn of(String name, DataType type) {
        NewColumn column = type instanceof DecimalDataType decimal
                ? new NewColumn(name, Kind.DECIMAL, decimal.getPrecision(), decimal.getScale(), NewColumn.Rule.NOT_NULL)
                : NewColumn.of(name, kind(type));
        return column.with(NewColumn.Rule.NULLABLE);
    }

    private static Kind kind(DataType type) {
        return switch (type.getFieldType()) {
            case BYTE, SHORT, INT, LONG -> Kind.BIGINT;
            case BIGINT, DECIMAL -> Kind.DECIMAL;
            case FLOAT, DOUBLE -> Kind.DOUBLE;
            case BOOLEAN -> Kind.BOOLEAN;
            case STRING, CHAR, ENUM -> Kind.TEXT;
            case DATE -> Kind.DATE;
            case TIME -> Kind.TIME;
            case TIMESTAMP -> Kind.TIMESTAMP;
            case UUID -> Kind.UUID;
            case ARRAY ->
                RecordFieldType.BYTE.getDataType().equals(((ArrayDataType) type).getElementType())
                        ? Kind.BINARY
                        : Kind.JSON;
            case RECORD, MAP -> Kind.JSON;
            case CHOICE ->
                ((ChoiceDataType) type)
                        .getPossibleSubTypes().stream()
                                .map(FieldColumns::kind)
                                .reduce(FieldColumns::wider)
                                .orElse(Kind.TEXT);
        };
    }

    private static Kind wider(Kind one, Kind other) {
        if (one == other) {
            return one;
        }
        if (NUMBERS.contains(one) && NUMBERS.contains(other)) {
            return Kind.DECIMAL;
        }
        return one == Kind.JSON || other == Kind.JSON ? Kind.JSON : Kind.TEXT;
    }
}
