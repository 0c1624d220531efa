package org.nifitpcdi.bench.tpch;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.avro.Conversions;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.nifitpcdi.bench.measure.ParquetRows;
import org.nifitpcdi.bench.measure.Rows;
import org.nifitpcdi.bench.nifi.Part;
import org.nifitpcdi.bench.nifi.Pipeline;

/** How batches travel through a flow. A library other than the writer's own code reads the results back. */
enum Format {
    /** NiFi's own services, and ExecuteSQL, which writes Avro without making records first. */
    AVRO {
        @Override
        Part executor() {
            return Part.of("ExecuteSQL");
        }

        @Override
        Part reader() {
            return Part.of("AvroReader");
        }

        @Override
        Part writer(String schema) {
            return Part.of("AvroRecordSetWriter")
                    .with("schema-access-strategy", "schema-text-property")
                    .with("schema-text", schema);
        }

        @Override
        void read(Path file, List<String> columns, Rows.Builder rows) throws IOException {
            GenericData data = new GenericData();
            data.addLogicalTypeConversion(new Conversions.DecimalConversion());
            try (DataFileReader<GenericRecord> records =
                    new DataFileReader<>(file.toFile(), new GenericDatumReader<>(null, null, data))) {
                records.forEach(
                        record -> rows.add(columns.stream().map(record::get).toList()));
            }
        }
    },

    /** This NAR's services, set as in the TPC-H flow. */
    PARQUET {
        @Override
        Part executor() {
            return Part.of("ExecuteSQLRecord")
                    .with(
                            "esqlrecord-record-writer",
                            Part.of("DirectParquetWriter")
                                    .with("Compression Type", "UNCOMPRESSED")
                                    .with("Dictionary Encoding", "false"));
        }

        @Override
        Part reader() {
            return Part.of("DirectParquetReader");
        }

        @Override
        Part writer(String schema) {
            return Part.of("DirectParquetWriter").with("Schema Text", schema).with("Compression Type", "SNAPPY");
        }

        @Override
        void read(Path file, List<String> columns, Rows.Builder rows) throws IOException {
            ParquetRows.read(file, columns, rows);
        }
    };

    /** Runs a query, and writes its rows in this format. */
    abstract Part executor();

    abstract Part reader();

    /** Writes finished files of an Avro schema. */
    abstract Part writer(String schema);

    abstract void read(Path file, List<String> columns, Rows.Builder rows) throws IOException;

    /** The rows of a folder's files. A name that starts with an underscore is a marker's. */
    Rows rows(Path folder, List<String> columns) throws IOException {
        Rows.Builder rows = new Rows.Builder();
        for (Path file : Pipeline.files(folder)) {
            if (!file.getFileName().toString().startsWith("_")) {
                read(file, columns, rows);
            }
        }
        return rows.build();
    }
}
