package org.nifitpcdi.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.nifitpcdi.format.ReaderFixture.row;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.apache.nifi.controller.AbstractControllerService;
import org.apache.nifi.csv.CSVReader;
import org.apache.nifi.schema.access.SchemaField;
import org.apache.nifi.schema.access.SchemaNotFoundException;
import org.apache.nifi.schemaregistry.services.SchemaRegistry;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.SimpleRecordSchema;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.apache.nifi.serialization.record.RecordSchema;
import org.apache.nifi.serialization.record.SchemaIdentifier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nifitpcdi.record.RowReader;

class DelimitedSchemaTest {
    private static final String SCHEMA = """
            {"type": "record", "name": "sale", "fields": [
              {"name": "id", "type": "long"},
              {"name": "note", "type": ["null", "string"], "default": null, "aliases": ["remark"]},
              {"name": "count", "type": "int", "default": 1},
              {"name": "paid", "type": ["null", "boolean"]},
              {"name": "weight", "type": ["null", "double"]},
              {"name": "price", "type": ["null", {"type": "bytes", "logicalType": "decimal", "precision": 6, "scale": 2}]},
              {"name": "day", "type": ["null", {"type": "int", "logicalType": "date"}]},
              {"name": "clock", "type": ["null", {"type": "int", "logicalType": "time-millis"}]},
              {"name": "at", "type": ["null", {"type": "long", "logicalType": "timestamp-micros"}]},
              {"name": "size", "type": ["null", {"type": "enum", "name": "size", "symbols": ["S", "L"]}]},
              {"name": "key", "type": ["null", {"type": "string", "logicalType": "uuid"}]}]}""";

    private final ReaderFixture reader = new ReaderFixture(new DelimitedReader())
            .with("Schema Access Strategy", "schema-text-property")
            .with("Treat First Line as Header", "true")
            .attribute("avro.schema", SCHEMA);

    private Object value(String field, String text) throws Exception {
        return reader.rows("id," + field + "\n1," + text).getFirst().get(field);
    }

    @Test
    void convertsValuesExactly() throws Exception {
        assertThat(value("price", " 12.50 ")).isEqualTo(new BigDecimal("12.50"));
        assertThat(value("price", "\"\"")).isNull();
        assertThat(value("day", "1886-07-22")).isEqualTo(LocalDate.of(1886, 7, 22));
        assertThat(value("clock", "23:59:58.125")).isEqualTo(LocalTime.parse("23:59:58.125"));
        assertThat(value("at", "2025-03-01 10:00:00.123456"))
                .isEqualTo(LocalDateTime.parse("2025-03-01T10:00:00.123456"));
        assertThat(value("at", "2025-03-01")).isEqualTo(LocalDateTime.parse("2025-03-01T00:00"));
        assertThat(value("at", "2025-11-02T01:30:00-05:00")).isEqualTo(Instant.parse("2025-11-02T06:30:00Z"));
        assertThat(value("size", "L")).isEqualTo("L");
        assertThat(value("key", "00000000-0000-0001-0000-00000000000A")).isEqualTo(new UUID(1, 10));
    }

    @Test
    void keepsATimeThatTheJvmZoneSkipsOnThePrivatePath() throws Exception {
        RowReader rows = (RowReader) reader.open("id,at\n1,2025-03-09 02:30:00");
        Object[] row = new Object[rows.getSchema().getFieldCount()];

        rows.nextRow(row);

        assertThat(row).contains(LocalDateTime.parse("2025-03-09T02:30"));
    }

    @Test
    void appliesPatternsStrictly() throws Exception {
        reader.with("Date Format", "d MMM yyyy")
                .with("Time Format", "h:mm a")
                .with("Timestamp Format", "dd.MM.yyyy HH:mm[XXX]");

        assertThat(value("day", "4 APR 1990")).isEqualTo(LocalDate.of(1990, 4, 4));
        assertThat(value("clock", "1:05 pm")).isEqualTo(LocalTime.of(13, 5));
        assertThat(value("at", "01.02.2025 13:00")).isEqualTo(LocalDateTime.parse("2025-02-01T13:00"));
        assertThat(value("at", "01.02.2025 13:00+02:00")).isEqualTo(Instant.parse("2025-02-01T11:00:00Z"));
        assertThat(reader.error("id,day\n1,30 Feb 2025"))
                .isEqualTo("Line 2: field [day]: value [30 Feb 2025] is not a valid date in the format d MMM yyyy");
    }

