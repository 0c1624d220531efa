package org.nifitpcdi.parquet;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import org.apache.nifi.serialization.WriteResult;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordSchema;
import org.apache.nifi.serialization.record.RecordSet;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.BadRecord;
import org.nifitpcdi.record.InvalidValueException;
import org.nifitpcdi.record.Position;
import org.nifitpcdi.record.RowWriter;

/** Writes one file. It is complete after {@link #finishRecordSet()} or {@link #close()}, whichever comes first. */
final class ParquetRowWriter implements RowWriter {
    private enum State {
        OPEN,
        /** A record was left half written, so the columns are out of step and the file must not get a footer. */
        BROKEN,
        FINISHED
    }

    private final ParquetProperties properties;
    private final OutputStream out;
    private final StreamFile stream;
    private final RowGroups rowGroups;
    private final StructWriter root;
    private final MessageType schema;
    private final BytesInputCompressor compressor;
    private final ParquetFileWriter file;
    private @Nullable OpenRowGroup group;
    private State state = State.OPEN;
    private long count;

    ParquetRowWriter(RecordSchema recordSchema, WriterSettings settings, OutputStream out) throws IOException {
        this.out = out;
        properties = ParquetProperties.builder()
                .withSizeStatisticsEnabled(false)
                .withDictionaryEncoding(settings.dictionaries())
                .build();
        rowGroups = new RowGroups(settings.rowGroupBytes());
        try {
            root = new FieldWriters(settings, rowGroups).root(recordSchema);
        } catch (IllegalArgumentException e) {
            throw new IOException("Cannot write these records as Parquet: " + e.getMessage(), e);
        }
        schema =
                new MessageType(root.type().getName(), root.type().asGroupType().getFields());
        compressor = settings.compression().compressor();
        stream = new StreamFile(out);
        file = new ParquetFileWriter(
                stream, schema, ParquetFileWriter.Mode.CREATE, settings.rowGroupBytes(), 0, null, properties);
        file.start();
    }

    @Override
    public void beginRecordSet() throws IOException {
        requireOpen();
    }

    @Override
    public WriteResult write(RecordSet records) throws IOException {
        for (Record record = records.next(); record != null; record = records.next()) {
            write(record);
        }
        return finishRecordSet();
    }

    @Override
    public WriteResult write(Record record) throws IOException {
        OpenRowGroup open = startRecord();
        try {
            root.writePresent(record, 0);
        } catch (InvalidValueException e) {
            throw refusal(e);
        }
        endRecord(open);
        return result();
    }

    @Override
    public void writeRow(@Nullable Object[] row) throws IOException {
        OpenRowGroup open = startRecord();
        try {
            root.writeRow(row);
        } catch (InvalidValueException e) {
            throw refusal(e);
        }
        endRecord(open);
    }

    @Override
    public boolean takesLentNumbers() {
        return true;
    }

    @Override
    public WriteResult finishRecordSet() throws IOException {
        if (state != State.FINISHED) {
            requireOpen();
            state = State.BROKEN;
            if (group != null) {
                endGroup(group);
            }
            stream.end(file);
            state = State.FINISHED;
        }
        return result();
    }

    /** Leaves the row group open: MergeRecord flushes after every FlowFile, however small. */
    @Override
    public void flush() throws IOException {
        stream.flush();
    }

    @Override
    public void close() throws IOException {
        try (out) {
            if (state == State.OPEN) {
                finishRecordSet();
            }
        }
    }

    @Override
    public String getMimeType() {
        return "application/vnd.apache.parquet";
    }

    private OpenRowGroup startRecord() throws IOException {
        requireOpen();
        state = State.BROKEN;
        if (group == null) {
            group = new OpenRowGroup(schema, root.leaves(), properties, compressor);
        }
        return group;
    }

    private void endRecord(OpenRowGroup open) throws IOException {
        open.endRecord();
        count++;
        if (rowGroups.isFull(open)) {
            endGroup(open);
        }
        state = State.OPEN;
    }

    private void endGroup(OpenRowGroup open) throws IOException {
        open.writeTo(file);
        group = null;
    }

    private void requireOpen() throws IOException {
        if (state != State.OPEN) {
            throw new IOException(
                    state == State.FINISHED
                            ? "Cannot add to a Parquet file that is finished"
                            : "Cannot go on with a Parquet file after a write has failed");
        }
    }

    private IOException refusal(InvalidValueException cause) {
        return new IOException(new BadRecord(new Position(count + 1, 0), cause.reason()).message());
    }

    private WriteResult result() {
        return WriteResult.of(Math.toIntExact(count), Map.of());
    }
}
