package org.nifitpcdi.join;

import static org.assertj.core.api.Assertions.assertThat;
import static org.nifitpcdi.join.Role.ENRICHMENT;
import static org.nifitpcdi.join.Role.ORIGINAL;

import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.nifi.controller.AbstractControllerService;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.provenance.ProvenanceEventType;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.RecordReaderFactory;
import org.apache.nifi.serialization.SimpleRecordSchema;
import org.apache.nifi.serialization.record.MapRecord;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.apache.nifi.serialization.record.RecordSchema;
import org.apache.nifi.util.MockFlowFile;
import org.apache.nifi.util.TestRunner;
import org.junit.jupiter.api.Test;
import org.nifitpcdi.testing.ProcessorFixture;

class BatchPairingTest {
    private final JoinFixture join = new JoinFixture("id");
    private final TestRunner runner = join.runner;

    @Test
    void batchesPairByKeyInAnyOrderAndAcrossARestart() {
        send("L1", "L2", "L3", "R3", "R1", "R1");
        runner.run(5);
        assertThat(join.attributes("joined", "join.batch.key")).containsExactly("3", "1");
        assertThat(runner.getQueueSize().getObjectCount()).isOne();

        send("R2");
        runner.run(5);

        assertThat(join.attributes("joined", "join.batch.key")).containsExactly("3", "1", "2");
        assertEachBatchHasItsOwnRecords();
        assertThat(join.attributes("failure", "error.message"))
                .containsExactly("Batch [1] was paired before this ENRICHMENT half came");
        runner.assertTransferCount("original", 6);
        runner.assertQueueEmpty();
    }

    @Test
    void aHalfWhosePartnerNeverComesTimesOutAndNamesIt() {
        join.with("Timeout", "1 millis");
        send("L2");

        runner.run(1, false);
        for (int i = 0;
                i < 10_000 && runner.getFlowFilesForRelationship("timeout").isEmpty();
                i++) {
            runner.run(1, false, false);
        }

        runner.assertAllFlowFilesTransferred("timeout", 1);
        assertThat(runner.getFlowFilesForRelationship("timeout").getFirst().getAttributes())
                .containsEntry("join.batch.key", "2")
                .containsEntry("join.missing.role", "ENRICHMENT")
                .containsEntry("error.message", "Batch [2] got no ENRICHMENT half within 1 millis");
    }

    @Test
    void theFirstOfTwoEqualHalvesIsTheOneJoined() {
        send("L1");
        join.enqueue("1", ORIGINAL, "{'id':9}");
        send("R1");

        runner.run();

        assertEachBatchHasItsOwnRecords();
        runner.assertTransferCount("joined", 1);
        assertThat(join.attributes("failure", "join.problem")).containsExactly("repeated-half");
        runner.getFlowFilesForRelationship("failure").getFirst().assertContentEquals("{\"id\":9}");
    }

    @Test
    void aKeyCanBeUsedAgainOnlyIfNoneIsRemembered() {
        send("L1", "R1", "L1", "R1");
        runner.run(3);
        runner.assertTransferCount("joined", 1);
        runner.assertTransferCount("failure", 2);

        runner.clearTransferState();
        join.with("Remembered Batches", "0");
        send("L1", "R1", "L1", "R1");
        runner.run(3);
        runner.assertTransferCount("joined", 2);
    }

    @Test
    void aBatchThatFailedCanBeSentAgain() {
        join.enqueue("1", ORIGINAL, "{broken");
        send("R1");
        runner.run(1, false);
        runner.assertAllFlowFilesTransferred("failure", 2);

        runner.enqueue(runner.getFlowFilesForRelationship("failure").getLast());
        send("L1");
        runner.run(1, true, false);

        runner.assertTransferCount("joined", 1);
        assertThat(runner.getFlowFilesForRelationship("joined").getFirst().getAttributes())
                .doesNotContainKeys("error.message", "join.problem");
    }

    @Test
    void flowFilesWithoutAKeyOrARoleAreNeverPaired() {
        runner.enqueue("{}", Map.of("enrichment.role", "ORIGINAL"));
        runner.enqueue("{}", Map.of("enrichment.role", "ENRICHMENT", "enrichment.group.id", " "));
        runner.enqueue("{}", Map.of("enrichment.role", "left", "enrichment.group.id", "1"));
        runner.enqueue("{}", Map.of("enrichment.group.id", "1"));

        runner.run();

        runner.assertAllFlowFilesTransferred("failure", 4);
        assertThat(join.attributes("failure", "join.problem"))
                .containsExactly("missing-key", "missing-key", "unknown-role", "unknown-role");
        assertThat(join.attributes("failure", "error.message"))
                .contains("Batch Role [left] is neither ORIGINAL nor ENRICHMENT");
    }

