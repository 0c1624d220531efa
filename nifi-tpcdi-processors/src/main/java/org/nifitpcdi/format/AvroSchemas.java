package org.nifitpcdi.format;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.avro.JsonProperties;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.apache.nifi.serialization.SimpleRecordSchema;
import org.apache.nifi.serialization.record.DataType;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.apache.nifi.serialization.record.RecordSchema;
import org.apache.nifi.serialization.record.SchemaIdentifier;
import org.jspecify.annotations.Nullable;

/** Reads an Avro schema as a NiFi one, or throws an {@link IllegalArgumentException} that names the mistake. */
public final class AvroSchemas {
    private final boolean flat;
    private final Set<String> openRecords = new HashSet<>();

    private AvroSchemas(boolean flat) {
        this.flat = flat;
    }

    /** Takes only the types that a piece of text can hold. */
    static RecordSchema parse(String text) {
        return new AvroSchemas(true).schema(text);
    }

    /** Also takes bytes, records, arrays, maps and unions. */
    public static RecordSchema parseNested(String text) {
        return new AvroSchemas(false).schema(text);
    }

    private RecordSchema schema(String text) {
        Schema avro;
        try {
            // Column names often have spaces, and NiFi's own readers accept a default that is not of a union's first
            // type.
            avro = new Schema.Parser(NameValidator.NO_VALIDATION)
                    .setValidateDefaults(false)
                    .parse(text);
        } catch (RuntimeException e) {
            // The parser reports some mistakes, such as an unknown type, as a NullPointerException.
            throw new IllegalArgumentException(
                    "Schema Text is not an Avro schema: "
                            + String.valueOf(e.getMessage()).replace('\n', ' '),
                    e);
        }
        if (avro.getType() != Schema.Type.RECORD) {
            throw new IllegalArgumentException("Schema Text must be an Avro schema of type record");
        }
        SimpleRecordSchema schema = new SimpleRecordSchema(
                fields(avro),
                text,
                "avro",
                SchemaIdentifier.builder().name(avro.getName()).build());
        schema.setSchemaName(avro.getName());
        schema.setSchemaNamespace(avro.getNamespace());
        return schema;
    }

    private List<RecordField> fields(Schema record) {
        if (!openRecords.add(record.getFullName())) {
            throw new IllegalArgumentException(
                    "Schema Text nests record [" + record.getName() + "] in itself, which columns cannot hold");
        }
        List<RecordField> fields = record.getFields().stream().map(this::field).toList();
        openRecords.remove(record.getFullName());
        return fields;
    }

    private RecordField field(Schema.Field field) {
        DataType type = type(field.schema(), field);
        Object defaultValue = field.defaultVal() instanceof JsonProperties.Null ? null : field.defaultVal();
        if (defaultValue != null && valueTypes(field.schema()).getFirst().getLogicalType() != null) {
            throw unsupported(field, "a default for a logical type");
        }
        return new RecordField(
                field.name(),
                type,
                defaultValue instanceof List<?> items ? items.toArray() : defaultValue,
                field.aliases(),
                field.schema().isNullable());
    }

    private static List<Schema> valueTypes(Schema avro) {
        List<Schema> types = avro.isUnion() ? avro.getTypes() : List.of(avro);
        return types.stream().filter(type -> !type.isNullable()).toList();
    }

    private DataType type(Schema avro, Schema.Field field) {
        List<DataType> types = new ArrayList<>();
        for (Schema member : valueTypes(avro)) {
            DataType scalar = scalar(member);
            types.add(scalar == null ? nested(member, field) : scalar);
        }
        if (types.isEmpty() || (flat && types.size() > 1)) {
            throw unsupported(field, "type " + field.schema());
        }
        return types.size() == 1 ? types.getFirst() : RecordFieldType.CHOICE.getChoiceDataType(types);
    }

    private DataType nested(Schema avro, Schema.Field field) {
        if (flat) {
            throw unsupported(field, "type " + field.schema());
        }
        return switch (avro.getType()) {
            case BYTES, FIXED -> RecordFieldType.ARRAY.getArrayDataType(RecordFieldType.BYTE.getDataType());
            case ARRAY -> RecordFieldType.ARRAY.getArrayDataType(type(avro.getElementType(), field));
            case MAP -> RecordFieldType.MAP.getMapDataType(type(avro.getValueType(), field));
            case RECORD -> RecordFieldType.RECORD.getRecordDataType(new SimpleRecordSchema(fields(avro)));
            default -> throw unsupported(field, "type " + field.schema());
        };
    }

    private static @Nullable DataType scalar(Schema avro) {
        LogicalType logical = avro.getLogicalType();
        if (logical instanceof LogicalTypes.Decimal decimal) {
            return RecordFieldType.DECIMAL.getDecimalDataType(decimal.getPrecision(), decimal.getScale());
        }
        if (avro.getType() == Schema.Type.ENUM) {
            return RecordFieldType.ENUM.getEnumDataType(avro.getEnumSymbols());
        }
        RecordFieldType type =
                switch (logical == null ? avro.getType().getName() : logical.getName()) {
                    case "string" -> RecordFieldType.STRING;
                    case "boolean" -> RecordFieldType.BOOLEAN;
                    case "int" -> RecordFieldType.INT;
                    case "long" -> RecordFieldType.LONG;
                    case "float" -> RecordFieldType.FLOAT;
                    case "double" -> RecordFieldType.DOUBLE;
                    case "uuid" -> RecordFieldType.UUID;
                    case "date" -> RecordFieldType.DATE;
                    case "time-millis", "time-micros" -> RecordFieldType.TIME;
                    case "timestamp-millis",
                            "timestamp-micros",
                            "timestamp-nanos",
                            "local-timestamp-millis",
                            "local-timestamp-micros",
                            "local-timestamp-nanos" -> RecordFieldType.TIMESTAMP;
                    default -> null;
                };
        return type == null ? null : type.getDataType();
    }

    private static IllegalArgumentException unsupported(Schema.Field field, String what) {
        return new IllegalArgumentException(
                "Schema Text gives field [" + field.name() + "] " + what + ", which this service does not support");
    }
}
