package org.nifitpcdi.testing;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;

/** Avro as ExecuteSQL writes it by default: every field is nullable, and dates and decimals are strings. */
public final class QueryResults {
    private QueryResults() {}

    /** Each field is a name and an Avro type, such as {@code id long}. */
    public static byte[] avro(List<String> fields, Object[]... rows) throws IOException {
        SchemaBuilder.FieldAssembler<Schema> builder =
                SchemaBuilder.record("result").fields();
        for (String field : fields) {
            String[] parts = field.split(" ");
            builder.name(parts[0]).type().optional().type(parts[1]);
        }
        Schema schema = builder.endRecord();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (DataFileWriter<GenericRecord> writer = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
            writer.create(schema, out);
            for (Object[] row : rows) {
                GenericRecord record = new GenericData.Record(schema);
                for (int i = 0; i < row.length; i++) {
                    record.put(i, row[i]);
                }
                writer.append(record);
            }
        }
        return out.toByteArray();
    }
}
