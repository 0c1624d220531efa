package org.nifitpcdi.format;

import java.util.List;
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

/** Reads a flat Avro schema as a NiFi one. */
final class AvroSchemas {
    private AvroSchemas() {}

    static RecordSchema parse(String text) {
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
                avro.getFields().stream().map(AvroSchemas::field).toList(),
                text,
                "avro",
                SchemaIdentifier.builder().name(avro.getName()).build());
        schema.setSchemaName(avro.getName());
        schema.setSchemaNamespace(avro.getNamespace());
        return schema;
    }

    private static RecordField field(Schema.Field field) {
        List<Schema> types = field.schema().isUnion() ? field.schema().getTypes() : List.of(field.schema());
        List<Schema> valueTypes =
                types.stream().filter(type -> !type.isNullable()).toList();
        DataType type = valueTypes.size() == 1 ? type(valueTypes.getFirst()) : null;
        if (type == null) {
            throw unsupported(field, "type " + field.schema());
        }
        Object defaultValue = field.defaultVal() instanceof JsonProperties.Null ? null : field.defaultVal();
        if (defaultValue != null && valueTypes.getFirst().getLogicalType() != null) {
            throw unsupported(field, "a default for a logical type");
        }
        return new RecordField(
                field.name(),
                type,
                defaultValue,
                field.aliases(),
                field.schema().isNullable());
    }

    private static @Nullable DataType type(Schema avro) {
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
                "Schema Text gives field [" + field.name() + "] " + what + ", which this reader does not support");
    }
}
