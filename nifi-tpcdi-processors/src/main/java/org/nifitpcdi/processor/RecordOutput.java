package org.nifitpcdi.processor;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.flowfile.attributes.CoreAttributes;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.schema.access.SchemaNotFoundException;
import org.apache.nifi.serialization.RecordSetWriter;
import org.apache.nifi.serialization.RecordSetWriterFactory;
import org.apache.nifi.serialization.SimpleRecordSchema;
import org.apache.nifi.serialization.WriteResult;
import org.apache.nifi.serialization.record.MapRecord;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.RowWriter;

/** A new FlowFile of records. */
public final class RecordOutput implements AutoCloseable {
    /** Stock writers pass on a few kilobytes at a time, and each becomes a system call. */
    private static final int BUFFER_BYTES = 64 << 10;

    private final ProcessSession session;
    private final OutputStream stream;
    private final RecordSetWriter writer;
    private final RecordSchema schema;
    private final FlowFile flowFile;
    private final @Nullable RowWriter direct;
    private final RowRecords records;
    private boolean closed;

    /** Starts writing records of the given schema, or of the one that the writer has been told to use. */
    public RecordOutput(
            ProcessSession session,
            FlowFile flowFile,
            RecordSetWriterFactory factory,
            RecordSchema schema,
            ComponentLog log)
            throws IOException, SchemaNotFoundException {
        this.session = session;
        this.flowFile = flowFile;
        this.schema = schema;
        RecordSchema written = factory.getSchema(flowFile.getAttributes(), schema);
        stream = new BufferedOutputStream(session.write(flowFile), BUFFER_BYTES);
        try {
            writer = factory.createWriter(log, written, stream, flowFile);
            writer.beginRecordSet();
        } catch (IOException | SchemaNotFoundException | RuntimeException e) {
            stream.close();
            throw e;
        }
        // A writer with a schema of its own picks its fields by name, which takes a record.
        direct = writer instanceof RowWriter rows && written.getFieldNames().equals(schema.getFieldNames())
                ? rows
                : null;
        records = new RowRecords(schema);
    }

    /** The schema with fields added; one that it has already, by the same name, is replaced. */
    public static RecordSchema extend(RecordSchema schema, List<RecordField> added) {
        Map<String, RecordField> fields = new LinkedHashMap<>();
        Stream.concat(schema.getFields().stream(), added.stream())
                .forEach(field -> fields.put(field.getFieldName(), field));
        return new SimpleRecordSchema(List.copyOf(fields.values()));
    }

    public void write(Map<String, @Nullable Object> values) throws IOException {
        writer.write(new MapRecord(schema, values));
    }

    /** Writes one value per field of the schema, as {@link RowWriter#writeRow} takes them. The array can be reused. */
    public void writeRow(@Nullable Object[] row) throws IOException {
        if (direct != null) {
            direct.writeRow(row);
        } else {
            writer.write(records.of(row));
        }
    }

    public boolean takesLentNumbers() {
        return direct != null && direct.takesLentNumbers();
    }

    /** Completes the content, and gives the FlowFile with its record attributes. */
    public FlowFile finish() throws IOException {
        WriteResult result = writer.finishRecordSet();
        close();
        Map<String, String> attributes = new HashMap<>(result.getAttributes());
        attributes.put("record.count", Integer.toString(result.getRecordCount()));
        attributes.put(CoreAttributes.MIME_TYPE.key(), writer.getMimeType());
        return session.putAllAttributes(flowFile, attributes);
    }

    @Override
    public void close() throws IOException {
        if (!closed) {
            closed = true;
            try (stream) {
                writer.close();
            }
        }
    }
}
