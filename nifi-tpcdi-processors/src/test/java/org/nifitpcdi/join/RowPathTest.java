package org.nifitpcdi.join;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.Date;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.nifi.controller.AbstractControllerService;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.serialization.AbstractRecordSetWriter;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.RecordSetWriter;
import org.apache.nifi.serialization.RecordSetWriterFactory;
import org.apache.nifi.serialization.SimpleRecordSchema;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordSchema;
import org.junit.jupiter.api.Test;
import org.nifitpcdi.format.DelimitedReader;
import org.nifitpcdi.parquet.DirectParquetReader;
import org.nifitpcdi.parquet.DirectParquetWriter;
import org.nifitpcdi.record.RowReader;
import org.nifitpcdi.record.RowWriter;

/** What a writer that takes rows is given. */
class RowPathTest {
    private final List<Object> written = new ArrayList<>();

    @Test
    void rowsKeepJavaTimeValuesAndAbsentFields() {
        join(false);

        assertThat(written).containsExactly(List.of(1, LocalDate.of(2025, 3, 1), RowReader.ABSENT));
    }

    @Test
    void aWriterWithASchemaOfItsOwnGetsRecords() {
        join(true);

        assertThat(written).containsExactly(Map.of("id", 1, "day", Date.valueOf("2025-03-01")));
    }

    @Test
    void parquetComesOutAsItWentInWhetherSpilledOrNot() {
        JoinFixture join = new JoinFixture("id")
                .typed(
                        Role.ORIGINAL,
                        "id:'int'",
                        "at:{'type':'long','logicalType':'timestamp-micros'}",
                        "sum:{'type':'bytes','logicalType':'decimal','precision':30,'scale':2}",
                        "tags:{'type':'map','values':{'type':'array','items':'long'}}",
                        "inner:{'type':'record','name':'part','fields':[{'name':'a','type':'string'}]}");
        join.with("Join Type", "semi").processor.service("Record Writer", new DirectParquetWriter(), Map.of());
        byte[] parquet = join.joined(
                        "{'id':1,'at':1740787200123,'sum':'12345678901234567890.10','tags':{'k':[1,2]},'inner':{'a':'x'}}",
                        "{'id':1}")
                .toByteArray();
        join.reading(Role.ORIGINAL, new DirectParquetReader(), Map.of());

        for (String memory : List.of("64 MB", "1 B")) {
            join.with("Memory Limit", memory).runner.clearTransferState();
            join.runner.enqueue(parquet, Map.of("enrichment.group.id", "1", "enrichment.role", "ORIGINAL"));
            join.enqueue("1", Role.ENRICHMENT, "{'id':1}");
            join.runner.run();

            assertThat(join.attributes("joined", "record.count")).containsExactly("1");
            assertThat(join.runner
                            .getFlowFilesForRelationship("joined")
                            .getFirst()
                            .toByteArray())
                    .isEqualTo(parquet);
        }
    }

    @Test
    void numbersFromParquetAreCheckedAgainstTheColumnsThatTheyGoTo() {
        JoinFixture join = new JoinFixture("id")
                .typed(
                        Role.ORIGINAL,
                        "id:'int'",
                        "n:['null','long']",
                        "sum:['null',{'type':'bytes','logicalType':'decimal','precision':15,'scale':2}]");
        join.with("Join Type", "semi").processor.service("Record Writer", new DirectParquetWriter(), Map.of());
        byte[] parquet = join.joined(
                        "{'id':1,'n':-3000000000,'sum':'-12.50'}{'id':1}{'id':1,'n':7,'sum':'0.10'}", "{'id':1}")
                .toByteArray();
        join.reading(Role.ORIGINAL, new DirectParquetReader(), Map.of());
        Function<Map<String, String>, String> rejoin = types -> {
            join.processor.service("Record Writer", new DirectParquetWriter(), types);
            join.runner.clearTransferState();
            join.runner.enqueue(
                    parquet, Map.of("enrichment.group.id", types.toString(), "enrichment.role", "ORIGINAL"));
            join.enqueue(types.toString(), Role.ENRICHMENT, "{'id':1}");
            join.runner.run();
            return join.runner.getFlowFilesForRelationship("joined").stream()
                    .map(file -> rows(file.toByteArray()))
                    .findAny()
                    .orElseGet(() -> join.attributes("failure", "error.message").getFirst());
        };

        assertThat(rejoin.apply(Map.of())).isEqualTo("[1, -3000000000, -12.50][1, null, null][1, 7, 0.10]");
        assertThat(rejoin.apply(Map.of("n", "decimal(12,2)", "sum", "decimal(3,1)")))
                .isEqualTo("[1, -3000000000.00, -12.5][1, null, null][1, 7.00, 0.1]");
        assertThat(rejoin.apply(Map.of("n", "string", "sum", "string")))
                .isEqualTo("[1, -3000000000, -12.50][1, null, null][1, 7, 0.10]");
        assertThat(rejoin.apply(Map.of("n", "int32"))).contains("Record 1", "[n]", "[-3000000000]");
        assertThat(rejoin.apply(Map.of("n", "uint64"))).contains("Record 1", "[n]", "[-3000000000]");
        assertThat(rejoin.apply(Map.of("sum", "decimal(3,2)"))).contains("Record 1", "[sum]", "[-12.50]");
        assertThat(rejoin.apply(Map.of("sum", "int64"))).contains("Record 1", "[sum]", "[-12.50]");
    }

    private static String rows(byte[] parquet) {
        StringBuilder rows = new StringBuilder();
        try (RecordReader reader = new DirectParquetReader()
                .createRecordReader(Map.of(), new ByteArrayInputStream(parquet), parquet.length, null)) {
            for (Record record = reader.nextRecord(); record != null; record = reader.nextRecord()) {
                rows.append(Arrays.toString(record.getValues()));
            }
        } catch (IOException | MalformedRecordException e) {
            throw new AssertionError(e);
        }
        return rows.toString();
    }

    private void join(boolean ownSchema) {
        JoinFixture join = new JoinFixture("id")
                .reading(
                        Role.ORIGINAL,
                        new DelimitedReader(),
                        Map.of(
                                "Schema Access Strategy",
                                "schema-text-property",
                                "Schema Text",
                                JoinFixture.schema("id:'int'", "day:{'type':'int','logicalType':'date'}")))
                .typed(Role.ENRICHMENT, "id:'int'", "note:['null','string']");
        join.processor.service("Record Writer", new Service(ownSchema), Map.of());
        join.joined("1,2025-03-01", "{'id':1}").assertAttributeEquals("record.count", "1");
    }

    private final class Service extends AbstractControllerService implements RecordSetWriterFactory {
        private final boolean ownSchema;

        Service(boolean ownSchema) {
            this.ownSchema = ownSchema;
        }

        @Override
        public RecordSchema getSchema(Map<String, String> attributes, RecordSchema given) {
            return ownSchema ? new SimpleRecordSchema(given.getFields().reversed()) : given;
        }

        @Override
        public RecordSetWriter createWriter(
                ComponentLog log, RecordSchema schema, OutputStream out, Map<String, String> attributes) {
            return new Writer(out);
        }
    }

    private final class Writer extends AbstractRecordSetWriter implements RowWriter {
        Writer(OutputStream out) {
            super(out);
        }

        @Override
        public void writeRow(Object[] row) {
            written.add(Arrays.asList(row.clone()));
            incrementRecordCount();
        }

        @Override
        protected Map<String, String> writeRecord(Record record) {
            written.add(record.toMap());
            return Map.of();
        }

        @Override
        public String getMimeType() {
            return "text/plain";
        }
    }
}
