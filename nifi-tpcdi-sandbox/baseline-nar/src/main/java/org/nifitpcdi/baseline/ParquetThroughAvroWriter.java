package org.nifitpcdi.baseline;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.apache.commons.io.output.CountingOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.nifi.avro.AvroTypeUtil;
import org.apache.nifi.controller.AbstractControllerService;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.serialization.AbstractRecordSetWriter;
import org.apache.nifi.serialization.RecordSetWriter;
import org.apache.nifi.serialization.RecordSetWriterFactory;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordSchema;
import org.apache.parquet.avro.AvroParquetWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;

/** Converts each record to Avro and gives it to parquet-avro, with Zstandard and otherwise that library's defaults. */
public final class ParquetThroughAvroWriter extends AbstractControllerService implements RecordSetWriterFactory {
    @Override
    public RecordSchema getSchema(Map<String, String> attributes, RecordSchema readSchema) {
        return readSchema;
    }

    @Override
    public RecordSetWriter createWriter(
            ComponentLog log, RecordSchema schema, OutputStream out, Map<String, String> attributes)
            throws IOException {
        Schema avro = AvroTypeUtil.extractAvroSchema(schema);
        ParquetWriter<GenericRecord> parquet = AvroParquetWriter.<GenericRecord>builder(
                        new Target(new CountingOutputStream(out)))
                .withSchema(avro)
                .withConf(new Configuration())
                .withCompressionCodec(CompressionCodecName.ZSTD)
                .build();
        return new AbstractRecordSetWriter(out) {
            @Override
            protected Map<String, String> writeRecord(Record record) throws IOException {
                parquet.write(AvroTypeUtil.createAvroRecord(record, avro));
                return Map.of();
            }

            @Override
            public String getMimeType() {
                return "application/vnd.apache.parquet";
            }

            @Override
            public void close() throws IOException {
                parquet.close();
            }
        };
    }

    private record Target(CountingOutputStream out) implements OutputFile {
        @Override
        public PositionOutputStream create(long blockSize) {
            return new DelegatingPositionOutputStream(out) {
                @Override
                public long getPos() {
                    return out.getByteCount();
                }
            };
        }

        @Override
        public PositionOutputStream createOrOverwrite(long blockSize) {
            return create(blockSize);
        }

        @Override
        public boolean supportsBlockSize() {
            return false;
        }

        @Override
        public long defaultBlockSize() {
            return 0;
        }
    }
}