    @Test
    void pastTheCapNewBatchesFailWhileTheWaitingOnesStillPair() {
        join.with("Maximum Waiting FlowFiles", "2");
        send("L1", "L2", "L3", "R1", "R2");

        runner.run(3);

        assertThat(join.attributes("joined", "join.batch.key")).containsExactly("1", "2");
        assertThat(join.attributes("failure", "error.message"))
                .containsExactly(
                        "Batch [3] cannot wait for its ENRICHMENT half: Maximum Waiting FlowFiles [2] is reached");
        assertThat(runner.getCounterValue("Halves Overflowed")).isOne();
    }

    @Test
    void concurrentTasksJoinEachShuffledBatchOnce() {
        List<String> halves = new ArrayList<>();
        IntStream.range(0, 300).forEach(batch -> halves.addAll(List.of("L" + batch, "R" + batch)));
        Collections.shuffle(halves, new Random(1));
        send(halves.toArray(String[]::new));
        runner.setThreadCount(6);

        runner.run(300);

        assertThat(join.attributes("joined", "join.batch.key")).hasSize(300).doesNotHaveDuplicates();
        assertEachBatchHasItsOwnRecords();
        runner.assertQueueEmpty();
    }

    @Test
    void theResultHasLineageCountsAndTheAttributesOfBothHalves() {
        join.with("Batch Key", "${page}").with("Batch Role", "${side}");
        runner.enqueue("{\"id\":1}{\"id\":2}", Map.of("page", "p", "side", "original", "filename", "lines"));
        runner.enqueue("{\"id\":1}", Map.of("page", "p", "side", "Enrichment", "filename", "orders", "extra", "x"));

        runner.run();

        assertThat(runner.getFlowFilesForRelationship("joined").getFirst().getAttributes())
                .containsAllEntriesOf(Map.of(
                        "filename",
                        "lines",
                        "extra",
                        "x",
                        "record.count",
                        "2",
                        "mime.type",
                        "application/json",
                        "join.original.count",
                        "2",
                        "join.enrichment.count",
                        "1",
                        "join.unmatched.count",
                        "1"));
        assertThat(runner.getProvenanceEvents()).singleElement().satisfies(event -> {
            assertThat(event.getEventType()).isEqualTo(ProvenanceEventType.JOIN);
            assertThat(event.getParentUuids()).containsExactlyInAnyOrderElementsOf(join.attributes("original", "uuid"));
        });
        assertThat(runner.getCounterValue("Records Written")).isEqualTo(2);
    }

    @Test
    void joinedPairsLeaveNoReaderOpenOrOnTheHeap() {
        CountingReader reader = new CountingReader();
        join.reading(ORIGINAL, reader, Map.of()).with("Enrichment Record Reader", reader.getIdentifier());
        for (int batch = 0; batch < 1_000; batch++) {
            join.enqueue("b" + batch, ORIGINAL, "x");
            join.enqueue("b" + batch, ENRICHMENT, "x");
        }

        runner.run(1_000, false);
        System.gc();

        assertThat(runner.getCounterValue("Records Written")).isEqualTo(10_000);
        assertThat(reader.open).hasValue(0);
        assertThat(reader.made).hasSize(2_000).allMatch(made -> made.refersTo(null));
    }

    /** L1 is the original of batch 1, and R1 its enrichment, whose records are in the opposite order. */
    private void send(String... halves) {
        for (String half : halves) {
            String batch = half.substring(1);
            if (half.startsWith("L")) {
                join.enqueue(batch, ORIGINAL, "{'id':1,'l':'#a'}{'id':2,'l':'#b'}".replace("#", batch));
            } else {
                join.enqueue(batch, ENRICHMENT, "{'id':2,'r':'#b'}{'id':1,'r':'#a'}".replace("#", batch));
            }
        }
    }

    private void assertEachBatchHasItsOwnRecords() {
        for (MockFlowFile joined : runner.getFlowFilesForRelationship("joined")) {
            String batch = joined.getAttribute("join.batch.key");
            assertThat(ProcessorFixture.records(joined))
                    .containsExactly("{id:1,l:#a,r:#a}".replace("#", batch), "{id:2,l:#b,r:#b}".replace("#", batch));
        }
    }

    /** Reads any content as ten records, and keeps track of its readers. */
    private static final class CountingReader extends AbstractControllerService implements RecordReaderFactory {
        private static final RecordSchema SCHEMA =
                new SimpleRecordSchema(List.of(new RecordField("id", RecordFieldType.INT.getDataType())));

        private final AtomicInteger open = new AtomicInteger();
        private final List<WeakReference<RecordReader>> made = new ArrayList<>();

        @Override
        public RecordReader createRecordReader(
                Map<String, String> attributes, InputStream in, long size, ComponentLog log) {
            open.incrementAndGet();
            RecordReader reader = new RecordReader() {
                private int id;

                @Override
                public Record nextRecord(boolean coerce, boolean dropUnknown) {
                    return id < 10 ? new MapRecord(SCHEMA, Map.of("id", id++)) : null;
                }

                @Override
                public RecordSchema getSchema() {
                    return SCHEMA;
                }

                @Override
                public void close() {
                    open.decrementAndGet();
                }
            };
            made.add(new WeakReference<>(reader));
            return reader;
        }
    }
}
