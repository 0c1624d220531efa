package org.nifitpcdi.parquet;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.nifi.reporting.InitializationException;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.RecordSetWriter;
import org.apache.nifi.serialization.SimpleRecordSchema;
import org.apache.nifi.serialization.record.DataType;
import org.apache.nifi.serialization.record.MapRecord;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.apache.nifi.serialization.record.RecordSchema;
import org.apache.nifi.serialization.record.RecordSet;
import org.apache.nifi.util.NoOpProcessor;
import org.apache.nifi.util.TestRunner;
import org.apache.nifi.util.TestRunners;
import org.nifitpcdi.record.RowReader;

/** Schemas, records and DuckDB for the Parquet tests. */
final class Fixtures {
    private Fixtures() {}

    static DataType type(String name) {
        return RecordFieldType.valueOf(name).getDataType();
    }

    static DataType decimal(int precision, int scale) {
        return RecordFieldType.DECIMAL.getDecimalDataType(precision, scale);
    }

    static DataType arrayOf(DataType element) {
        return RecordFieldType.ARRAY.getArrayDataType(element);
    }

    static DataType mapOf(DataType value) {
        return RecordFieldType.MAP.getMapDataType(value);
    }

    static DataType recordOf(RecordSchema schema) {
        return RecordFieldType.RECORD.getRecordDataType(schema);
    }

    static DataType choiceOf(DataType... types) {
        return RecordFieldType.CHOICE.getChoiceDataType(types);
    }

    static RecordField field(String name, DataType type) {
        return new RecordField(name, type);
    }

    static RecordSchema schema(RecordField... fields) {
        return new SimpleRecordSchema(List.of(fields));
    }

    static Record record(RecordSchema schema, Object... values) {
        Map<String, Object> map = new LinkedHashMap<>();
        for (int i = 0; i < values.length; i++) {
            map.put(schema.getField(i).getFieldName(), values[i]);
        }
        return new MapRecord(schema, map);
    }

    /** Runs a statement in DuckDB, with FILE standing for the file, and gives each row's values joined by bars. */
    static List<String> duck(Path file, String sql) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            String located = sql.replace("FILE", "'" + file + "'");
            if (statement.execute(
                    sql.startsWith("COPY") ? located : "SELECT COLUMNS(*)::VARCHAR FROM (" + located + ")")) {
                ResultSet result = statement.getResultSet();
                while (result.next()) {
                    List<String> values = new ArrayList<>();
                    for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                        values.add(result.getString(i));
                    }
                    rows.add(String.join("|", values));
                }
            }
        }
        return rows;
    }

    static Connection connect() throws SQLException {
        Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        try (Statement statement = connection.createStatement()) {
            statement.execute("SET autoinstall_known_extensions = false; SET threads = 1; SET TimeZone = 'UTC'");
        }
        return connection;
    }

    /** An enabled writer, with properties given as names and values in turn. */
    static DirectParquetWriter writer(String... properties) throws InitializationException {
        TestRunner runner = TestRunners.newTestRunner(NoOpProcessor.class);
        DirectParquetWriter service = new DirectParquetWriter();
        runner.addControllerService("writer", service);
        for (int i = 0; i < properties.length; i += 2) {
            runner.setProperty(service, properties[i], properties[i + 1]);
        }
        runner.enableControllerService(service);
        return service;
    }

    static byte[] write(DirectParquetWriter service, RecordSchema schema, List<Record> records) throws Exception {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (RecordSetWriter writer = service.createWriter(null, service.getSchema(Map.of(), schema), out, Map.of())) {
            writer.write(RecordSet.of(schema, records.toArray(Record[]::new)));
        }
        return out.toByteArray();
    }

    /** Opens content as NiFi may: as a stream that cannot go back, of unknown length. */
    static RecordReader open(byte[] content) throws Exception {
        InputStream in = Channels.newInputStream(Channels.newChannel(new ByteArrayInputStream(content)));
        return new DirectParquetReader().createRecordReader(Map.of(), in, -1, null);
    }

    /** The rows of the private path, as plain lists and maps. */
    static List<Object> rows(byte[] content) throws Exception {
        List<Object> rows = new ArrayList<>();
        try (RowReader reader = (RowReader) open(content)) {
            Object[] row = new Object[reader.getSchema().getFieldCount()];
            while (reader.nextRow(row)) {
                rows.add(plain(row));
            }
        }
        return rows;
    }

    static List<Record> records(byte[] content) throws Exception {
        List<Record> records = new ArrayList<>();
        try (RecordReader reader = open(content)) {
            for (Record record = reader.nextRecord(); record != null; record = reader.nextRecord()) {
                records.add(record);
            }
        }
        return records;
    }

    /** A value in a form that compares by content. */
    static Object plain(Object value) {
        return switch (value) {
            case Record record -> plain(record.toMap());
            case Object[] items -> Arrays.stream(items).map(Fixtures::plain).toList();
            case Map<?, ?> map -> {
                Map<Object, Object> copy = new TreeMap<>();
                map.forEach((key, item) -> copy.put(key, plain(item)));
                yield copy;
            }
            case Timestamp timestamp -> timestamp.toLocalDateTime();
            case java.sql.Date date -> date.toLocalDate();
            case null, default -> value;
        };
    }
}
