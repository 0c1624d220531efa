package org.nifitpcdi.processor;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.nifi.annotation.behavior.WritesAttribute;
import org.apache.nifi.annotation.behavior.WritesAttributes;
import org.apache.nifi.components.ConfigVerificationResult;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.dbcp.DBCPService;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.processor.FlowFileFilter;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.VerifiableProcessor;
import org.apache.nifi.processor.exception.ProcessException;
import org.apache.nifi.serialization.MalformedRecordException;
import org.nifitpcdi.database.Dialect;
import org.nifitpcdi.database.SetupException;
import org.nifitpcdi.record.BadRecordException;

/** Takes one FlowFile of records, or many small ones, through one database transaction. */
@WritesAttributes({
    @WritesAttribute(attribute = "record.count", description = "The number of records in the FlowFile."),
    @WritesAttribute(attribute = "records.rejected", description = "The number of records that went to rejected."),
    @WritesAttribute(attribute = DatabaseProcessor.ERROR, description = "On failure and retry, the cause.")
})
public abstract class DatabaseProcessor extends RecordProcessor implements VerifiableProcessor {
    private final List<PropertyDescriptor> properties;

    /**
     * Lists the properties.
     *
     * @param own those of the subclass, which the user sees after reader, pool and schema
     * @param writer the one that names the record writer
     */
    protected DatabaseProcessor(List<PropertyDescriptor> own, PropertyDescriptor writer) {
        super(writer);
        offer(RETRY, true);
        properties = Stream.of(
                        List.of(Properties.READER, Properties.POOL, Properties.SCHEMA),
                        own,
                        List.of(Properties.BAD_RECORDS, writer, Properties.ZONE),
                        List.of(
                                Properties.FLOWFILES_PER_TRANSACTION,
                                Properties.STATEMENT_TIMEOUT,
                                Properties.LOCK_TIMEOUT))
                .flatMap(List::stream)
                .toList();
    }

    /** Does the work, in a transaction that has begun and that is committed afterwards. */
    protected abstract List<Result> process(List<Job> jobs, Dialect database)
            throws SQLException, IOException, MalformedRecordException, BadRecordException;

    /** Checks the settings against the tables, and says what it found. Its transaction is rolled back. */
    protected abstract String check(Settings settings, Dialect database) throws SQLException;

    @Override
    protected final List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return properties;
    }

    @Override
    protected final int mostFlowFiles(ProcessContext context) {
        return context.getProperty(Properties.FLOWFILES_PER_TRANSACTION).asInteger();
    }

    /** The database commits before the session does: a crash between the two replays the FlowFiles, and loses nothing. */
    @Override
    protected final List<Result> run(List<Job> jobs)
            throws SQLException, IOException, MalformedRecordException, BadRecordException {
        Settings first = jobs.getFirst().settings();
        if (jobs.size() > 1) {
            requireOneDatabase(first.service(Properties.POOL, DBCPService.class), jobs);
        }
        try (Dialect database = first.connect()) {
            database.begin();
            List<Result> results = process(jobs, database);

            database.commit();
            return results;
        }
    }

    /** A pool such as DBCPConnectionPoolLookup chooses the database by an attribute. */
    private static void requireOneDatabase(DBCPService pool, List<Job> jobs) {
        FlowFileFilter same = pool.getFlowFileFilter();
        if (same != null
                && !jobs.stream().allMatch(job -> same.filter(job.input()).isAccept())) {
            throw new SetupException("The FlowFiles are for different databases");
        }
    }

    @Override
    public final List<ConfigVerificationResult> verify(
            ProcessContext context, ComponentLog log, Map<String, String> attributes) {
        Settings settings = new Settings(context, attributes);
        List<ConfigVerificationResult> steps = new ArrayList<>();
        ConfigVerificationResult.Builder step = step("Connect to the database");
        try (Dialect database = settings.connect()) {
            database.begin();
            steps.add(step.explanation("Connected to " + database.location()).build());
            step = step("Check tables and columns");
            steps.add(step.explanation(check(settings, database)).build());
        } catch (SQLException | IllegalArgumentException | ProcessException e) {
            steps.add(step.outcome(ConfigVerificationResult.Outcome.FAILED)
                    .explanation(Failures.describe(e))
                    .build());
        }
        return steps;
    }
}