    @ParameterizedTest
    @CsvSource({
        "count, 1.5",
        "count, 3000000000",
        "paid, maybe",
        "price, 1.234",
        "price, 10000",
        "price, '12,50'",
        "day, 01/02/2025",
        "day, 2025-03-01 10:00:00",
        "size, M",
        "key, 1-2-3-4-5",
        "key, x"
    })
    void refusesAValueThatDoesNotFit(String field, String text) {
        assertThat(reader.error("id," + field + "\n\n1,\"" + text + "\""))
                .startsWith("Line 3: field [" + field + "]: value [" + text + "] ");
    }

    @Test
    void keepsABadValueAsTextWithoutCoercion() throws Exception {
        assertThat(reader.open("id,count\n1,many").nextRecord(false, false).toMap())
                .isEqualTo(row("id", 1L, "count", "many"));
    }

    @Test
    void honoursAliasesDefaultsAndRequiredFields() throws Exception {
        assertThat(reader.rows("Remark,id\nx,1")).containsExactly(row("id", 1L, "note", "x", "count", 1));
        assertThat(value("count", "")).isEqualTo(1);
        assertThat(reader.error("id,note\n,x")).contains("Line 2: field [id]", "does not allow null");
        assertThat(reader.error("note\nx")).contains("no column for field [id]");
    }

    @Test
    void refusesASchemaThatItCannotFill() {
        assertThat(reader.attribute("avro.schema", "{").error("")).startsWith("Schema Text is not an Avro schema");
        assertThat(reader.attribute("avro.schema", SCHEMA.replace("\"double\"", "\"real\""))
                        .error(""))
                .contains("real");
        assertThat(reader.attribute("avro.schema", SCHEMA.replace("\"double\"", "\"bytes\""))
                        .error(""))
                .contains("[weight]", "does not support");
    }

    @Test
    void givesTheRecordsOfCsvReader() throws Exception {
        String content = """
                note,id,count,paid,weight,price,day,clock,at,size,key
                "a, ""b""
                c",1,2,true,0.1,12.50,2025-03-01,10:00:00,2025-03-01 10:00:00,S,
                NA,-2,,false,,,,,,,
                """;
        ReaderFixture stock = new ReaderFixture(new CSVReader())
                .with("schema-access-strategy", "schema-text-property")
                .with("Skip Header Line", "true")
                .attribute("avro.schema", SCHEMA);
        for (ReaderFixture either : List.of(stock, reader)) {
            either.with("Null String", "NA")
                    .with("Date Format", "yyyy-MM-dd")
                    .with("Time Format", "HH:mm:ss")
                    .with("Timestamp Format", "yyyy-MM-dd HH:mm:ss");
        }
        RecordReader expected = stock.open(content);
        RecordReader actual = reader.open(content);

        assertThat(actual.getSchema().getFields())
                .isEqualTo(expected.getSchema().getFields());
        assertThat(actual.nextRecord().getValues())
                .isEqualTo(expected.nextRecord().getValues());
        assertThat(actual.nextRecord().getValues())
                .isEqualTo(expected.nextRecord().getValues());
        assertThat(actual.nextRecord()).isNull();
    }

    @Test
    void asksTheRegistryForEachFile() throws Exception {
        Registry registry = new Registry();
        reader.runner.addControllerService("registry", registry);
        reader.runner.enableControllerService(registry);
        reader.with("Schema Access Strategy", "schema-name")
                .with("Schema Registry", "registry")
                .attribute("schema.name", "sale");

        registry.saleType = RecordFieldType.SHORT;
        assertThat(reader.rows("id\n7")).containsExactly(row("id", (short) 7));
        registry.saleType = RecordFieldType.STRING;
        assertThat(reader.rows("id\n7")).containsExactly(row("id", "7"));
        assertThatThrownBy(() -> reader.attribute("schema.name", "other").rows("id\n7"))
                .isInstanceOf(SchemaNotFoundException.class);
    }

    private static final class Registry extends AbstractControllerService implements SchemaRegistry {
        private RecordFieldType saleType;

        @Override
        public RecordSchema retrieveSchema(SchemaIdentifier identifier) {
            return identifier.getName().orElseThrow().equals("sale")
                    ? new SimpleRecordSchema(List.of(new RecordField("id", saleType.getDataType())))
                    : null;
        }

        @Override
        public Set<SchemaField> getSuppliedSchemaFields() {
            return Set.of(SchemaField.SCHEMA_NAME);
        }
    }
}
