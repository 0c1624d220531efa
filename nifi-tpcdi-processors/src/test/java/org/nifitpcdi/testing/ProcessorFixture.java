package org.nifitpcdi.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.nifitpcdi.testing.ProcessorFixture.records;

import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.nifi.components.ConfigVerificationResult;
import org.apache.nifi.controller.AbstractControllerService;
import org.apache.nifi.controller.ControllerService;
import org.apache.nifi.dbcp.DBCPService;
import org.apache.nifi.json.JsonRecordSetWriter;
import org.apache.nifi.json.JsonTreeReader;
import org.apache.nifi.processor.Processor;
import org.apache.nifi.processor.VerifiableProcessor;
import org.apache.nifi.processor.exception.ProcessException;
import org.apache.nifi.reporting.InitializationException;
import org.apache.nifi.util.MockFlowFile;
import org.apache.nifi.util.TestRunner;
import org.apache.nifi.util.TestRunners;
import org.nifitpcdi.format.DelimitedReader;

/** A configured processor. Its writer gives one line of JSON per record. */
public final class ProcessorFixture {
    public final TestRunner runner;
    private int services;

    public ProcessorFixture(Processor processor) {
        runner = TestRunners.newTestRunner(processor);
        service("Record Writer", new JsonRecordSetWriter(), Map.of("output-grouping", "output-oneline"));
    }

    /** A database processor that reads comma-separated text with a header. */
    public ProcessorFixture(Processor processor, TestSchema schema) {
        this(processor);
        connectedTo(schema.url()).reading(new DelimitedReader());
    }

    public ProcessorFixture with(String property, String value) {
        runner.setProperty(property, value);
        return this;
    }

    public ProcessorFixture connectedTo(String url) {
        return service("Database Connection Pooling Service", new Pool(url), Map.of());
    }

    public ProcessorFixture reading(ControllerService reader) {
        return service("Record Reader", reader, Map.of());
    }

    public ProcessorFixture readingJson() {
        return reading(new JsonTreeReader());
    }

    public ProcessorFixture rejecting() {
        return with("Bad Record Strategy", "reject");
    }

    public ProcessorFixture service(String property, ControllerService service, Map<String, String> settings) {
        String id = "service-" + services++;
        try {
            runner.addControllerService(id, service, settings);
        } catch (InitializationException e) {
            throw new IllegalStateException(e);
        }
        runner.enableControllerService(service);
        return with(property, id);
    }

    /** Runs one FlowFile, which must end in the given relationship, and gives what arrived there. */
    public MockFlowFile run(byte[] content, Map<String, String> attributes, String relationship) {
        runner.clearTransferState();
        runner.enqueue(content, attributes);
        runner.run();
        List<String> errors = runner.getLogger().getErrorMessages().stream()
                .map(message -> message.getMsg() + " " + message.getThrowable())
                .toList();
        List<MockFlowFile> arrived = runner.getFlowFilesForRelationship(relationship);
        assertThat(arrived).as("%s, with errors %s", relationship, errors).hasSize(1);
        return arrived.getFirst();
    }

    public MockFlowFile run(String content, String relationship) {
        return run(content.getBytes(StandardCharsets.UTF_8), Map.of(), relationship);
    }

    public MockFlowFile succeed(String... lines) {
        return run(String.join("\n", lines), "success");
    }

    public void tasks(int count, int flowFilesEach) {
        runner.setThreadCount(count);
        with("FlowFiles Per Transaction", Integer.toString(flowFilesEach));
    }

    /** Runs the FlowFiles in as many tasks. */
    public void atOnce(String... contents) {
        atOnce(1, contents);
    }

    public void atOnce(int flowFilesPerTask, String... contents) {
        runner.clearTransferState();
        tasks(contents.length, flowFilesPerTask);
        for (String content : contents) {
            runner.enqueue(content);
        }
        runUntilEmpty(contents.length);
        assertThat(runner.getFlowFilesForRelationship("success"))
                .as(
                        "%s",
                        Stream.of("failure", "retry")
                                .flatMap(name -> runner.getFlowFilesForRelationship(name).stream())
                                .map(file -> file.getAttribute("error.message"))
                                .toList())
                .hasSize(contents.length);
    }

    /** Runs FlowFiles that all wait in the queue before one task starts. */
    public void drain() {
        runner.clearTransferState();
        runUntilEmpty(1);
    }

    /** The mock's queue hides a FlowFile from other tasks while one task's filter looks at it, so a task may find none. */
    public void runUntilEmpty(int triggers) {
        while (!runner.isQueueEmpty()) {
            runner.run(triggers);
        }
    }

    /** An attribute of each FlowFile that went to a relationship, in order. */
    public List<String> attribute(String relationship, String name) {
        return runner.getFlowFilesForRelationship(relationship).stream()
                .map(file -> file.getAttribute(name))
                .toList();
    }

    /** The message with which the FlowFile fails. */
    public String failure(String... lines) {
        String content = String.join("\n", lines);
        MockFlowFile failed = run(content, "failure");
        runner.assertAllFlowFilesTransferred("failure");
        failed.assertContentEquals(content);
        return failed.getAttribute("error.message");
    }

    /** The records that the last run rejected. */
    public List<String> rejected() {
        return runner.getFlowFilesForRelationship("rejected").stream()
                .flatMap(flowFile -> records(flowFile).stream())
                .toList();
    }

    /** Each step's outcome and explanation. */
    public List<String> verify() {
        List<ConfigVerificationResult> steps = ((VerifiableProcessor) runner.getProcessor())
                .verify(runner.getProcessContext(), runner.getLogger(), Map.of());
        return steps.stream()
                .map(step -> step.getOutcome() + ": " + step.getExplanation())
                .toList();
    }

    /** The lines of JSON, less their quotes. */
    public static List<String> records(MockFlowFile flowFile) {
        return flowFile.getContent().replace("\"", "").lines().toList();
    }

    /** JSON that is written with single quotes. */
    public static String json(String... objects) {
        return String.join("\n", objects).replace('\'', '"');
    }

    public static String counts(MockFlowFile load) {
        return load.getAttribute("record.count") + " in: " + load.getAttribute("records.loaded") + " loaded, "
                + load.getAttribute("records.unchanged") + " unchanged, " + load.getAttribute("records.rejected")
                + " rejected";
    }

    private static final class Pool extends AbstractControllerService implements DBCPService {
        private final String url;

        Pool(String url) {
            this.url = url;
        }

        @Override
        public Connection getConnection() {
            try {
                return DriverManager.getConnection(url);
            } catch (SQLException e) {
                throw new ProcessException(e);
            }
        }
    }
}
