package org.nifitpcdi.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.StandardCharsets;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.input.CircularInputStream;
import org.apache.nifi.reporting.InitializationException;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.RecordReaderFactory;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.util.NoOpProcessor;
import org.apache.nifi.util.TestRunner;
import org.apache.nifi.util.TestRunners;
import org.nifitpcdi.record.RowReader;

/** A configured reader service. It reads every input through both access paths, and requires that they agree. */
final class ReaderFixture {
    final TestRunner runner = TestRunners.newTestRunner(NoOpProcessor.class);
    private final RecordReaderFactory service;
    private final Map<String, String> attributes = new HashMap<>();

    ReaderFixture(RecordReaderFactory service) {
        this.service = service;
        try {
            runner.addControllerService("reader", service);
        } catch (InitializationException e) {
            throw new IllegalStateException(e);
        }
    }

    ReaderFixture with(String property, String value) {
        if (runner.isControllerServiceEnabled(service)) {
            runner.disableControllerService(service);
        }
        runner.setProperty(service, property, value);
        return this;
    }

    ReaderFixture attribute(String name, String value) {
        attributes.put(name, value);
        return this;
    }

    /** What validation says is wrong. */
    String problems() {
        return assertThrows(AssertionError.class, () -> runner.assertValid(service))
                .getMessage();
    }

    RecordReaderFactory enabled() {
        if (!runner.isControllerServiceEnabled(service)) {
            runner.enableControllerService(service);
        }
        return service;
    }

    RecordReader open(InputStream in) throws Exception {
        return enabled().createRecordReader(attributes, in, -1, runner.getLogger());
    }

    RecordReader open(String content) throws Exception {
        return open(new ByteArrayInputStream(content.getBytes(StandardCharsets.UTF_8)));
    }

    List<Map<String, Object>> rows(String content) throws Exception {
        return rows(content.getBytes(StandardCharsets.UTF_8));
    }

    /** The rows of the private path, without their absent fields. */
    List<Map<String, Object>> rows(byte[] content) throws Exception {
        List<Map<String, Object>> rows = new ArrayList<>();
        try (RowReader fast = (RowReader) open(new ByteArrayInputStream(content));
                RecordReader standard = open(new ByteArrayInputStream(content))) {
            List<String> names = fast.getSchema().getFieldNames();
            Object[] values = new Object[names.size()];
            while (fast.nextRow(values)) {
                Map<String, Object> row = new LinkedHashMap<>();
                for (int i = 0; i < values.length; i++) {
                    if (values[i] != RowReader.ABSENT) {
                        row.put(names.get(i), values[i]);
                    }
                }
                Record record = standard.nextRecord();
                assertThat(record.getRawFieldNames()).containsExactlyElementsOf(row.keySet());
                row.forEach((name, value) ->
                        assertThat(asTypeOf(value, record.getValue(name))).isEqualTo(value));
                rows.add(row);
            }
            assertThat(standard.nextRecord()).isNull();
        }
        return rows;
    }

    /** The line on which each record starts. */
    List<Long> lines(String content) throws Exception {
        List<Long> lines = new ArrayList<>();
        try (RowReader reader = (RowReader) open(content)) {
            while (reader.nextRecord() != null) {
                lines.add(reader.line());
            }
        }
        return lines;
    }

    String error(String content) {
        return error(content.getBytes(StandardCharsets.UTF_8));
    }

    String error(byte[] content) {
        return error(new ByteArrayInputStream(content));
    }

    /** The one-line message with which the input is refused. */
    String error(InputStream in) {
        String message = assertThrows(MalformedRecordException.class, () -> {
                    try (RecordReader reader = open(in)) {
                        Record record;
                        do {
                            record = reader.nextRecord();
                        } while (record != null);
                    }
                })
                .getMessage();
        assertThat(message).hasLineCount(1);
        return message;
    }

    /** Input that starts with {@code start} and then repeats {@code unit} for ever. */
    static InputStream endless(String start, String unit) {
        return new SequenceInputStream(
                new ByteArrayInputStream(start.getBytes(StandardCharsets.UTF_8)),
                new CircularInputStream(unit.getBytes(StandardCharsets.UTF_8), -1));
    }

    /** Names and values in turn; unlike {@code Map.of}, it takes null. */
    static Map<String, Object> row(Object... pairs) {
        Map<String, Object> row = new LinkedHashMap<>();
        for (int i = 0; i < pairs.length; i += 2) {
            row.put((String) pairs[i], pairs[i + 1]);
        }
        return row;
    }

    private static Object asTypeOf(Object model, Object value) {
        return switch (model) {
            case LocalDate date -> ((java.sql.Date) value).toLocalDate();
            case LocalTime time ->
                new Timestamp(((Time) value).getTime()).toLocalDateTime().toLocalTime();
            case LocalDateTime dateTime -> ((Timestamp) value).toLocalDateTime();
            case Instant instant -> ((Timestamp) value).toInstant();
            case null, default -> value;
        };
    }
}
