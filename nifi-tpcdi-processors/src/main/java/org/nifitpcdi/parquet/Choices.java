package org.nifitpcdi.parquet;

import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.nifi.serialization.SimpleRecordSchema;
import org.apache.nifi.serialization.record.DataType;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.apache.nifi.serialization.record.type.ArrayDataType;
import org.apache.nifi.serialization.record.type.ChoiceDataType;
import org.apache.nifi.serialization.record.type.MapDataType;
import org.apache.nifi.serialization.record.type.RecordDataType;
import org.jspecify.annotations.Nullable;

/** Finds the one type that holds every alternative of a choice, since a Parquet column has only one. */
final class Choices {
    private static final List<RecordFieldType> INTEGERS = List.of(
            RecordFieldType.BYTE,
            RecordFieldType.SHORT,
            RecordFieldType.INT,
            RecordFieldType.LONG,
            RecordFieldType.BIGINT);
    private static final Set<RecordFieldType> NESTED =
            EnumSet.of(RecordFieldType.RECORD, RecordFieldType.ARRAY, RecordFieldType.MAP);

    private Choices() {}

    /** Gives any other type as it is. Inference leaves the element type of an empty array null, which counts as text. */
    static DataType widen(@Nullable DataType type) {
        List<DataType> types = alternatives(type).distinct().toList();
        if (types.size() <= 1) {
            return types.isEmpty() ? RecordFieldType.STRING.getDataType() : types.getFirst();
        }
        Set<RecordFieldType> kinds = types.stream().map(DataType::getFieldType).collect(Collectors.toSet());
        if (Collections.disjoint(kinds, NESTED)) {
            return scalar(types, kinds);
        }
        if (kinds.size() > 1) {
            throw new IllegalArgumentException("no column type holds all of " + types + ": give the field one type");
        }
        return switch (types.getFirst()) {
            case ArrayDataType ignored ->
                RecordFieldType.ARRAY.getArrayDataType(choice(
                        types.stream().flatMap(array -> alternatives(((ArrayDataType) array).getElementType()))));
            case MapDataType ignored ->
                RecordFieldType.MAP.getMapDataType(
                        choice(types.stream().flatMap(map -> alternatives(((MapDataType) map).getValueType()))));
            default -> merged(types);
        };
    }

    private static Stream<DataType> alternatives(@Nullable DataType type) {
        return type instanceof ChoiceDataType choice
                ? choice.getPossibleSubTypes().stream().flatMap(Choices::alternatives)
                : Stream.ofNullable(type);
    }

    private static DataType choice(Stream<DataType> types) {
        return RecordFieldType.CHOICE.getChoiceDataType(types.toList());
    }

    private static DataType scalar(List<DataType> types, Set<RecordFieldType> kinds) {
        Set<RecordFieldType> others = EnumSet.copyOf(kinds);
        INTEGERS.forEach(others::remove);
        if (others.isEmpty()) {
            return Collections.max(kinds, Comparator.comparing(INTEGERS::indexOf))
                    .getDataType();
        }
        if (others.equals(Set.of(RecordFieldType.DECIMAL))) {
            Encodings.Digits digits = types.stream()
                    .map(Encodings.Digits::of)
                    .reduce(Encodings.Digits::widen)
                    .orElseThrow();
            return RecordFieldType.DECIMAL.getDecimalDataType(digits.precision(), digits.fraction());
        }
        if (Set.of(RecordFieldType.DECIMAL, RecordFieldType.FLOAT, RecordFieldType.DOUBLE)
                .containsAll(others)) {
            return RecordFieldType.DOUBLE.getDataType();
        }
        return kinds.equals(Set.of(RecordFieldType.DATE, RecordFieldType.TIMESTAMP))
                ? RecordFieldType.TIMESTAMP.getDataType()
                : RecordFieldType.STRING.getDataType();
    }

    private static DataType merged(List<DataType> records) {
        Map<String, DataType> types = new LinkedHashMap<>();
        for (DataType type : records) {
            if (type instanceof RecordDataType record && record.getChildSchema() != null) {
                record.getChildSchema()
                        .getFields()
                        .forEach(field -> types.merge(
                                field.getFieldName(),
                                field.getDataType(),
                                (first, second) -> choice(Stream.of(first, second))));
            }
        }
        return RecordFieldType.RECORD.getRecordDataType(new SimpleRecordSchema(types.entrySet().stream()
                .map(entry -> new RecordField(entry.getKey(), entry.getValue()))
                .toList()));
    }
}
