package org.nifitpcdi.processor;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.Relationship;
import org.apache.nifi.schema.access.SchemaNotFoundException;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.RecordReaderFactory;
import org.apache.nifi.serialization.RecordSetWriterFactory;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.database.Load;
import org.nifitpcdi.database.SetupException;
import org.nifitpcdi.record.BadRecord;
import org.nifitpcdi.record.BadRecordException;

/** The work on one incoming FlowFile: reads its records, and owns the FlowFiles made from it until they are routed. */
public final class Job {
    private final ProcessSession session;
    private final FlowFile input;
    private final Settings settings;
    private final PropertyDescriptor writer;
    private final ComponentLog log;
    private final List<AutoCloseable> open = new ArrayList<>();
    private final List<FlowFile> created = new ArrayList<>();
    private final Map<Relationship, Output> outputs = new LinkedHashMap<>();
    private final Map<Relationship, FlowFile> finished = new LinkedHashMap<>();
    private long rejectedCount;

    /** Records for a relationship. Their FlowFile is made with the first. */
    public final class Output {
        private final PropertyDescriptor factory;
        private @Nullable RecordOutput records;

        private Output(PropertyDescriptor factory) {
            this.factory = factory;
        }

        public void write(Supplier<RecordSchema> schema, Map<String, @Nullable Object> values) throws IOException {
            if (records == null) {
                records = start(factory, schema.get());
            }
            records.write(values);
        }
    }

    Job(ProcessSession session, FlowFile input, Settings settings, PropertyDescriptor writer, ComponentLog log) {
        this.session = session;
        this.input = input;
        this.settings = settings;
        this.writer = writer;
        this.log = log;
    }

    FlowFile input() {
        return input;
    }

    public Settings settings() {
        return settings;
    }

    /** Reads the records from their start. */
    public RecordReader read() throws IOException, MalformedRecordException {
        InputStream content = session.read(input);
        open.add(content);
        try {
            return settings.service(Properties.READER, RecordReaderFactory.class)
                    .createRecordReader(input, content, log);
        } catch (SchemaNotFoundException e) {
            throw new SetupException("The reader has no schema: " + e.getMessage());
        }
    }

    /** Starts a new FlowFile of records. */
    public RecordOutput write(RecordSchema schema) throws IOException {
        return start(writer, schema);
    }

    /** The records that go to a relationship, through the writer that a property names. */
    public Output output(Relationship relationship, PropertyDescriptor factory) {
        return outputs.computeIfAbsent(relationship, ignored -> new Output(factory));
    }

    private RecordOutput start(PropertyDescriptor factory, RecordSchema schema) throws IOException {
        FlowFile flowFile = session.create(input);
        created.add(flowFile);
        try {
            RecordOutput output = new RecordOutput(
                    session, flowFile, settings.service(factory, RecordSetWriterFactory.class), schema, log);
            open.add(output);
            return output;
        } catch (SchemaNotFoundException e) {
            throw new SetupException("The writer has no schema: " + e.getMessage());
        }
    }

    /** Fails the FlowFile or rejects the record, as Bad Record Strategy says. */
    public void failOrReject(Record record, BadRecord why) throws IOException, BadRecordException {
        if (settings.badRecords() == Load.BadRecords.FAIL) {
            throw new BadRecordException(why);
        }
        reject(record, why);
    }

    /** Adds a record to those that go to the rejected relationship. */
    public void reject(Record record, BadRecord why) throws IOException {
        Map<String, @Nullable Object> values = new LinkedHashMap<>(record.toMap());
        values.put(BadRecord.REASON_FIELD, why.message());
        output(RecordProcessor.REJECTED, writer)
                .write(
                        () -> RecordOutput.extend(
                                record.getSchema(),
                                List.of(new RecordField(BadRecord.REASON_FIELD, RecordFieldType.STRING.getDataType()))),
                        values);
        rejectedCount++;
    }

    public long rejectedCount() {
        return rejectedCount;
    }

    /** Completes the FlowFiles of all {@link Output}s that have records, and closes all streams. */
    public void finish() throws IOException {
        for (Map.Entry<Relationship, Output> output : outputs.entrySet()) {
            if (output.getValue().records != null) {
                finished.put(output.getKey(), output.getValue().records.finish());
            }
        }
        outputs.clear();
        closeStreams();
    }

    /** Routes the FlowFiles that {@link #finish} completed. */
    void transferOutputs() {
        finished.forEach((relationship, flowFile) -> session.transfer(flowFile, relationship));
    }

    /** Discards all that was made from the input. */
    void abandon() {
        closeStreams();
        session.remove(created);
    }

    private void closeStreams() {
        for (AutoCloseable stream : open) {
            try {
                stream.close();
            } catch (Exception e) {
                log.debug("Cannot close a stream of {}, whose content is complete or unwanted", input, e);
            }
        }
        open.clear();
    }
}
