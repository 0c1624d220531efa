package org.nifitpcdi.baseline;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.conf.Configuration;
import org.apache.nifi.avro.AvroTypeUtil;
import org.apache.nifi.controller.AbstractControllerService;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.RecordReaderFactory;
import org.apache.nifi.serialization.record.MapRecord;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordSchema;
import org.apache.parquet.avro.AvroParquetReader;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;
import org.jspecify.annotations.Nullable;

/** Has parquet-avro read a file, which it holds on the heap and which must have rows, and converts each Avro record. */
public final class ParquetThroughAvroReader extends AbstractControllerService implements RecordReaderFactory {
    @Override
    public RecordReader createRecordReader(
            Map<String, String> attributes, InputStream in, long length, ComponentLog log) throws IOException {
        ParquetReader<GenericRecord> parquet = AvroParquetReader.<GenericRecord>builder(new Source(in.readAllBytes()))
                .withDataModel(new GenericData())
                .withConf(new Configuration())
                .build();
        GenericRecord first = parquet.read();
        RecordSchema schema = AvroTypeUtil.createSchema(first.getSchema());
        return new RecordReader() {
            private @Nullable GenericRecord next = first;

            @Override
            public @Nullable Record nextRecord(boolean coerceTypes, boolean dropUnknownFields) throws IOException {
                if (next == null) {
                    return null;
                }
                Record record = new MapRecord(schema, AvroTypeUtil.convertAvroRecordToMap(next, schema));
                next = parquet.read();
                return record;
            }

            @Override
            public RecordSchema getSchema() {
                return schema;
            }

            @Override
            public void close() throws IOException {
                try (in) {
                    parquet.close();
                }
            }
        };
    }

    private static final class Source implements InputFile {
        private final byte[] content;

        Source(byte[] content) {
            this.content = content;
        }

        @Override
        public long getLength() {
            return content.length;
        }

        @Override
        public SeekableInputStream newStream() {
            ByteArrayInputStream bytes = new ByteArrayInputStream(content);
            return new DelegatingSeekableInputStream(bytes) {
                @Override
                public long getPos() {
                    return getLength() - bytes.available();
                }

                @Override
                public void seek(long position) throws IOException {
                    bytes.reset();
                    bytes.skipNBytes(position);
                }
            };
        }
    }
}
